//! `sixfold board`: a simulated board behind a serial port of its own.

use std::fs;
use std::io::{ErrorKind, Write, stdout};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGUSR1};
use sixfold_referee::link::Protocol;
use sixfold_rules::wire::plain::Opening;
use sixfold_sim::board::{Buttons, Terminal};

use crate::options::Options;
use crate::players::Spec;
use crate::players::simulated::{self, Body, Simulated};

/// The twin is slower than the board, and a contest's host waits for one second.
const USUAL_WALL: Duration = Duration::from_millis(800);

/// Be a board on a pseudo-terminal, for any host program
///
/// It prints a line when it is ready, and runs until it is interrupted. A twin that is given
/// neither scans= nor wall= stops each search after 0.8 s, and says when it has. SIGUSR1 presses
/// the board's reset.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold board --link /tmp/fpga
  sixfold board twin,scans=20000 --link /tmp/fpga --opening 2011")]
pub struct Args {
    /// twin, rtl, netlist, bitstream:DIR, rust:DIR or verilog:FILE
    #[arg(default_value = "twin")]
    player: Spec,
    /// Make this path a symbolic link to the port
    #[arg(long, value_name = "PATH")]
    link: Option<PathBuf>,
    /// The opening of plain games: 2012, or 2011, in which the board lays dark's first stone
    #[arg(long, value_name = "YEAR")]
    opening: Option<Opening>,
}

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    let simulated = choose(&args, options)
        .with_context(|| format!("the player {:?}", args.player.to_string()))?;
    let mut terminal = Terminal::open().context("cannot make a pseudo-terminal")?;
    let is_foreign = simulated.body.is_foreign();
    let speaks_frames = !is_foreign || simulated.link.protocol == Some(Protocol::Framed);
    let notice = speaks_frames.then(|| terminal.post_notice()).transpose()?;
    let mut board = simulated.open(move || {
        simulated::warn_of_cut();
        if let Some(Err(why)) = notice.as_ref().map(|notice| notice.note_cut()) {
            log::warn!("the host cannot be told of that: {why}");
        }
    })?;

    let buttons = Buttons::default();
    signal_hook::flag::register(SIGUSR1, buttons.reset.clone())?;
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        // A second signal does not wait for a long search to end.
        signal_hook::flag::register_conditional_default(signal, buttons.stop.clone())?;
        signal_hook::flag::register(signal, buttons.stop.clone())?;
    }
    let _link = args.link.as_deref().map(|path| Link::make(path, terminal.path())).transpose()?;

    let port = args.link.as_deref().unwrap_or(terminal.path()).to_string_lossy();
    let (body, device) = (simulated.body.to_string(), terminal.path().to_string_lossy());
    if options.json {
        writeln!(stdout(), "{}", json!({ "port": port, "device": device, "body": body }))?;
    } else {
        writeln!(stdout(), "ready on {port}: {body}")?;
    }
    if let Some(wall) = simulated.wall {
        eprintln!(
            "Each search ends after {wall:?} on the wall clock, even if the board's would not."
        );
    }
    terminal.serve(&mut *board, &buttons)?;
    Ok(ExitCode::SUCCESS)
}

fn choose(args: &Args, options: &Options) -> Result<Simulated> {
    let mut spec = args.player.clone();
    ensure!(
        spec.kind().is_simulated(),
        "a board is twin, rtl, netlist, bitstream:DIR, rust:DIR or verilog:FILE"
    );
    let has_wall = spec.peek("wall").is_some();
    let mut simulated = with_game!(options.game, G => simulated::board::<G>(&mut spec))?;
    spec.finish()?;
    ensure!(simulated.link.log.is_none(), "log= is the host's; here, -vv shows the bytes");
    if matches!(simulated.body, Body::Twin(_)) && !has_wall && simulated.link.budget.is_none() {
        simulated.wall = Some(USUAL_WALL);
    }
    simulated.link.opening = args.opening.unwrap_or(simulated.link.opening);
    simulated.build_in_budget()?;
    Ok(simulated)
}

/// A symbolic link to the port, removed when the board stops.
struct Link<'a> {
    path: &'a Path,
    device: PathBuf,
}

impl<'a> Link<'a> {
    fn make(path: &'a Path, device: &Path) -> Result<Self> {
        // A board that was killed leaves a link to a terminal that is gone, or is now ours.
        let is_stale = |target: PathBuf| {
            target == device || (target.parent() == device.parent() && !target.exists())
        };
        if fs::read_link(path).is_ok_and(is_stale) {
            let _ = fs::remove_file(path);
        }
        match symlink(device, path) {
            Ok(()) => Ok(Link { path, device: device.to_owned() }),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                bail!("{} exists; remove it, or give --link another path", path.display())
            }
            Err(error) => Err(error).with_context(|| format!("cannot make {}", path.display())),
        }
    }
}

impl Drop for Link<'_> {
    fn drop(&mut self) {
        if fs::read_link(self.path).is_ok_and(|target| target == self.device) {
            let _ = fs::remove_file(self.path);
        }
    }
}
