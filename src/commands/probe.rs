use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use sixfold_hdl::ProfileName;
use sixfold_referee::probe::{Check, Verdict};

use crate::games::Supported;
use crate::options::Options;
use crate::players::Spec;
use crate::printable::Printable;
use crate::probing::Subject;

/// Check that a board follows the protocol and the rules
///
/// Runs named checks against any board, and shows the bytes of each failure. A sixfold design is
/// also compared with the twin, and a Hex entry is held to its contest's rules. Exits with 1 if
/// any check fails.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold probe serial:/dev/ttyUSB1
  sixfold probe serial:/dev/ttyUSB0,opening=2011,reset=ask
  sixfold probe c:team.c --game hex")]
pub struct Args {
    /// The board: serial:PORT, rust:DIR, verilog:FILE, bitstream:DIR, rtl, netlist or twin; or a Hex entry, c:FILE
    player: Spec,
    /// The profile of a sixfold design [default: the one that has the board's hash]
    #[arg(long, value_name = "NAME")]
    profile: Option<ProfileName>,
    /// The weights that a sixfold design was built with [default: the player's own, or the
    /// built-in ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    let mut checks = Vec::new();
    let mut shown = Ok(());
    let mut report = |check: Check| {
        if !options.json && shown.is_ok() {
            shown = show(&check);
        }
        checks.push(check);
    };
    let weights = args.weights.or_else(|| args.player.peek("weights").map(PathBuf::from));
    let (player, profile, seed) = (args.player, args.profile, options.seed.unwrap_or(0));
    let subject = Subject { player, profile, weights, seed };
    with_game!(options.game, G => G::probe(&subject, &mut report))?;
    shown?;

    let count = |verdict| checks.iter().filter(|check| check.verdict == verdict).count();
    let [passed, failed, skipped] = [Verdict::Passed, Verdict::Failed, Verdict::Skipped].map(count);
    let summary = match options.json {
        true => serde_json::json!({ "passed": failed == 0, "checks": checks }).to_string(),
        false => format!("\n{passed} passed, {failed} failed, {skipped} skipped"),
    };
    writeln!(io::stdout(), "{summary}")?;
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn show(check: &Check) -> io::Result<()> {
    let mark = match check.verdict {
        Verdict::Passed => "ok",
        Verdict::Failed => "FAILED",
        Verdict::Skipped => "skipped",
    };
    let mut out = io::stdout().lock();
    writeln!(out, "{mark:8} {:14} {}", check.name, Printable(&check.detail))?;
    check.bytes.iter().try_for_each(|entry| writeln!(out, "      {entry}"))
}
