//! A whole game under the twin's eye, and the turn that lost it.

use serde::Serialize;
use sixfold_rules::record::Record;
use sixfold_rules::{Colour, Game, Outcome};

use crate::{Finding, Study};

/// A position of a game, with the turn that was played from it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(bound = "T: ToString")]
pub struct Step<T> {
    /// From 1.
    pub number: usize,
    pub colour: Colour,
    /// `None` where the record stops short of the game's end.
    pub played: Option<String>,
    pub engine: Finding<T>,
}

/// Searches each position of the game in turn, as the steps are asked for.
pub fn steps<G: Study>(record: &Record<G>, budget: u32) -> impl Iterator<Item = Step<G::Turn>> {
    let mut game = record.game.clone();
    while game.take_back().is_some() {}
    let turns = record.game.turns().iter().copied().map(Some).chain([None]);
    (1..).zip(turns).map_while(move |(number, turn)| {
        let played = turn.or(record.half_turn).map(|turn| turn.to_string());
        let step = Step { number, colour: game.to_move(), played, engine: game.search(budget)? };
        turn.map_or(Ok(()), |turn| game.play(turn)).ok().map(|()| step)
    })
}

/// The turn after which one side was provably lost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Lost {
    pub loser: Colour,
    /// The loser's turn after which the winner had a proven win at each of its own.
    pub after_turn: usize,
    /// An earlier such turn, whose proof the winner's play did not keep.
    pub first_after_turn: Option<usize>,
}

impl Lost {
    /// `None` if the record ends with no proof against its loser. An unfinished game's loser is
    /// whoever is proven lost where it stops.
    pub fn find<G: Game>(record: &Record<G>, steps: &[Step<G::Turn>]) -> Option<Lost> {
        let proven = |step: &Step<G::Turn>| step.engine.proof.map(|proof| proof.winner);
        let winner = match record.result {
            Some(Outcome::Win(winner)) => winner,
            Some(Outcome::Draw) => return None,
            None => proven(steps.last()?)?,
        };
        // A position that is lost whatever is played proves the next one too. And a turn after
        // which the loser is proven lost proves the position that it was played from.
        let won = |index: &usize| {
            let around = &steps[index.saturating_sub(1)..steps.len().min(index + 2)];
            around.iter().any(|step| proven(step) == Some(winner))
        };
        let winners_turns = (1..steps.len()).filter(|&index| steps[index].colour == winner);
        let after_turn = winners_turns.clone().rev().take_while(won).last()?;
        let first_after_turn =
            winners_turns.into_iter().find(won).filter(|&turn| turn < after_turn);
        Some(Lost { loser: winner.other(), after_turn, first_after_turn })
    }
}

#[cfg(test)]
mod tests {
    use sixfold_rules::connect6::{Point, Position, Turn};

    use super::*;
    use crate::Proven;

    /// A letter a position: who has a proven win there, if anyone.
    fn lost(result: Option<Outcome>, proofs: &str) -> Option<(Colour, usize, Option<usize>)> {
        let step = |(index, letter): (usize, char)| {
            let winner = "DL".find(letter).map(|side| Colour::BOTH[side]);
            let proof = winner.map(|winner| Proven { winner, within: 1 });
            let engine = Finding { turn: Turn::One(Point::CENTRE), value: 0, proof, line: vec![] };
            Step { number: index + 1, colour: Colour::BOTH[index % 2], played: None, engine }
        };
        let steps: Vec<_> = proofs.chars().enumerate().map(step).collect();
        let mut record = Record::new(Position::default());
        record.result = result;
        Lost::find(&record, &steps).map(|lost| (lost.loser, lost.after_turn, lost.first_after_turn))
    }

    #[test]
    fn the_losing_turn_begins_the_last_unbroken_run_of_proofs() {
        let dark_won = Some(Outcome::Win(Colour::Dark));
        assert_eq!(lost(dark_won, "....D.D"), Some((Colour::Light, 4, None)));
        assert_eq!(lost(dark_won, "...D"), Some((Colour::Light, 2, None)));
        assert_eq!(lost(dark_won, "..D...D.D"), Some((Colour::Light, 6, Some(2))));
        assert_eq!(lost(dark_won, "..D...."), None);
        assert_eq!(lost(None, "...L.L"), Some((Colour::Dark, 3, None)));
        assert_eq!(lost(Some(Outcome::Draw), "..D"), None);
    }
}
