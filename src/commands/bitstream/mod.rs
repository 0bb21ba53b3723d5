//! `sixfold bitstream`: from the gateware to a file that a board can load.

mod folder;

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use sixfold_flow::{BITSTREAM, Build, Error, Ports, Step};
use sixfold_hdl::Form;
use sixfold_sim::board::Design as Sources;

use super::verilog::Design;
use crate::options::Options;
use crate::printable::Printable;

/// Build a bitstream with Yosys and nextpnr, and check its timing
///
/// The folder gets top.v, top.bit, report.json, report.html, critical-path.txt and each tool's log. The build
/// fails, and leaves no top.bit, on a latch or a timing violation. --seed seeds the placer.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold bitstream --out build
  sixfold bitstream --rust myplayer --out build
  sixfold bitstream --verilog myplayer/ --out build")]
pub struct Args {
    #[command(flatten)]
    design: Design,
    /// The folder for the results and the logs
    #[arg(long, value_name = "DIR", default_value = DEFAULT_FOLDER)]
    out: PathBuf,
    /// Build these files or folders instead: a module with sixfold's ports, unless others are named
    #[arg(long, value_name = "PATH", num_args = 1..)]
    #[arg(conflicts_with_all = ["profile", "weights", "size", "baud", "rust"])]
    verilog: Vec<PathBuf>,
    /// Stop after synthesis, with Yosys's count of each block's cells
    #[arg(long)]
    synthesis_only: bool,
    #[command(flatten)]
    names: Option<Names>,
}

/// With any of these, the design's other inputs are held low and the LEDs stay dark.
#[derive(clap::Args, Default)]
#[group(requires = "verilog")]
#[command(next_help_heading = "Names in the design of --verilog")]
struct Names {
    /// The top module [default: top, or else the only one that no other uses]
    #[arg(long, value_name = "NAME")]
    top: Option<String>,
    /// Its clock [default: clock]
    #[arg(long, value_name = "NAME")]
    clock_pin: Option<String>,
    /// Its serial input [default: uart_rx]
    #[arg(long, value_name = "NAME")]
    rx: Option<String>,
    /// Its serial output [default: uart_tx]
    #[arg(long, value_name = "NAME")]
    tx: Option<String>,
    /// A reset that is active high, or `none`
    #[arg(long, value_name = "NAME", conflicts_with = "reset_n")]
    reset: Option<String>,
    /// A reset that is active low [default: reset_n]
    #[arg(long, value_name = "NAME")]
    reset_n: Option<String>,
}

impl From<Names> for Ports {
    fn from(names: Names) -> Ports {
        let usual = Ports::default();
        Ports {
            module: names.top.unwrap_or(usual.module),
            clock: names.clock_pin.unwrap_or(usual.clock),
            rx: names.rx.unwrap_or(usual.rx),
            tx: names.tx.unwrap_or(usual.tx),
            reset_n: names.reset_n.or(usual.reset_n).filter(|_| names.reset.is_none()),
            reset: names.reset.filter(|name| name != "none"),
        }
    }
}

pub const DEFAULT_FOLDER: &str = "build";

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    let mut board = args.design.board()?;
    let engines =
        board.engine_clock_mhz.filter(|_| args.verilog.is_empty() && args.design.rust.is_none());
    let clock_mhz = args.design.clock_mhz(engines.unwrap_or(board.clock_mhz));
    let verilog = if args.verilog.is_empty() {
        args.design.verilog(options.game, &board, clock_mhz, Form::Board)?
    } else {
        let sources = Sources::read(&args.verilog)?;
        let (verilog, top) = (sources.for_synthesis()?, sources.top);
        if args.names.is_some() || top != Ports::default().module {
            let mut names = args.names.unwrap_or_default();
            names.top.get_or_insert(top);
            board = board.wired_to(names.into());
        }
        verilog
    };
    folder::claim(&args.out, &args.verilog)?;
    let build = Build {
        verilog: &verilog,
        board: &board,
        clock_mhz,
        // nextpnr takes a signed 32-bit seed.
        seed: (options.seed.unwrap_or(1) % (1 << 31)) as u32,
        folder: &args.out,
    };

    let progress = Progress::start()?;
    let outcome = if args.synthesis_only {
        progress.show(Step::Synthesis);
        build.synthesise().map(|size| (serde_json::to_string_pretty(&size), size.to_string()))
    } else {
        build.run(|step| progress.show(step)).map(|report| {
            let text = format!("{report}\nBitstream   {}", args.out.join(BITSTREAM).display());
            (serde_json::to_string_pretty(&report), text)
        })
    };
    progress.clock.finish_and_clear();

    match outcome {
        Ok((json, text)) => writeln!(stdout(), "{}", if options.json { json? } else { text })?,
        Err(Error::Check(fault)) => {
            eprintln!("failed: {}", Printable(fault));
            return Ok(ExitCode::FAILURE);
        }
        Err(error) => return Err(error.into()),
    }
    Ok(ExitCode::SUCCESS)
}

/// A line for each step and, on a terminal, a running clock below them.
struct Progress {
    clock: ProgressBar,
    start: Instant,
}

impl Progress {
    fn start() -> Result<Progress> {
        let style = ProgressStyle::with_template("{spinner} {elapsed_precise}")?;
        let clock = ProgressBar::new_spinner().with_style(style);
        clock.enable_steady_tick(Duration::from_millis(250));
        Ok(Progress { clock, start: Instant::now() })
    }

    fn show(&self, step: Step) {
        let seconds = self.start.elapsed().as_secs();
        self.clock.suspend(|| eprintln!("{:3}:{:02}  {step}", seconds / 60, seconds % 60));
    }
}
