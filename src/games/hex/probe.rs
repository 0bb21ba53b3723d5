//! The probe of a Hex board, or of a contest entry.

use anyhow::Result;
use sixfold_hdl::hex::Design;
use sixfold_hdl::{Gateware, ProfileName};
use sixfold_referee::contest::{Ending, Entrant, Judge, Seating};
use sixfold_referee::hex::{EntryError, Random};
use sixfold_referee::probe::{self, Check, Comparison, Verdict};
use sixfold_rules::wire::Identity;
use sixfold_rules::{Colour, hex};

use crate::players::{self, Kind, Spec};
use crate::probing::Subject;
use crate::weights_file;

/// An empty board of the size that a design says it plays, or else of the usual size.
pub fn board_of(identity: Option<Identity>) -> hex::Position {
    hex::Position::new(
        identity.and_then(|it| hex::Size::new(it.size.into()).ok()).unwrap_or_default(),
    )
}

pub fn run(subject: &Subject, report: &mut dyn FnMut(Check)) -> Result<()> {
    if subject.player.kind() == Kind::C {
        return check_entry(&subject.player, report);
    }
    let weights = weights_file::read(subject.weights.as_deref())?;
    let (board, limit) = subject.connect::<hex::Position>()?;
    let start = board_of(board.identity());
    let design = Design { weights, ..Design::new(start.size()) };
    let link_of = |name: ProfileName| Design { profile: name.into(), ..design.clone() }.link();
    let twin_of = &|identity, budget| subject.twin(&start, identity, link_of, budget);
    let positions = &subject.positions(&start, "random")?;
    Ok(probe::framed(board, &start, limit, Comparison { positions, twin_of }, report)?)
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
