//! Times the routed design again, with the arcs that nextpnr leaves out of cells that it does time.

mod omitted;
mod sdf;

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use crate::Error;
use crate::board::Family;
use crate::folder::Folder;
use sdf::{Arc, Delays, PinId};

const DELAYS: &str = "top.sdf";

/// The options that make nextpnr write the file that [`slowest_path`] reads.
pub fn prepare(family: Family, folder: &Folder) -> Result<Vec<&'static str>, Error> {
    const SCRIPT: &str = "routed_pins.py";
    let mut options = vec!["--sdf", DELAYS];
    if family != Family::Ecp5 {
        folder.write(SCRIPT, include_str!("routed_pins.py"))?;
        options.extend(["--post-route", SCRIPT]);
    }
    Ok(options)
}

/// A path from one register to another on the same clock.
pub struct Path {
    /// The shortest period that it allows.
    pub period_ps: i32,
    /// Its pins, each with the time since the clock reached the first.
    pins: Vec<(i32, String)>,
}

/// When a signal arrives at a pin at the latest, and from which other.
#[derive(Clone, Copy)]
struct Arrival {
    time_ps: i32,
    from: Option<PinId>,
}

/// The slowest path of the design that nextpnr has just routed, clock skew included.
pub fn slowest_path(folder: &Folder) -> Result<Option<Path>, Error> {
    analyse(&folder.read(DELAYS)?)
}

fn analyse(sdf: &str) -> Result<Option<Path>, Error> {
    let mut delays = Delays::parse(sdf).map_err(|line| {
        Error::Input(format!("nextpnr's delays cannot be read, at `{}`", line.trim()))
    })?;
    omitted::add(&mut delays);

    let wire_into: HashMap<_, _> = delays.wires.iter().map(|wire| (wire.to, wire)).collect();
    let clocked =
        || delays.setups.iter().filter_map(|setup| Some((setup, *wire_into.get(&setup.clock)?)));
    let arcs = in_order(&delays)?;
    let edges: BTreeSet<_> = clocked().map(|(setup, clock)| (clock.from, setup.falling)).collect();

    let mut slowest: Option<Path> = None;
    for (source, falling) in edges {
        let on_this_clock = || clocked().filter(|(_, clock)| clock.from == source);
        let mut arrivals = vec![None; delays.pins.len()];
        for (_, clock) in on_this_clock().filter(|(setup, _)| setup.falling == falling) {
            arrivals[clock.to] = Some(Arrival { time_ps: clock.delay_ps, from: None });
        }
        propagate(&arcs, &mut arrivals);
        for (setup, clock) in on_this_clock() {
            let Some(arrival) = arrivals[setup.data] else { continue };
            // From one edge to the other there is only half a period.
            let periods = if setup.falling == falling { 1 } else { 2 };
            let period_ps = periods * (arrival.time_ps + setup.time_ps - clock.delay_ps);
            if slowest.as_ref().is_none_or(|path| period_ps > path.period_ps) {
                slowest = Some(Path { period_ps, pins: trace(&delays, &arrivals, setup.data) });
            }
        }
    }
    Ok(slowest)
}

/// The arcs, each after all that lead to it. Those into a clock pin are left out, so that a clock
/// that logic makes starts paths of its own.
fn in_order<'a>(delays: &'a Delays) -> Result<Vec<&'a Arc>, Error> {
    let pins = delays.pins.len();
    let (mut is_clock, mut leaving, mut awaited) =
        (vec![false; pins], vec![Vec::new(); pins], vec![0; pins]);
    delays.setups.iter().for_each(|setup| is_clock[setup.clock] = true);
    for arc in delays.wires.iter().chain(&delays.cell_arcs).filter(|arc| !is_clock[arc.to]) {
        leaving[arc.from].push(arc);
        awaited[arc.to] += 1;
    }
    let mut ready = Vec::from_iter((0..pins).filter(|&pin| awaited[pin] == 0));
    let mut arcs = Vec::new();
    while let Some(pin) = ready.pop() {
        for &arc in &leaving[pin] {
            arcs.push(arc);
            awaited[arc.to] -= 1;
            ready.extend((awaited[arc.to] == 0).then_some(arc.to));
        }
    }
    match awaited.iter().position(|&arcs| arcs > 0) {
        Some(pin) => Err(Error::Check(format!(
            "a loop with no register in it leads to {}, so that cannot be timed; break the loop",
            delays.name(pin)
        ))),
        None => Ok(arcs),
    }
}

fn propagate(arcs: &[&Arc], arrivals: &mut [Option<Arrival>]) {
    for arc in arcs {
        let Some(start) = arrivals[arc.from] else { continue };
        let time_ps = start.time_ps + arc.delay_ps;
        if arrivals[arc.to].is_none_or(|other| time_ps > other.time_ps) {
            arrivals[arc.to] = Some(Arrival { time_ps, from: Some(arc.from) });
        }
    }
}

fn trace(delays: &Delays, arrivals: &[Option<Arrival>], end: PinId) -> Vec<(i32, String)> {
    let back = Vec::from_iter(std::iter::successors(Some(end), |&pin| arrivals[pin]?.from));
    let time_at = |pin: PinId| arrivals[pin].map_or(0, |arrival| arrival.time_ps);
    let start_ps = back.last().map_or(0, |&first| time_at(first));
    back.into_iter().rev().map(|pin| (time_at(pin) - start_ps, delays.name(pin))).collect()
}

impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.pins.iter().try_for_each(|(time_ps, pin)| {
            writeln!(formatter, "{:6.2} ns  {pin}", f64::from(*time_ps) / 1000.0)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A flip-flop `f`, a carry chain `c` and a LUT RAM `m` whose clock comes 50 ps late, joined by
    /// wires of 1 ns.
    fn period_ps(edge: &str, wires: &[&str]) -> Option<i32> {
        let wires =
            wires.iter().map(|wire| format!("(INTERCONNECT {wire} (0:0:1000) (0:0:1000))\n"));
        let sdf = format!(
            "{}(INTERCONNECT g/O f/CK (0:0:900) (0:0:900))
            (INTERCONNECT g/O m/CLK (0:0:950) (0:0:950))
            (CELLTYPE \"SLICE_FFX\")
            (INSTANCE f)
            (IOPATH CK Q (300:325:350) (300:325:350))
            (SETUPHOLD (posedge D) ({edge} CK) (100:100:100) (200:200:200))
            (CELLTYPE \"CARRY4\")
            (INSTANCE c)
            (IOPATH S0 O3 (155:369:584) (155:369:584))
            (CELLTYPE \"SLICE_LUTX\")
            (INSTANCE m)
            (SETUPHOLD (posedge WE) (posedge CLK) (100:350:600) (100:100:100))",
            String::from_iter(wires)
        );
        analyse(&sdf).unwrap().map(|path| path.period_ps)
    }

    #[test]
    fn a_path_is_the_sum_of_its_delays_less_the_skew() {
        assert_eq!(period_ps("posedge", &[]), None);
        assert_eq!(period_ps("posedge", &["f/Q c/S0", "c/O3 f/D"]), Some(350 + 2000 + 584 + 100));
        assert_eq!(period_ps("posedge", &["f/Q m/WE"]), Some(350 + 1000 + 600 - 50));
        assert_eq!(period_ps("negedge", &["f/Q m/WE"]), Some(2 * (350 + 1000 + 600 - 50)));
    }

    #[test]
    fn the_omitted_arcs_count() {
        assert_eq!(period_ps("posedge", &["f/Q c/DI0", "c/O3 f/D"]), Some(350 + 2000 + 550 + 100));
        assert_eq!(period_ps("posedge", &["f/Q m/DI2"]), Some(350 + 1000 + 384 - 50));
        assert_eq!(period_ps("posedge", &["m/O6 f/D"]), Some(1163 + 1000 + 100 + 50));
    }

    #[test]
    fn a_damaged_file_is_refused() {
        assert!(analyse("(IOPATH A B (1:2:3))").is_err());
    }
}
