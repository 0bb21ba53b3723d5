//! A slice's logic: four LUTs, their multiplexers and a carry chain. Its flip-flops and LUT RAM are
//! in [`super::slice_state`]. Xilinx's UG474 has the diagram.
//!
//! Each part is named as the database names it, such as `a6lut` or `carry4_co1`.

use super::decoder::{Decoder, at_once};
use super::routes::Placed;
use super::settings::Settings;
use crate::Error;
use crate::circuit::{HIGH, LOW, OPEN, Signal, table};
use crate::timing::{Arc, Delay};

pub const QUARTERS: [char; 4] = ['A', 'B', 'C', 'D'];

#[derive(Clone, Copy)]
pub struct Slice<'a> {
    pub placed: Placed<'a>,
    settings: &'a Settings<'a>,
}

/// What can drive a quarter's multiplexers.
#[derive(Clone, Copy)]
pub enum Part {
    O5,
    O6,
    Bypass,
    Carry,
    Sum,
    Wide,
    SecondRegister,
}

impl<'a> Slice<'a> {
    pub fn new(decoder: &Decoder<'a>, placed: Placed<'a>) -> Slice<'a> {
        Slice { placed, settings: &decoder.settings[placed.tile] }
    }

    /// `SLICEL` or `SLICEM`.
    pub fn kind(self) -> &'a str {
        &self.placed.site.kind
    }

    fn feature(self, name: &str) -> String {
        format!("{}_X{}.{name}", self.kind(), self.placed.site.column)
    }

    pub fn is_on(self, feature: &str) -> bool {
        self.settings.is_on(&self.feature(feature))
    }

    pub fn contents(self, quarter: usize) -> u64 {
        self.settings.number(&self.feature(&format!("{}LUT.INIT", QUARTERS[quarter])))
    }

    /// The delay of the slice's own wire from one part to another.
    pub fn wire(self, decoder: &Decoder, from: &str, to: &str) -> Result<Delay, Error> {
        decoder.chip.slice_wire(self.kind(), from, to)
    }

    /// One of a quarter's inputs, such as `1` or `X`.
    pub fn input(self, decoder: &mut Decoder<'a>, quarter: usize, pin: char) -> Result<Arc, Error> {
        decoder.input(self.placed, &format!("{}{pin}", QUARTERS[quarter]))
    }

    pub fn output(self, decoder: &mut Decoder<'a>, pin: &str) -> Result<Arc, Error> {
        if pin == "COUT" {
            return self.carry(decoder, 3, false).map(at_once);
        }
        let quarter = QUARTERS.iter().position(|&letter| pin.starts_with(letter)).unwrap_or(0);
        match &pin[1..] {
            "" => self.lut(decoder, quarter, 6).map(at_once),
            "Q" => self.register(decoder, quarter, false).map(at_once),
            _ => match self.choice(quarter, "OUTMUX") {
                Some(part) => self.part(decoder, quarter, part, pin),
                None => Ok(at_once(OPEN)),
            },
        }
    }

    /// The part that a quarter's multiplexer is set to.
    pub fn choice(self, quarter: usize, multiplexer: &str) -> Option<Part> {
        let letter = QUARTERS[quarter];
        let (bypass, second) = (format!("{letter}X"), format!("{letter}5Q"));
        let choices = [
            ("O6", Part::O6),
            (&bypass, Part::Bypass),
            ("IN_B", Part::Bypass),
            ("O5", Part::O5),
            ("IN_A", Part::O5),
            ("XOR", Part::Sum),
            ("CY", Part::Carry),
            ("F7", Part::Wide),
            ("F8", Part::Wide),
            (&second, Part::SecondRegister),
        ];
        let is_set =
            |(name, _): &(&str, Part)| self.is_on(&format!("{letter}{multiplexer}.{name}"));
        choices.into_iter().find(is_set).map(|(_, part)| part)
    }

    /// A part's output, as it reaches the part `to`.
    pub fn part(
        self,
        decoder: &mut Decoder<'a>,
        quarter: usize,
        part: Part,
        to: &str,
    ) -> Result<Arc, Error> {
        let letter = QUARTERS[quarter];
        let (arc, name) = match part {
            Part::O5 => (at_once(self.lut(decoder, quarter, 5)?), format!("{letter}5LUT")),
            Part::O6 => (at_once(self.lut(decoder, quarter, 6)?), format!("{letter}6LUT")),
            Part::Bypass => (self.input(decoder, quarter, 'X')?, format!("{letter}X")),
            Part::Carry => {
                (at_once(self.carry(decoder, quarter, false)?), format!("CARRY4_CO{quarter}"))
            }
            Part::Sum => {
                (at_once(self.carry(decoder, quarter, true)?), format!("CARRY4_O{quarter}"))
            }
            Part::Wide => (at_once(self.wide(decoder, quarter)?), WIDE[quarter].to_owned()),
            Part::SecondRegister => {
                (at_once(self.register(decoder, quarter, true)?), format!("{letter}5FF"))
            }
        };
        Ok(arc + self.wire(decoder, &name, to)?)
    }

    /// The output O5, which has the lower half of the table and five inputs, or O6.
    pub fn lut(
        self,
        decoder: &mut Decoder<'a>,
        quarter: usize,
        width: usize,
    ) -> Result<Signal, Error> {
        let (letter, kind) = (QUARTERS[quarter], self.kind());
        let name = format!("{letter}{width}LUT");
        decoder.once(decoder.place(self.placed, &name), |decoder, place| {
            if self.is_on(&format!("{letter}LUT.SRL")) {
                return Err(Error::not_decoded(&place, "a shift register"));
            }
            let cell = match kind {
                "SLICEM" => format!("LUT_OR_MEM{width}LRAM {kind}/{name}"),
                _ => format!("LUT{width} {kind}/{name}"),
            };
            let (is_ram, table) = (self.is_on(&format!("{letter}LUT.RAM")), self.contents(quarter));
            // Beside another LUT, O6 has the sixth input tied high and only the upper half of the table.
            let is_upper = width == 6
                && table as u32 != (table >> 32) as u32
                && self.input(decoder, quarter, '6')?.from == HIGH;
            let rows = if is_upper { 32..64 } else { 0..1 << width };
            let mut inputs = Vec::new();
            for (index, pin) in ('1'..='6').take(width).enumerate() {
                // A pin that the table ignores may lie on a loop that is not real.
                let matters =
                    rows.clone().any(|row| (table >> row ^ table >> (row ^ 1 << index)) & 1 == 1);
                let arc = if is_ram || matters {
                    self.input(decoder, quarter, pin)?
                } else {
                    at_once(HIGH)
                };
                let through = decoder.chip.cell_delays.arc(
                    &cell,
                    &format!("A{pin}"),
                    &format!("O{width}"),
                )?;
                inputs.push(arc + through);
            }
            if is_ram {
                return self.lut_ram(decoder, quarter, place, &cell, inputs);
            }
            Ok(decoder.logic(place, &inputs, table))
        })
    }

    /// The multiplexer that a quarter's bypass input steers.
    fn wide(self, decoder: &mut Decoder<'a>, quarter: usize) -> Result<Signal, Error> {
        let name = WIDE[quarter];
        decoder.once(decoder.place(self.placed, name), |decoder, place| {
            let [low, high] = match quarter {
                1 => [at_once(self.wide(decoder, 2)?), at_once(self.wide(decoder, 0)?)],
                _ => [
                    self.part(decoder, quarter + 1, Part::O6, name)?,
                    self.part(decoder, quarter, Part::O6, name)?,
                ],
            };
            let select = self.input(decoder, quarter, 'X')?;
            let cell = format!("SELMUX2_1 {}/{name}", self.kind());
            let through = |pin| decoder.chip.cell_delays.arc(&cell, pin, "OUT");
            let inputs = [low + through("0")?, high + through("1")?, select + through("S0")?];
            Ok(decoder.logic(place, &inputs, table::MUX))
        })
    }

    /// A stage's carry out, or its sum. Its logic ripples from the stage below, but the database
    /// times it straight from each input of the slice.
    fn carry(self, decoder: &mut Decoder<'a>, stage: usize, is_sum: bool) -> Result<Signal, Error> {
        let output = format!("{}{stage}", if is_sum { "O" } else { "CO" });
        decoder.once(decoder.place(self.placed, &format!("CARRY4.{output}")), |decoder, place| {
            let timed = |decoder: &Decoder, arc: Arc, variant: &str, pin: &str| {
                let cell = format!("CARRY4{variant} {}", self.kind());
                Ok::<_, Error>(arc + decoder.chip.cell_delays.arc(&cell, pin, &output)?)
            };
            let (first, pin) = self.carry_in(decoder)?;
            let mut arcs = vec![timed(decoder, first, "", pin)?];
            let (mut select, mut data) = (LOW, LOW);
            for (below, letter) in QUARTERS.into_iter().enumerate().take(stage + 1) {
                let arc = self.part(decoder, below, Part::O6, "CARRY4")?;
                arcs.push(timed(decoder, arc, "", &format!("S{below}"))?);
                select = arc.from;
                if below < stage || !is_sum {
                    let (part, variant) = match self.is_on(&format!("CARRY4.{letter}CY0")) {
                        true => (Part::O5, "_O5".to_owned()),
                        false => (Part::Bypass, format!("_{letter}X")),
                    };
                    let arc = self.part(decoder, below, part, "CARRY4")?;
                    arcs.push(timed(decoder, arc, &variant, &format!("DI{below}"))?);
                    data = arc.from;
                }
            }
            let carry =
                if stage == 0 { first.from } else { self.carry(decoder, stage - 1, false)? };
            let gate = match is_sum {
                true => decoder.circuit.add_logic(place, &[carry, select], table::XOR),
                false => decoder.circuit.add_logic(place, &[data, carry, select], table::MUX),
            };
            Ok(decoder.time(gate, arcs, None))
        })
    }

    /// What starts the chain, and the database's name for that pin.
    fn carry_in(self, decoder: &mut Decoder<'a>) -> Result<(Arc, &'static str), Error> {
        Ok(if self.is_on("PRECYINIT.CIN") {
            (decoder.input(self.placed, "CIN")?, "CIN")
        } else if self.is_on("PRECYINIT.AX") {
            (self.input(decoder, 0, 'X')?, "CYINIT")
        } else {
            let levels = [("PRECYINIT.C0", LOW), ("PRECYINIT.C1", HIGH)];
            let level = levels.into_iter().find(|(feature, _)| self.is_on(feature));
            (at_once(level.map_or(OPEN, |(_, level)| level)), "CYINIT")
        })
    }
}

/// The wide multiplexer of each quarter but the last.
const WIDE: [&str; 3] = ["F7AMUX", "F8MUX", "F7BMUX"];
