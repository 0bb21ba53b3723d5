//! What a bench's searches come to.

use std::io::{self, Write};

use serde_json::json;
use sixfold_hdl::connect6::charges::SCAN_CLOCKS;
use sixfold_sim::bench::{Cycles, Simulated, Timing};

const CLOCK_HZ: f64 = sixfold_hdl::Timing::CONTEST.clock_hz as f64;
/// In a count of work, a pass is as many scans as one over the whole board takes.
const SCANS_A_PASS: f64 = 22.0;

pub fn cycles_a_scan(timing: &Timing) -> f64 {
    timing.spent.cycles as f64 / f64::from(timing.scans)
}

/// What the scanner and the network did between them, in scans.
fn work(timing: &Timing) -> f64 {
    let Cycles { scanner_cycles, passes, .. } = timing.spent;
    scanner_cycles as f64 / f64::from(SCAN_CLOCKS) + SCANS_A_PASS * passes as f64
}

pub struct Summary {
    pub name: String,
    pub activities: &'static [&'static str],
    pub timings: Vec<Timing>,
}

impl Summary {
    fn total(&self, part: impl Fn(&Timing) -> f64) -> f64 {
        self.timings.iter().map(part).sum()
    }

    /// `None` if the searches were only modelled.
    fn simulated(&self, part: impl Fn(&Simulated) -> f64) -> Option<f64> {
        self.timings.iter().map(|timing| timing.simulated.as_ref().map(&part)).sum()
    }

    fn cycles(&self) -> f64 {
        self.total(|timing| timing.spent.cycles as f64)
    }

    /// So much of something a second: over all positions, in the one with the least, and in the twin.
    fn rates(&self, count: fn(&Timing) -> f64) -> (f64, f64, Option<f64>) {
        let each = self.timings.iter().map(|timing| count(timing) / timing.spent.cycles as f64);
        let twin = self.simulated(|it| it.twin_seconds).map(|seconds| self.total(count) / seconds);
        (
            CLOCK_HZ * self.total(count) / self.cycles(),
            CLOCK_HZ * each.fold(f64::MAX, f64::min),
            twin,
        )
    }

    /// Each activity, and its share of the cycles.
    fn shares(&self) -> impl Iterator<Item = (&str, f64)> {
        let all =
            self.simulated(|it| it.samples.iter().sum::<u64>() as f64).unwrap_or(0.0).max(1.0);
        self.activities.iter().enumerate().map(move |(index, &activity)| {
            (activity, self.simulated(|it| it.samples[index] as f64).unwrap_or(0.0) / all)
        })
    }

    /// The share of the cycles in which each part of the engine is busy.
    fn busy(&self) -> impl Iterator<Item = (&str, f64)> {
        let share =
            |part: fn(Cycles) -> u64| self.total(|it| part(it.spent) as f64) / self.cycles();
        let parts = [
            ("network", share(|spent| spent.network_cycles)),
            ("scanner", share(|spent| spent.scanner_cycles)),
            ("walker", share(|spent| spent.walker_cycles)),
        ];
        parts.into_iter().filter(|&(_, share)| share > 0.0)
    }

    /// Of the searches that spent their budget: how many, the least and the most seconds, and the mean work.
    fn whole_turns(&self) -> Option<(usize, [f64; 2], f64)> {
        let whole = Vec::from_iter(self.timings.iter().filter(|timing| timing.is_whole));
        let cycles = whole.iter().map(|timing| timing.spent.cycles);
        let seconds = [cycles.clone().min()?, cycles.max()?].map(|it| it as f64 / CLOCK_HZ);
        Some((
            whole.len(),
            seconds,
            whole.iter().copied().map(work).sum::<f64>() / whole.len() as f64,
        ))
    }

    /// The searches that differ from the twin's, and those that the deadline cut short.
    pub fn faults(&self) -> [usize; 2] {
        let differing = self.simulated(|it| f64::from(!it.twin_agrees)).unwrap_or(0.0);
        [differing as usize, self.timings.iter().filter(|timing| timing.deadline_fired).count()]
    }

    pub fn json(&self) -> serde_json::Value {
        let (mean, slowest, twin) = self.rates(|timing| timing.scans.into());
        let (passes, fewest_passes, twin_passes) = self.rates(|timing| timing.spent.passes as f64);
        let shares =
            self.shares().map(|(activity, share)| json!({ "activity": activity, "share": share }));
        let busy = self.busy().map(|(part, share)| json!({ "part": part, "share": share }));
        json!({
            "design": self.name,
            "clock_mhz": CLOCK_HZ / 1e6,
            "scans_per_second": mean,
            "slowest_scans_per_second": slowest,
            "cycles_per_scan": CLOCK_HZ / mean,
            "twin_scans_per_second": twin,
            "cycles_spent": Vec::from_iter(shares),
            "passes_per_second": passes,
            "fewest_passes_per_second": fewest_passes,
            "twin_passes_per_second": twin_passes,
            "busy": Vec::from_iter(busy),
            "positions": self.timings,
        })
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let (mean, slowest, twin) = self.rates(|timing| timing.scans.into());
        let (passes, fewest_passes, twin_passes) = self.rates(|timing| timing.spent.passes as f64);
        let source = if twin.is_some() { "In Verilator" } else { "By the timing model" };
        writeln!(out, "{source}, {} at {} MHz:", self.name, CLOCK_HZ / 1e6)?;
        let [millions, slowest] = [mean, slowest].map(|rate| rate / 1e6);
        writeln!(
            out,
            "  {millions:.2} million scans of the budget a second, {slowest:.2} in the slowest position"
        )?;
        writeln!(out, "  {:.2} cycles a scan", CLOCK_HZ / mean)?;
        for (activity, share) in self.shares() {
            writeln!(out, "    {:3.0}% {activity}", 100.0 * share)?;
        }
        if passes > 0.0 {
            writeln!(
                out,
                "  {passes:.0} passes of the network a second, {fewest_passes:.0} at the fewest"
            )?;
        }
        for (part, share) in self.busy() {
            writeln!(out, "  the {part} is busy {:.0}% of the time", 100.0 * share)?;
        }
        if let Some((count, [least, most], work)) = self.whole_turns() {
            write!(out, "  {count} searches spent their budget, in {least:.3} to {most:.3} s")?;
            if self.timings.iter().any(|timing| timing.spent.scanner_cycles > 0) {
                let work = work / 1e6;
                write!(out, ", on {work:.2} million scans of work with a pass as {SCANS_A_PASS}")?;
            }
            writeln!(out)?;
        }

        let (searches, [differing, late]) = (self.timings.len(), self.faults());
        let (Some(twin), Some(model)) = (twin, self.simulated(|it| it.model_cycles as f64)) else {
            return writeln!(out, "Of {searches} searches, the deadline would cut {late} short.");
        };
        writeln!(
            out,
            "The timing model gives {:.1}% of these cycles.",
            100.0 * model / self.cycles()
        )?;
        write!(out, "The twin on one core: {:.2} million scans a second", twin / 1e6)?;
        if let Some(passes) = twin_passes.filter(|&passes| passes > 0.0) {
            write!(out, ", and {passes:.0} passes")?;
        }
        writeln!(out, ". The gateware is {:.2} times as fast.", mean / twin)?;
        writeln!(
            out,
            "Of {searches} searches, {differing} differ from the twin's and the deadline cut {late} short."
        )
    }
}
