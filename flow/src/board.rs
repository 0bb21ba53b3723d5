//! A board: a few facts, and its pin file.

use serde::Deserialize;

use crate::{Error, Ports, pins};

/// What the flow must know of a board. `docs/reference/boards.md` describes each fact.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Board {
    format: u32,
    /// The board's name, as reports print it.
    pub(crate) title: String,
    /// The pin file's name in the facts, and once they have been read, its text for nextpnr.
    pub(crate) pins: String,
    #[serde(default)]
    pub(crate) reset: Button,
    pub(crate) oscillator_mhz: u32,
    /// The clock, unless another is asked for.
    pub clock_mhz: u32,
    /// That of a bitstream of sixfold's own engines, if they bear more. They follow their clock, which
    /// another design may not.
    pub engine_clock_mhz: Option<u32>,
    /// The size of engine, unless another is asked for.
    pub profile: String,
    /// openFPGALoader's name for the board.
    pub(crate) loader: String,
    pub(crate) chip: Chip,
    /// The ports that the pins go to, if not those that the pin file names.
    #[serde(skip)]
    pub(crate) ports: Option<Ports>,
}

/// The level of the reset button while it is pressed.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Button {
    /// At the port `reset_n`.
    #[default]
    Low,
    /// At the port `reset`.
    High,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chip {
    pub family: Family,
    pub part: String,
    /// The tools' name for the silicon, which several parts may share.
    pub die: String,
    /// For an ECP5, nextpnr's name for the package.
    pub package: Option<String>,
    pub luts: u32,
    pub brams: u32,
}

/// The cure for a chip that the flow cannot build for.
pub const OTHER_PARTS: &str = "For a part that is no Spartan-7, Artix-7 or ECP5, give the Verilog of \
    `sixfold verilog --portable` to its maker's tools";

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(try_from = "String")]
pub enum Family {
    Spartan7,
    Artix7,
    Ecp5,
}

impl TryFrom<String> for Family {
    type Error = String;

    fn try_from(name: String) -> Result<Family, String> {
        match name.as_str() {
            "spartan7" => Ok(Family::Spartan7),
            "artix7" => Ok(Family::Artix7),
            "ecp5" => Ok(Family::Ecp5),
            _ => Err(format!("the `family` is spartan7, artix7 or ecp5. {OTHER_PARTS}")),
        }
    }
}

impl Board {
    const FORMAT: u32 = 1;

    /// Reads a board's facts, in TOML. `read_pins` fetches the pin file that they name.
    pub fn parse<E: From<Error>>(
        facts: &str,
        read_pins: impl FnOnce(&str) -> Result<String, E>,
    ) -> Result<Board, E> {
        let mut board: Board =
            toml::from_str(facts).map_err(|error| Error::Input(error.to_string()))?;
        if let Some(fault) = board.fault() {
            return Err(Error::Input(fault.to_owned()).into());
        }
        let text = read_pins(&board.pins)?;
        board.pins = match board.chip.family {
            Family::Ecp5 => text,
            Family::Spartan7 | Family::Artix7 => board
                .normalise(&text)
                .map_err(|fault| Error::Input(format!("{}: {fault}", board.pins)))?,
        };
        Ok(board)
    }

    fn normalise(&self, xdc: &str) -> Result<String, Error> {
        let pads = pins::read(xdc)?;
        if self.reset == Button::High && !pads.contains_key("reset") {
            let fault = "with `reset = \"high\"`, the button's pin must go to the port `reset`";
            return Err(Error::Input(fault.into()));
        }
        Ok(pins::write(&pads))
    }

    /// The same board, with its clock, reset and serial line going to a design's own ports.
    pub fn wired_to(self, ports: Ports) -> Board {
        Board { ports: Some(ports), ..self }
    }

    fn fault(&self) -> Option<&'static str> {
        if self.format != Board::FORMAT {
            Some("this sixfold reads boards of `format = 1`")
        } else if [self.oscillator_mhz, self.clock_mhz]
            .into_iter()
            .chain(self.engine_clock_mhz)
            .any(|it| it == 0)
        {
            Some("`oscillator_mhz`, `clock_mhz` and `engine_clock_mhz` must be above zero")
        } else if (self.chip.family == Family::Ecp5) != self.chip.package.is_some() {
            Some("an ECP5 needs a `package`, and no other family has one")
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FACTS: &str = include_str!("../tests/fixtures/board.toml");

    fn parse(facts: &str) -> Result<Board, Error> {
        Board::parse(facts, |name| Ok(format!("set_property LOC A1 [get_ports {{ {name} }}];")))
    }

    #[test]
    fn facts_bring_in_their_pin_file() {
        let board = parse(FACTS).unwrap();
        assert_eq!(board.pins, "set_property -dict {PACKAGE_PIN A1} [get_ports {pins.xdc}]\n");
        assert_eq!((board.chip.family, board.reset), (Family::Spartan7, Button::Low));
    }

    #[test]
    fn wrong_facts_are_named() {
        for (old, new, complaint) in [
            ("format = 1", "format = 2", "format = 1"),
            ("oscillator_mhz = 100", "oscillator_mhz = 0", "above zero"),
            ("spartan7", "ecp5", "needs a `package`"),
            ("spartan7", "ice40", "--portable"),
            ("loader", "reset = 'up'\nloader", "expected `low` or `high`"),
            ("loader", "reset = 'high'\nloader", "must go to the port `reset`"),
            ("pins.xdc", "$pins", "$pins: line 1: "),
            ("loader", "louder", "unknown field `louder`"),
        ] {
            let message = parse(&FACTS.replace(old, new)).unwrap_err().to_string();
            assert!(message.contains(complaint), "{message}");
        }
    }
}
