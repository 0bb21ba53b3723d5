//! The players that stand in for a board: `twin`, `rtl`, `netlist`, `bitstream:DIR`, `rust:DIR` and
//! `verilog:FILE`.

mod foreign;

use std::fmt;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use sixfold_hdl::link::{LinkConfig, switch};
use sixfold_hdl::{Form, Timing};
use sixfold_referee::contest::{Entrant, Fingerprint, Rank};
use sixfold_referee::link::{Protocol, Settings};
use sixfold_rules::wire::plain::Opening;
use sixfold_rules::wire::{BAUD, FramedGame};
use sixfold_sim::board::{
    BoardError, Design, Recording, SimulatedBoard, TwinBoard, TwinPlayer, VerilatedBoard,
    WallCapped,
};
use sixfold_sim::{Simulable, Twin};

use super::serial::{self, IntoPlayer};
use super::{Kind, Limit, Playable, Spec, cuts, fingerprint};
use crate::events::Terms;
use crate::games::Supported;

pub use foreign::DESIGN_OPTIONS;

/// Scans a turn in Verilator, unless more are asked for: a second of the board's time is minutes.
const VERILATOR_SCANS: u32 = 2_000;

/// A line that the link keeps up with at any clock.
const FAST_CLOCKS_A_BIT: u64 = 10;

/// How a design that has a waveform is powered up.
type PowerUp = fn(&Design, Recording) -> Result<VerilatedBoard, BoardError>;

/// A simulated board and how to talk to it. Nothing is built or run yet.
pub struct Simulated {
    pub name: String,
    pub body: Body,
    pub link: Settings,
    /// The length of the twin's searches on the wall clock, at most.
    pub wall: Option<Duration>,
    waveform: Option<Recording>,
}

/// What really plays.
pub enum Body {
    Twin(Box<dyn Simulable>),
    Rtl(Box<dyn Simulable>),
    Netlist(Box<dyn Simulable>),
    Bits(Design),
    Crate(Design),
    Foreign(Design),
}

/// The board that `spec` names, for the commands that want its line. Hex takes `size=`.
pub fn board<G: Supported>(spec: &mut Spec) -> Result<Simulated> {
    let size = if G::HAS_SIZES && spec.kind().is_ours() { spec.option("size")? } else { None };
    Simulated::from_spec(spec, &G::start(&Terms { size, ..Terms::default() })?)
}

/// The entrant that `spec` names, for games on the board of `start`.
pub fn entrant<G: Playable + FramedGame>(
    spec: &mut Spec,
    start: &G,
    into_player: IntoPlayer<G>,
) -> Result<Entrant<G>> {
    let board = Simulated::from_spec(spec, start)?;
    let name = board.name.clone();
    // Somebody's own design may keep anything from game to game, and ours keeps a plain game's seed.
    let has_memory = board.body.is_foreign()
        || matches!(board.body, Body::Crate(_))
        || board.link.protocol == Some(Protocol::Plain);
    let fingerprint = board.body.fingerprint();
    let waveform = board.waveform.as_ref().map(|it| it.path.to_string_lossy().into_owned());
    let mut entrant = match board.body {
        // The twin needs a line only if something on the line is asked about.
        Body::Twin(design) if board.link.protocol.is_none() && board.link.log.is_none() => {
            direct_twin(&name, design, &board.link, board.wall)
        }
        _ => over_line(board, into_player),
    };
    // Two games at once would write over each other's waveform.
    entrant.exclusive = waveform;
    entrant.fresh_each_game = has_memory;
    entrant.fingerprint = fingerprint;
    Ok(entrant)
}

fn over_line<G: Playable>(board: Simulated, into_player: IntoPlayer<G>) -> Entrant<G> {
    let board = Arc::new(board);
    let entrant = |power_up: PowerUp| {
        let opened = board.clone();
        serial::over_line(&board.name, board.link.clone(), into_player, move || {
            let (cuts, note_cut) = cuts::counter();
            Ok((opened.open_by(power_up, note_cut)?, cuts))
        })
    };
    let player = entrant(VerilatedBoard::recording);
    match board.waveform {
        Some(_) => player.with_stand_in(entrant(VerilatedBoard::rehearsing)),
        None => player,
    }
}

fn direct_twin<G: FramedGame>(
    name: &str,
    design: Box<dyn Simulable>,
    link: &Settings,
    wall: Option<Duration>,
) -> Entrant<G> {
    let mut config = design.link();
    config.budget = link.budget.unwrap_or(config.budget);
    let mut entrant = Entrant::new::<anyhow::Error>(name, move || {
        let (cuts, note_cut) = cuts::counter();
        let player = TwinPlayer::new(capped(&*design, wall, note_cut), config);
        let clock = player.clock();
        Ok((cuts::watch(Box::new(player), cuts), clock))
    });
    entrant.rank = Rank::Unranked;
    entrant.margin = link.margin;
    entrant
}

/// Says at once that a turn may not be the board's.
pub fn warn_of_cut() {
    log::warn!(
        "the wall clock cut a search short, so its turn may not be the board's; give wall=none, or \
         fewer scans="
    );
}

impl Simulated {
    fn from_spec<G: Playable>(spec: &mut Spec, start: &G) -> Result<Simulated> {
        let baud = spec.option("baud")?.map(NonZeroU32::get);
        let mut link = Settings {
            budget: spec.option("scans")?.map(NonZeroU32::get),
            baud: baud.unwrap_or(BAUD),
            margin: spec.span("margin")?.unwrap_or_default(),
            ..serial::link_settings(spec)?
        };
        let clock_hz = spec.option("clock")?.map(hertz).transpose()?;
        let ours = |spec: &mut Spec| {
            let mut design: Box<dyn Simulable> = Box::new(profiled(spec, start)?);
            let clock_hz = clock_hz.unwrap_or(Timing::CONTEST.clock_hz);
            *design.timing_mut() = Timing { clock_hz, baud: link.baud, ..Timing::CONTEST };
            anyhow::Ok(design)
        };
        let mut name = spec.kind().to_string();
        let mut body = match spec.kind() {
            Kind::Twin => Body::Twin(ours(spec)?),
            Kind::Rtl => Body::Rtl(ours(spec)?),
            Kind::Netlist => Body::Netlist(ours(spec)?),
            Kind::Bitstream => {
                ensure!(clock_hz.is_none(), "a bitstream's clock is in its bits; leave clock= out");
                let folder = spec.argument("DIR").map(|path| spec.path(path))?;
                name = foreign::name(&folder);
                Body::Bits(Design { baud: link.baud, ..Design::from_bitstream(&folder)? })
            }
            Kind::Rust => {
                let folder = spec.argument("DIR").map(|path| spec.path(path))?;
                name = foreign::name(&folder);
                // On the contest's line, a small engine would spend nearly all its cycles listening.
                let clock_hz = clock_hz.unwrap_or(Design::USUAL_CLOCK_HZ);
                link.baud = baud.unwrap_or((clock_hz / FAST_CLOCKS_A_BIT) as u32);
                Body::Crate(Design::from_crate(&folder, clock_hz, link.baud, Form::Board)?)
            }
            _ => {
                let path = spec.argument("FILE").map(|path| spec.path(path))?;
                name = foreign::name(&path);
                Body::Foreign(foreign::design(path, spec, clock_hz, link.baud)?)
            }
        };
        let mut wall = None;
        match &mut body {
            Body::Twin(gateware) => {
                wall = spec.option("wall")?.and_then(|Limit(time)| time);
                // Only the twin can be asked what a faster board would play.
                let config = gateware.link();
                let budget = config.budget.max(link.budget.unwrap_or(0));
                gateware.timing_mut().budget = Some(budget);
                LinkConfig { budget, ..config }.check()?;
            }
            Body::Rtl(gateware) | Body::Netlist(gateware) => {
                let config = gateware.link();
                config.check()?;
                let (asked, most) = (link.budget.unwrap_or(VERILATOR_SCANS), config.budget);
                if asked > most {
                    log::warn!("scans={asked} is more than the board's budget, so it has {most}");
                }
                link.budget = Some(asked.min(most));
            }
            Body::Bits(design) if design.pins.panel => {
                _ = link.budget.get_or_insert(VERILATOR_SCANS)
            }
            Body::Crate(_) => {}
            Body::Bits(_) | Body::Foreign(_) => {
                // Without the link, a bitstream cannot be asked for less than it was built to do.
                link.budget = link.budget.filter(|_| spec.kind() != Kind::Bitstream);
                link.restarts = *link.protocol.get_or_insert(Protocol::Plain) == Protocol::Plain;
            }
        }
        let waveform = if matches!(body, Body::Twin(_)) { None } else { recording(spec)? };
        Ok(Simulated { name, body, link, wall, waveform })
    }

    /// Makes the budget that was asked for the board's own, for a host that will not ask for it.
    pub fn build_in_budget(&mut self) -> Result<()> {
        match (&mut self.body, self.link.budget) {
            (
                Body::Twin(gateware) | Body::Rtl(gateware) | Body::Netlist(gateware),
                Some(budget),
            ) => {
                gateware.timing_mut().budget = Some(budget);
            }
            (Body::Bits(_), _) => log::warn!(
                "a bitstream has the board's whole budget, which is hours a turn, unless the host asks for less"
            ),
            (_, budget) => ensure!(budget.is_none(), "only a host can give this design a budget"),
        }
        Ok(())
    }

    /// Builds the board if need be, and powers it up with its switches set for the opening.
    /// `on_cut` is called for each search that `wall=` ends.
    pub fn open(&self, on_cut: impl FnMut() + Send + 'static) -> Result<Box<dyn SimulatedBoard>> {
        self.open_by(VerilatedBoard::recording, on_cut)
    }

    fn open_by(
        &self,
        power_up: PowerUp,
        on_cut: impl FnMut() + Send + 'static,
    ) -> Result<Box<dyn SimulatedBoard>> {
        let verilated = |design: &Design| {
            let mut board = match &self.waveform {
                Some(recording) => power_up(design, recording.clone())?,
                None => VerilatedBoard::new(design)?,
            };
            board.set_name(&self.name);
            Ok::<_, BoardError>(Box::new(board))
        };
        let mut board: Box<dyn SimulatedBoard> = match &self.body {
            Body::Twin(gateware) => {
                Box::new(TwinBoard::new(capped(&**gateware, self.wall, on_cut), gateware.link()))
            }
            Body::Rtl(gateware) => verilated(&gateware.rtl()?)?,
            Body::Netlist(gateware) => verilated(&gateware.rtl()?.synthesised()?)?,
            Body::Bits(design) | Body::Crate(design) => verilated(design)?,
            Body::Foreign(design) => verilated(design).map_err(foreign::with_hint)?,
        };
        if self.link.opening == Opening::Fpt2011 {
            board.set_switches(switch::OPENING_2011);
        }
        Ok(board)
    }
}

impl Body {
    /// Whether it is somebody's own design, without sixfold's link.
    pub fn is_foreign(&self) -> bool {
        matches!(self, Body::Bits(design) | Body::Foreign(design) if !design.pins.panel)
    }

    fn fingerprint(&self) -> Fingerprint {
        match self {
            Body::Twin(gateware) | Body::Rtl(gateware) | Body::Netlist(gateware) => {
                fingerprint::of("design", format!("{:08x}", gateware.link().design_hash))
            }
            Body::Bits(design) => fingerprint::of("bits", design.digest()),
            Body::Crate(design) | Body::Foreign(design) => {
                fingerprint::of("sources", design.digest())
            }
        }
    }
}

impl fmt::Display for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Body::Twin(gateware) => write!(f, "the twin of {gateware}, in modelled time"),
            Body::Rtl(gateware) => write!(f, "the Verilog of {gateware}, in Verilator"),
            Body::Netlist(gateware) => write!(f, "Yosys's netlist of {gateware}, in Verilator"),
            Body::Bits(design) => {
                write!(
                    f,
                    "the logic in top.bit, at {} MHz, in Verilator",
                    design.clock_hz as f64 / 1e6
                )
            }
            Body::Crate(_) => write!(f, "the Verilog of a rust-hdl crate, in Verilator"),
            Body::Foreign(design) => write!(f, "the module {}, in Verilator", design.top),
        }
    }
}

/// The design that a player's options `profile` and `weights` name.
pub fn profiled<G: Playable>(spec: &mut Spec, start: &G) -> Result<G::Design> {
    let file = spec.option::<PathBuf>("weights")?.map(|file| spec.path(file));
    start.design(spec.option("profile")?.unwrap_or_default(), file.as_deref())
}

fn recording(spec: &mut Spec) -> Result<Option<Recording>> {
    let path = spec.option::<PathBuf>("waveform")?.map(|file| spec.path(file));
    let megabytes: Option<NonZeroU32> = spec.option("waveform_mb")?;
    // Synthesis leaves no blocks, and only sixfold's link tells where a turn starts.
    let has_link = matches!(spec.kind(), Kind::Rtl | Kind::Rust);
    let has_blocks = has_link || spec.kind() == Kind::Verilog;
    let blocks = if has_blocks { spec.repeated("waveform_block") } else { Vec::new() };
    let turn = if has_link { spec.option("waveform_turn")? } else { None };
    let is_limited = megabytes.is_some() || turn.is_some() || !blocks.is_empty();
    ensure!(path.is_some() || !is_limited, "give waveform=FILE too");
    Ok(path.map(Recording::new).map(|usual| {
        let most_megabytes = megabytes.map_or(usual.most_megabytes, NonZeroU32::get);
        Recording { most_megabytes, blocks, turn, ..usual }
    }))
}

fn capped(
    gateware: &dyn Simulable,
    wall: Option<Duration>,
    on_cut: impl FnMut() + Send + 'static,
) -> Box<dyn Twin> {
    match wall {
        Some(cap) => Box::new(WallCapped { twin: gateware.twin(), cap, on_cut }),
        None => gateware.twin(),
    }
}

fn hertz(megahertz: f64) -> Result<u64> {
    ensure!((0.001..=1000.0).contains(&megahertz), "clock={megahertz}: expected MHz, up to 1000");
    Ok((megahertz * 1e6).round() as u64)
}
