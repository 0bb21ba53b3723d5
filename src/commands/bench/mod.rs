//! `sixfold bench`: the gateware's speed.

mod hex;

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroUsize};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use sixfold_hdl::connect6::{Profile, link_config};
use sixfold_rules::Game;
use sixfold_sim::connect6::bench::{ACTIVITIES, Bench, Timing, positions};

use crate::options::{GameName, Options};

/// Count the gateware's scans a second in Verilator, beside the twin on one core
///
/// Exits with 1 if the twin's answer differs from the gateware's, or the deadline fires.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold bench
  sixfold bench --profile small --scans 1000000 --positions 3
  sixfold bench --game hex")]
pub struct Args {
    /// The size of the engine: small, medium or full [default: full]
    #[arg(long, value_name = "NAME")]
    profile: Option<Profile>,
    /// The budget of each search, or its playouts in Hex. A million scans take about a minute
    #[arg(long, default_value = "100000", value_name = "N")]
    scans: NonZeroU32,
    /// Use only the first N of the fixed positions; in Connect6 they are the slowest
    #[arg(long, value_name = "N")]
    positions: Option<NonZeroUsize>,
}

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    if options.game == GameName::Hex {
        ensure!(args.profile.is_none(), "--profile is for Connect6");
        return hex::run(&args, options);
    }
    let profile = args.profile.unwrap_or_default();
    let clock_hz = link_config(profile).clock_hz as f64;
    let mut bench = Bench::new(profile)?;
    let mut timings = Vec::new();
    eprintln!("stones      scans      cycles  cycles a scan");
    for game in positions().take(args.positions.map_or(usize::MAX, NonZeroUsize::get)) {
        let timing = bench.time(&game, args.scans.get())?;
        let Timing { scans, cycles, .. } = timing;
        let (stones, ratio) = (2 * game.turns().len() - 1, f64::from(cycles) / f64::from(scans));
        eprintln!("{stones:6} {scans:10} {cycles:11} {ratio:14.2}");
        timings.push(timing);
    }

    let total = |part: &dyn Fn(&Timing) -> f64| timings.iter().map(part).sum::<f64>();
    let scans = total(&|timing| timing.scans.into());
    let cycles_a_scan = total(&|timing| timing.cycles.into()) / scans;
    let each = timings.iter().map(|timing| f64::from(timing.cycles) / f64::from(timing.scans));
    let slowest = clock_hz / each.fold(0.0, f64::max);
    let twin = scans / total(&|timing| timing.twin_seconds);
    let samples = total(&|timing| timing.samples.iter().sum::<u64>() as f64).max(1.0);
    let shares: [_; 4] = std::array::from_fn(|index| {
        (ACTIVITIES[index], total(&|timing| timing.samples[index] as f64) / samples)
    });
    let differing = timings.iter().filter(|timing| !timing.twin_agrees).count();
    let late = timings.iter().filter(|timing| timing.deadline_fired).count();

    let mut out = io::stdout().lock();
    if options.json {
        let shares = shares
            .map(|(activity, share)| serde_json::json!({ "activity": activity, "share": share }));
        let summary = serde_json::json!({
            "profile": profile.to_string(),
            "clock_mhz": clock_hz / 1e6,
            "scans_per_second": clock_hz / cycles_a_scan,
            "slowest_scans_per_second": slowest,
            "cycles_per_scan": cycles_a_scan,
            "twin_scans_per_second": twin,
            "cycles_spent": shares,
            "positions": timings,
        });
        writeln!(out, "{summary}")?;
    } else {
        writeln!(out, "The {} design in Verilator, at {} MHz:", profile, clock_hz / 1e6)?;
        let (mean, slowest) = (clock_hz / cycles_a_scan / 1e6, slowest / 1e6);
        writeln!(out, "  {mean:.2} million scans a second, {slowest:.2} in the slowest position")?;
        writeln!(out, "  {cycles_a_scan:.2} cycles a scan, of which the conductor spends")?;
        for (activity, share) in shares {
            writeln!(out, "    {:3.0}% {activity}", 100.0 * share)?;
        }
        writeln!(out, "The twin on one core: {:.2} million scans a second.", twin / 1e6)?;
        writeln!(
            out,
            "Of {} searches, {differing} differ from the twin's and {late} met the deadline.",
            timings.len()
        )?;
    }
    Ok(if differing + late == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
