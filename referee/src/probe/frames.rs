//! Checks that need the framed protocol.

use sixfold_rules::wire::FramedGame;
use sixfold_rules::{Answer, Report};

use super::bench::Bench;
use super::{Comparison, Finding, Stop};
use crate::link::Protocol;

pub(super) fn identity(bench: &mut Bench) -> Finding {
    let connection = bench.connection();
    match connection.identity() {
        Some(it) if it.clock_khz == 0 || it.budget == 0 => Err(Stop::Failed(format!(
            "it claims a clock of {} kHz and a budget of {}, and neither can be 0",
            it.clock_khz, it.budget
        ))),
        Some(it) => Ok(format!(
            "design {:08x} at {} MHz, with a budget of {}",
            it.design_hash,
            f64::from(it.clock_khz) / 1000.0,
            it.budget
        )),
        None if connection.settings().protocol == Some(Protocol::Plain) => {
            Err(Stop::Skipped("it is held to the plain protocol".into()))
        }
        None => Err(Stop::Skipped("it answers no frame, so it is not a sixfold design".into())),
    }
}

pub(super) fn equals_twin<G: FramedGame>(
    bench: &mut Bench,
    comparison: Option<Comparison<'_, G>>,
) -> Finding {
    let (Some(budget), Some(Comparison { twin, positions })) =
        (bench.connection().budget(), comparison)
    else {
        return Err(Stop::Skipped("only a sixfold design has a twin".into()));
    };
    for (seed, game) in (1..).zip(positions) {
        let actual = bench.search(game, seed)?;
        let expected = (twin.start(game, game.to_move(), seed))
            .and_then(|()| twin.choose(game, None))
            .map_err(|fault| Stop::Skipped(format!("the twin failed: {fault}")))?;
        let [actual, expected] = [actual, expected].map(describe);
        if actual != expected {
            let turns: Vec<_> = game.turns().iter().map(ToString::to_string).collect();
            return Err(Stop::Failed(format!(
                "after {} the board gave {actual} and the twin {expected}; was the bitstream \
                 built by this version of sixfold, and is the twin of its profile?",
                turns.join(" ")
            )));
        }
    }
    let count = positions.len();
    Ok(format!("the same turn, value, proof and count on {count} positions, at budget {budget}"))
}

/// All that must agree. The twin only models the cycles, so they are left out.
fn describe<T: std::fmt::Display>(Answer { turn, report }: Answer<T>) -> String {
    let Some(Report { value, proof, scans, deadline_fired, .. }) = report else {
        return turn.to_string();
    };
    let proof = proof.map_or(String::new(), |proof| format!(", {proof:?}").to_lowercase());
    let cut = if deadline_fired { ", cut short by the deadline" } else { "" };
    format!("{turn} (value {value}{proof}, {scans} scans{cut})")
}
