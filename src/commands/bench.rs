//! `sixfold bench`: the gateware's speed.

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;
use sixfold_hdl::ProfileName;
use sixfold_sim::bench::{Bench, Benched, Timing, WALKING};

use crate::events::Terms;
use crate::games::Supported;
use crate::options::Options;
use crate::players::Playable;

const CLOCK_HZ: f64 = sixfold_hdl::Timing::CONTEST.clock_hz as f64;

/// Count the gateware's scans a second in Verilator, beside the twin on one core
///
/// Exits with 1 if the twin's answer differs from the gateware's, or the deadline fires.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold bench
  sixfold bench --profile small --scans 1000000 --positions 3
  sixfold bench --game hex")]
pub struct Args {
    /// The size of the engine: small, medium or full
    #[arg(long, default_value_t, value_name = "NAME")]
    profile: ProfileName,
    /// Weights from `train` or `tune` [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The budget of each search. A million scans take about a minute
    #[arg(long, default_value = "100000", value_name = "N")]
    scans: NonZeroU32,
    /// Use only the first N of the fixed positions; in Connect6 they are the slowest
    #[arg(long, value_name = "N")]
    positions: Option<NonZeroUsize>,
}

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    let (terms, weights) = (Terms::default(), args.weights.as_deref());
    with_game!(options.game, G => bench(G::start(&terms)?.design(args.profile, weights)?, &args, options))
}

fn bench<D: Benched>(design: D, args: &Args, options: &Options) -> Result<ExitCode> {
    let name = design.to_string();
    let mut bench = Bench::new(design, args.scans.get())?;
    let mut timings = Vec::new();
    eprintln!("stones      scans      cycles  cycles each");
    for timing in bench.timings().take(args.positions.map_or(usize::MAX, NonZeroUsize::get)) {
        let timing = timing?;
        let Timing { stones, scans, cycles, .. } = timing;
        eprintln!("{stones:6} {scans:10} {cycles:11} {:12.2}", cycles_a_scan(&timing));
        timings.push(timing);
    }

    let summary = Summary { name, activities: Bench::<D>::ACTIVITIES, timings };
    match options.json {
        true => writeln!(io::stdout(), "{}", summary.json())?,
        false => summary.write(&mut io::stdout().lock())?,
    }
    Ok(if summary.faults() == [0, 0] { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn cycles_a_scan(timing: &Timing) -> f64 {
    f64::from(timing.cycles) / f64::from(timing.scans)
}

struct Summary {
    name: String,
    activities: &'static [&'static str],
    timings: Vec<Timing>,
}

impl Summary {
    fn total(&self, part: impl Fn(&Timing) -> f64) -> f64 {
        self.timings.iter().map(part).sum()
    }

    fn cycles_a_scan(&self) -> f64 {
        self.total(|timing| timing.cycles.into()) / self.total(|timing| timing.scans.into())
    }

    /// Scans a second: the gateware's over all positions and in the slowest, then the twin's.
    fn rates(&self) -> [f64; 3] {
        let slowest = self.timings.iter().map(cycles_a_scan).fold(0.0, f64::max);
        let scans = self.total(|timing| timing.scans.into());
        let twin = scans / self.total(|timing| timing.twin_seconds);
        [CLOCK_HZ / self.cycles_a_scan(), CLOCK_HZ / slowest, twin]
    }

    /// Each activity, and its share of the cycles.
    fn shares(&self) -> impl Iterator<Item = (&str, f64)> {
        let samples = self.total(|timing| timing.samples.iter().sum::<u64>() as f64).max(1.0);
        self.activities.iter().enumerate().map(move |(index, &activity)| {
            (activity, self.total(|timing| timing.samples[index] as f64) / samples)
        })
    }

    /// The share of the cycles in which each part of a Connect6 engine is busy.
    fn busy(&self) -> Vec<(&str, f64)> {
        let share = |cycles: fn(&Timing) -> u64| {
            self.total(|timing| cycles(timing) as f64) / self.total(|timing| timing.cycles.into())
        };
        let walker = self.shares().find(|&(activity, _)| activity == WALKING);
        let parts = [
            ("network", share(|timing| timing.network_cycles)),
            ("scanner", share(|timing| timing.scanner_cycles)),
            ("walker", walker.map_or(0.0, |(_, share)| share)),
        ];
        parts.into_iter().filter(|&(_, share)| share > 0.0).collect()
    }

    /// Passes of the network a second: the gateware's over all positions and in the one with the
    /// fewest, then the twin's.
    fn pass_rates(&self) -> [f64; 3] {
        let passes = self.total(|timing| timing.passes as f64);
        let rate = |timing: &Timing| timing.passes as f64 / f64::from(timing.cycles);
        [
            CLOCK_HZ * passes / self.total(|timing| timing.cycles.into()),
            CLOCK_HZ * self.timings.iter().map(rate).fold(f64::INFINITY, f64::min),
            passes / self.total(|timing| timing.twin_seconds),
        ]
    }

    /// The searches that differ from the twin's, and those that the deadline cut short.
    fn faults(&self) -> [usize; 2] {
        let differing = self.timings.iter().filter(|timing| !timing.twin_agrees).count();
        [differing, self.timings.iter().filter(|timing| timing.deadline_fired).count()]
    }

    fn json(&self) -> serde_json::Value {
        let [mean, slowest, twin] = self.rates();
        let shares =
            self.shares().map(|(activity, share)| json!({ "activity": activity, "share": share }));
        let busy =
            self.busy().into_iter().map(|(part, share)| json!({ "part": part, "share": share }));
        let [passes, fewest_passes, twin_passes] = self.pass_rates();
        json!({
            "design": self.name,
            "clock_mhz": CLOCK_HZ / 1e6,
            "scans_per_second": mean,
            "slowest_scans_per_second": slowest,
            "cycles_per_scan": self.cycles_a_scan(),
            "twin_scans_per_second": twin,
            "cycles_spent": Vec::from_iter(shares),
            "passes_per_second": passes,
            "fewest_passes_per_second": fewest_passes,
            "twin_passes_per_second": twin_passes,
            "busy": Vec::from_iter(busy),
            "positions": self.timings,
        })
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let [mean, slowest, twin] = self.rates().map(|rate| rate / 1e6);
        writeln!(out, "In Verilator, {} at {} MHz:", self.name, CLOCK_HZ / 1e6)?;
        writeln!(out, "  {mean:.2} million scans a second, {slowest:.2} in the slowest position")?;
        writeln!(out, "  {:.2} cycles a scan", self.cycles_a_scan())?;
        for (activity, share) in self.shares() {
            writeln!(out, "    {:3.0}% {activity}", 100.0 * share)?;
        }
        let [passes, fewest_passes, twin_passes] = self.pass_rates();
        if passes > 0.0 {
            writeln!(
                out,
                "  {passes:.0} passes of the network a second, {fewest_passes:.0} at the fewest"
            )?;
        }
        for (part, share) in self.busy() {
            writeln!(out, "  the {part} is busy {:.0}% of the time", 100.0 * share)?;
        }
        write!(out, "The twin on one core: {twin:.2} million scans a second")?;
        if passes > 0.0 {
            write!(out, ", and {twin_passes:.0} passes")?;
        }
        writeln!(out, ". The gateware is {:.2} times as fast.", mean / twin)?;
        let (searches, [differing, late]) = (self.timings.len(), self.faults());
        writeln!(
            out,
            "Of {searches} searches, {differing} differ from the twin's and the deadline cut {late} short."
        )
    }
}
