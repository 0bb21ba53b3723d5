//! Times a routed design, for setup and for hold, at both corners.
//!
//! Each maker's back end gives a [`Graph`] of delays. Nothing here depends on what nextpnr says of timing.

mod analysis;
mod delay;
mod graph;
mod path;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::fmt;

use analysis::worst_paths;
pub use analysis::{Limit, needs};
pub use delay::{Corner, Delay};
pub use graph::{Arc, BranchId, Check, Edge, Graph, Point, PointId, Window};
use path::Path;

/// The inputs whose paths are traced, and the registers among them that are shown.
const TRACED: usize = 1000;
const SHOWN: usize = 40;

/// A design's worst paths.
#[derive(Clone, Debug)]
pub struct Timing {
    setup: Path,
    /// There is none if every path runs from one edge of its clock to the other.
    hold: Option<Path>,
    /// The slowest first.
    slow: Vec<Path>,
    /// An input that data reaches from another clock, by a path that is not timed.
    pub crossing: Option<String>,
}

impl Timing {
    /// `None` if no path runs from one register to another.
    pub fn of(graph: &Graph) -> Option<Timing> {
        let worst = |limit| {
            let paths =
                [Corner::Fast, Corner::Slow].map(|corner| worst_paths(graph, limit, corner, 1));
            paths.into_iter().flatten().max_by_key(Path::worth_ps)
        };
        let crossing = graph.crossing().map(|check| check.name.clone());
        let slow = worst_paths(graph, Limit::Setup, Corner::Slow, TRACED);
        Some(Timing { setup: worst(Limit::Setup)?, hold: worst(Limit::Hold), slow, crossing })
    }

    /// Of the slowest clock, rounded down to a hundredth.
    pub fn fmax_mhz(&self) -> f64 {
        (1e8 / f64::from(self.setup.worth_ps().max(1))).floor() / 100.0
    }

    pub fn hold_slack_ns(&self) -> Option<f64> {
        self.hold.as_ref().map(|path| f64::from(-path.need_ps) / 1000.0)
    }

    pub fn holds(&self) -> bool {
        self.hold_slack_ns().is_none_or(|slack| slack >= 0.0)
    }

    /// The greater the better. No clock is slow enough for a design that misses a hold time.
    pub fn merit(&self) -> (bool, f64) {
        (self.holds(), self.fmax_mhz())
    }

    /// Puts the design's own names in the place of the chip's.
    pub fn rename(&mut self, name: impl Fn(&str) -> String) {
        self.crossing = self.crossing.as_deref().map(&name);
        for path in [&mut self.setup].into_iter().chain(&mut self.hold).chain(&mut self.slow) {
            path.steps.iter_mut().for_each(|(_, step)| *step = name(step));
        }
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.setup)?;
        self.hold.iter().try_for_each(|path| write!(formatter, "\n{path}"))?;
        let mut seen = HashSet::from([self.setup.register()]);
        let mut others = self.slow.iter().filter(|path| seen.insert(path.register())).take(SHOWN);
        others.try_for_each(|path| {
            write!(formatter, "\nThe slowest path to {}:\n{path:#}", path.register())
        })
    }
}
