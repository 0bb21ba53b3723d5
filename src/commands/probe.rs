use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use sixfold_hdl::connect6::{Profile, Weights, weighted_link_config};
use sixfold_referee::contest::{Ending, Entrant, Judge, Seating};
use sixfold_referee::hex::{EntryError, Random};
use sixfold_referee::link::Connection;
use sixfold_referee::probe::{self, Check, Comparison, Verdict};
use sixfold_rules::wire::Identity;
use sixfold_rules::{Colour, Game, Seat, connect6, hex};

use crate::options::{GameName, Options};
use crate::players::under_test::{UnderTest, hex_board};
use crate::players::{self, Kind, Limit, Playable, Spec};
use crate::printable::Printable;
use crate::weights_file;

/// Check that a board follows the protocol and the rules
///
/// Runs named checks against any board, and shows the bytes of each failure. A sixfold design is
/// also compared with the twin, and a Hex entry is held to its contest's rules. Exits with 1 if
/// any check fails.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold probe serial:/dev/ttyUSB1
  sixfold probe serial:/dev/ttyUSB0,protocol=plain,opening=2011
  sixfold probe c:team.c --game hex")]
pub struct Args {
    /// The board: serial:PORT, verilog:FILE, rtl, netlist or twin; or a Hex entry, c:FILE
    player: Spec,
    /// The profile of a sixfold design [default: the one that the board names]
    #[arg(long, value_name = "NAME")]
    profile: Option<Profile>,
    /// The weights that a sixfold design was built with [default: the player's own, or the
    /// built-in ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

/// Positions on which a board is compared with the twin.
const POSITIONS: usize = 6;

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    let mut checks = Vec::new();
    let mut shown = Ok(());
    let mut report = |check: Check| {
        if !options.json && shown.is_ok() {
            shown = show(&check);
        }
        checks.push(check);
    };
    let file = args.weights.or_else(|| args.player.peek("weights").map(PathBuf::from));
    match options.game {
        GameName::Connect6 => {
            let weights = weights_file::read(file.as_deref())?;
            let (board, limit) = connect::<connect6::Position>(&args.player, options)?;
            let profile = args.profile.or_else(|| profile_of(board.identity()?, &weights));
            let twin = twin_spec(profile.unwrap_or_default(), file.as_deref());
            let mut twin = Twin::of(&board, &Default::default(), [&twin, "house"], options)?;
            probe::connect6(board, limit, twin.as_mut().map(Twin::comparison), &mut report)?;
        }
        GameName::Hex if args.player.kind() == Kind::C => check_entry(&args.player, &mut report)?,
        GameName::Hex => {
            let weights = weights_file::read(file.as_deref())?;
            let (board, limit) = connect::<hex::Position>(&args.player, options)?;
            let start = hex_board(board.identity());
            let full = sixfold_hdl::hex::weighted_link_config(start.size(), &weights).design_hash;
            let is_full =
                file.is_some() || board.identity().is_some_and(|it| it.design_hash == full);
            let profile =
                args.profile.unwrap_or(if is_full { Profile::FULL } else { Profile::SMALL });
            let twin = twin_spec(profile, file.as_deref());
            let mut twin = Twin::of(&board, &start, [&twin, "random"], options)?;
            probe::framed(board, &start, limit, twin.as_mut().map(Twin::comparison), &mut report)?;
        }
    }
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

fn twin_spec(profile: Profile, weights: Option<&Path>) -> String {
    let option = |file: &Path| format!(",weights={}", file.to_string_lossy().replace(',', "\\,"));
    format!("twin,profile={profile}{}", weights.map(option).unwrap_or_default())
}

/// The board, and the time that it has for a turn.
fn connect<G: Playable>(spec: &Spec, options: &Options) -> Result<(Connection, Option<Duration>)> {
    let board = UnderTest::open(spec, options.game, G::LIMIT)?.with_context(|| {
        format!("{spec} has no serial line to probe; name a board, such as serial:PORT or rtl")
    })?;
    eprintln!("Probing {} on {}: {}\n", board.name, board.port, board.body);
    Ok((Connection::open(board.line, board.settings)?, board.limit))
}

/// A board's twin, and the positions to compare them on.
struct Twin<G: Game> {
    seat: Seat<G>,
    positions: Vec<G>,
}

impl<G: Playable> Twin<G> {
    /// `None` unless the board is ours. The positions come from a game of the player `sparring`
    /// against itself.
    fn of(
        board: &Connection,
        start: &G,
        [twin, sparring]: [&str; 2],
        options: &Options,
    ) -> Result<Option<Self>> {
        let Some(budget) = board.budget() else { return Ok(None) };
        let seat = |spec: &str| -> Result<Seat<G>> {
            Ok(players::entrant(&spec.parse()?, start, Some(Limit(None)))?.seat()?)
        };
        let seats = [&mut seat(sparring)?, &mut seat(sparring)?];
        let played = Judge::default().play(seats, start, options.seed.unwrap_or(0), &mut |_| {});
        let twin = format!("{twin},scans={budget}");
        Ok(Some(Twin { seat: seat(&twin)?, positions: spread_over(played.game) }))
    }

    fn comparison(&mut self) -> Comparison<'_, G> {
        Comparison { twin: self.seat.player.as_mut(), positions: &self.positions }
    }
}

/// `None`, with a warning, for a board that was built from another version or other weights.
fn profile_of(identity: Identity, weights: &Weights) -> Option<Profile> {
    let hash = identity.design_hash;
    let has_hash = |&profile: &Profile| weighted_link_config(profile, weights).design_hash == hash;
    let profile = Profile::ALL.into_iter().find(has_hash);
    if profile.is_none() {
        log::warn!(
            "design {hash:08x} is of another version or other weights, so its twin may differ; \
             --weights names its weights"
        );
    }
    profile
}

/// Holds a Hex entry to its contest's rules, and has it play a game in each colour.
fn check_entry(spec: &Spec, report: &mut dyn FnMut(Check)) -> Result<()> {
    let mut note =
        |name, verdict, detail| report(Check { name, verdict, detail, bytes: Vec::new() });
    let start = hex::Position::new(hex::Size::CONTEST);
    let entry = match players::entrant(spec, &start, None) {
        Ok(entry) => entry,
        Err(error) => match error.downcast_ref() {
            Some(flaw @ (EntryError::BreaksRules { .. } | EntryError::DoesNotCompile { .. })) => {
                note("contest-rules", Verdict::Failed, flaw.to_string());
                return Ok(());
            }
            _ => return Err(error),
        },
    };
    let detail = format!("{} compiles and keeps the contest's rules", entry.name);
    note("contest-rules", Verdict::Passed, detail);

    let (mut entry, mut random) =
        (entry.seat()?, Entrant::software("random", Random::default).seat()?);
    let games = [("plays-blue", Colour::Dark), ("plays-green", Colour::Light)];
    for ((name, colour), seating) in games.into_iter().zip(Seating::BOTH) {
        let seats = seating.by_colour([&mut entry, &mut random]);
        match Judge::default().play(seats, &start, 0, &mut |_| {}).ending {
            Ending::Forfeit { winner, reason } if winner != colour => {
                note(name, Verdict::Failed, reason)
            }
            _ => note(name, Verdict::Passed, "a whole game of legal moves".to_owned()),
        }
    }
    Ok(())
}

/// Positions from all through a finished game. An odd step gives both colours their turn.
fn spread_over<G: Playable>(mut game: G) -> Vec<G> {
    let step = (game.turns().len() / POSITIONS).saturating_sub(1) | 1;
    let earlier = std::iter::from_fn(|| game.take_back().map(|_| game.clone()));
    earlier.step_by(step).take(POSITIONS).collect()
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
