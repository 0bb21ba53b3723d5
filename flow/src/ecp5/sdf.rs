//! The delays of a routed ECP5 design, from the SDF file that nextpnr writes, an entry a line.

use std::collections::HashMap;

use crate::Error;
use crate::timing::{Arc, Check, Delay, Edge, Graph, Point, PointId, Window};

/// A write to the word that a LUT RAM is reading changes its output. nextpnr leaves that arc out;
/// this is Project Trellis's figure for the slowest grade.
const WRITE_TO_READ_PS: i32 = 929;

/// A cell, and one of its ports.
type Pin<'a> = (&'a str, &'a str);

#[derive(Default)]
struct Sdf<'a> {
    /// The wire into an input, or the ways through a cell to an output.
    into: HashMap<Pin<'a>, Vec<(Pin<'a>, Delay)>>,
    /// Each with its input and its clock.
    checks: Vec<(Pin<'a>, Pin<'a>, Window)>,
    /// For each clock input, whether it works on the falling edge.
    falling: HashMap<Pin<'a>, bool>,
}

struct Builder<'a> {
    sdf: &'a Sdf<'a>,
    graph: Graph,
    /// `None` while the pins that lead to it are being followed.
    points: HashMap<Pin<'a>, Option<PointId>>,
    branches: HashMap<Pin<'a>, usize>,
}

pub fn graph(text: &str) -> Result<Graph, Error> {
    let sdf = Sdf::parse(text).map_err(|line| {
        Error::Input(format!("nextpnr's delays cannot be read, at `{}`", line.trim()))
    })?;
    let (points, branches) = Default::default();
    let mut builder = Builder { sdf: &sdf, graph: Graph::default(), points, branches };
    for &(data, clock, window) in &sdf.checks {
        let (from, edge) = (builder.point(data)?, builder.edge(clock));
        let (name, data) = (name(data), Arc::new(from, Delay::default()));
        builder.graph.checks.push(Check { name, data, edge, window });
    }
    Ok(builder.graph)
}

fn name((cell, port): Pin) -> String {
    format!("pin {port} of {cell}").replace('\\', "")
}

impl<'a> Sdf<'a> {
    /// Fails with the first line that it cannot read.
    fn parse(text: &'a str) -> Result<Sdf<'a>, &'a str> {
        let (mut sdf, mut cell) = (Sdf::default(), "");
        for line in text.lines() {
            let words = line.split_whitespace().map(|word| word.trim_matches(['(', ')', '"']));
            match Vec::from_iter(words)[..] {
                ["INSTANCE", name] => cell = name,
                ref entry => sdf.add(cell, entry).ok_or(line)?,
            }
        }
        for &clock in sdf.falling.keys().filter(|(_, port)| *port == "WCK") {
            sdf.into.entry((clock.0, "F")).or_default().push((clock, Delay::of(WRITE_TO_READ_PS)));
        }
        Ok(sdf)
    }

    fn add(&mut self, cell: &'a str, entry: &[&'a str]) -> Option<()> {
        // nextpnr has one corner, with a least and a most.
        let delay = |times: &[&str]| {
            let times = times.iter().flat_map(|time| time.split(':')).map(|time| time.parse().ok());
            let times: Vec<i32> = times.collect::<Option<_>>()?;
            let ends = [*times.iter().min()?, *times.iter().max()?];
            Some(Delay { fast: ends, slow: ends })
        };
        match *entry {
            ["INTERCONNECT", from, to, rise, fall] => {
                let wire = (from.rsplit_once('/')?, delay(&[rise, fall])?);
                self.into.entry(to.rsplit_once('/')?).or_default().push(wire);
            }
            ["IOPATH", from, to, rise, fall] => {
                let arc = ((cell, from), delay(&[rise, fall])?);
                self.into.entry((cell, to)).or_default().push(arc);
            }
            ["SETUPHOLD", _, data, edge, clock, setup, hold] => {
                let window = Window { setup: delay(&[setup])?, hold: delay(&[hold])? };
                self.checks.push(((cell, data), (cell, clock), window));
                self.falling.insert((cell, clock), edge == "negedge");
            }
            ["INTERCONNECT" | "IOPATH" | "SETUPHOLD", ..] => return None,
            _ => {}
        }
        Some(())
    }
}

impl<'a> Builder<'a> {
    fn point(&mut self, pin: Pin<'a>) -> Result<PointId, Error> {
        if let Some(&known) = self.points.get(&pin) {
            return known.ok_or_else(|| Error::loop_at(&name(pin)));
        }
        self.points.insert(pin, None);
        let mut point = Point { name: name(pin), ..Point::default() };
        for &(from, delay) in self.sdf.into.get(&pin).into_iter().flatten() {
            if self.sdf.falling.contains_key(&from) {
                point.launch = Some((self.edge(from), delay));
            } else {
                point.arcs.push(Arc::new(self.point(from)?, delay));
            }
        }
        self.graph.points.push(point);
        self.points.insert(pin, Some(self.graph.points.len() - 1));
        Ok(self.graph.points.len() - 1)
    }

    /// The file does not say which wires two clock inputs share, so each is given its longest delay.
    fn edge(&mut self, clock: Pin<'a>) -> Edge {
        let wire = self.sdf.into.get(&clock).and_then(|wires| wires.first());
        let (source, delay) = wire.copied().unwrap_or((clock, Delay::default()));
        let root = *self.branches.entry(source).or_insert_with(|| self.graph.add_clock(0));
        let add = || self.graph.add_branch(root, Delay::of(delay.slow[1]));
        Edge {
            branch: *self.branches.entry(clock).or_insert_with(add),
            falling: self.sdf.falling[&clock],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::timing::Timing;

    /// A flip-flop `f`, a LUT `l` and a LUT RAM `m` whose clock comes 50 ps late, joined by wires of 1 ns.
    fn period_ps(wires: &[&str]) -> Result<Option<i32>, Error> {
        let wires =
            wires.iter().map(|wire| format!("(INTERCONNECT {wire} (0:0:1000) (0:0:1000))\n"));
        let sdf = format!(
            "{}(INTERCONNECT g/O f/CLK (0:0:900) (0:0:900))
            (INTERCONNECT g/O m/WCK (0:0:950) (0:0:950))
            (INSTANCE f)
            (IOPATH CLK Q (300:325:350) (300:325:350))
            (SETUPHOLD (posedge DI) (posedge CLK) (100:100:100) (200:200:200))
            (INSTANCE l)
            (IOPATH A F (155:369:584) (155:369:584))
            (INSTANCE m)
            (SETUPHOLD (posedge WRE) (posedge WCK) (100:350:600) (100:100:100))",
            String::from_iter(wires)
        );
        Ok(Timing::of(&graph(&sdf)?).map(|timing| (1e6 / timing.fmax_mhz()).round() as i32))
    }

    #[test]
    fn a_path_is_the_sum_of_its_delays_less_the_skew() {
        assert_eq!(period_ps(&[]).unwrap(), None);
        assert_eq!(period_ps(&["f/Q l/A", "l/F f/DI"]).unwrap(), Some(350 + 2000 + 584 + 100));
        assert_eq!(period_ps(&["f/Q m/WRE"]).unwrap(), Some(350 + 1000 + 600 - 50));
        assert_eq!(period_ps(&["m/F f/DI"]).unwrap(), Some(929 + 1000 + 100 + 50));
    }

    #[test]
    fn a_loop_or_a_damaged_file_is_refused() {
        assert!(period_ps(&["l/F l/A", "l/F f/DI"]).unwrap_err().to_string().contains("a loop"));
        assert!(graph("(IOPATH A B (1:2:3))").is_err());
    }
}
