//! `sixfold bench --game hex`: playouts a second on the contest's board.

use std::io::{Write, stdout};
use std::num::NonZeroUsize;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use serde::Serialize;
use sixfold_hdl::hex::link_config;
use sixfold_rules::Game;
use sixfold_rules::hex::Size;
use sixfold_sim::hex::bench::{Bench, Timing, positions};

use super::Args;
use crate::options::Options;

#[derive(Serialize)]
struct Summary {
    clock_mhz: f64,
    playouts_per_second: f64,
    slowest_playouts_per_second: f64,
    twin_playouts_per_second: f64,
    positions: Vec<Timing>,
}

pub fn run(args: &Args, options: &Options) -> Result<ExitCode> {
    let (size, budget) = (Size::CONTEST, args.scans.get());
    let config = link_config(size);
    let most = config.budget;
    ensure!(budget <= most, "--scans {budget} is more than the board's budget of {most}");

    let mut bench = Bench::new(size)?;
    let mut timings = Vec::new();
    eprintln!("stones   playouts      cycles  cycles a playout");
    for game in positions(size).take(args.positions.map_or(usize::MAX, NonZeroUsize::get)) {
        let timing = bench.time(&game, budget)?;
        let (stones, Timing { playouts, cycles, .. }) = (game.turns().len(), timing);
        eprintln!("{stones:6} {playouts:10} {cycles:11} {:17.2}", cycles_a_playout(&timing));
        timings.push(timing);
    }

    let differing = timings.iter().filter(|timing| !timing.twin_agrees).count();
    let late = timings.iter().filter(|timing| timing.deadline_fired).count();
    let summary = Summary::new(config.clock_hz as f64, timings);
    if options.json {
        writeln!(stdout(), "{}", serde_json::to_string(&summary)?)?;
    } else {
        writeln!(
            stdout(),
            "The {size}×{size} Hex design in Verilator, at {} MHz:\n  \
             {:.2} million playouts a second, {:.2} in the slowest position\n\
             The twin on one core: {:.2} million playouts a second.\n\
             Of {} searches, {differing} differ from the twin's and {late} met the deadline.",
            summary.clock_mhz,
            summary.playouts_per_second / 1e6,
            summary.slowest_playouts_per_second / 1e6,
            summary.twin_playouts_per_second / 1e6,
            summary.positions.len(),
        )?;
    }
    Ok(if differing + late == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Summary {
    fn new(clock_hz: f64, positions: Vec<Timing>) -> Summary {
        let total = |part: fn(&Timing) -> f64| positions.iter().map(part).sum::<f64>();
        let playouts = total(|timing| timing.playouts.into());
        let most_cycles = positions.iter().map(cycles_a_playout).fold(0.0, f64::max);
        Summary {
            clock_mhz: clock_hz / 1e6,
            playouts_per_second: clock_hz * playouts / total(|timing| timing.cycles.into()),
            slowest_playouts_per_second: clock_hz / most_cycles,
            twin_playouts_per_second: playouts / total(|timing| timing.twin_seconds),
            positions,
        }
    }
}

fn cycles_a_playout(timing: &Timing) -> f64 {
    f64::from(timing.cycles) / f64::from(timing.playouts)
}
