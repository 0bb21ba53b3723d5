//! A whole game under the twin's eye: the turn that lost it, and the wins that were missed.
//!
//! It follows players, who may exchange colours in Hex. Here a *player* is the colour that they
//! have at the game's end.

use serde::Serialize;
use sixfold_rules::record::Record;
use sixfold_rules::{Colour, Game, Outcome};

use crate::study::{UNPROVEN, for_dark};
use crate::{Analyst, Finding, Study};

/// A turn that costs less than this is within the noise of the values.
const LEAST_COST: i16 = 200;

/// A position of a game, with the turn that was played from it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(bound = "T: ToString")]
pub struct Step<T> {
    /// From 1.
    pub number: usize,
    /// The side to move.
    pub colour: Colour,
    /// The colour that the side to move has at the end of the game.
    #[serde(skip)]
    player: Colour,
    /// `None` where the record stops short of the game's end.
    pub played: Option<String>,
    /// What the twin makes of the position.
    pub engine: Finding<T>,
}

impl<T> Step<T> {
    /// The player who has `colour` here, or the colour that a player has here.
    fn exchanged(&self, colour: Colour) -> Colour {
        if self.player == self.colour { colour } else { colour.other() }
    }

    fn proven_winner(&self) -> Option<Colour> {
        self.engine.proof.map(|proof| self.exchanged(proof.winner))
    }

    fn value_for(&self, player: Colour) -> i16 {
        for_dark(self.engine.value, self.exchanged(player))
    }

    /// Whether the twin finds no way out for the side to move.
    fn is_hopeless(&self) -> bool {
        self.value_for(self.player) <= -UNPROVEN
    }
}

/// Searches each position of the game in turn, as the steps are asked for.
pub fn steps<G: Study>(
    analyst: &Analyst<G>,
    record: &Record<G>,
    budget: u32,
) -> impl Iterator<Item = Step<G::Turn>> {
    let mut game = record.game.clone();
    while game.take_back().is_some() {}
    let turns = record.game.turns().iter().copied().map(Some).chain([None]);
    let mut was_won = false;
    (1..).zip(turns).map_while(move |(number, turn)| {
        let played = turn.or(record.half_turn).map(|turn| turn.to_string());
        let (colour, mut engine) = (game.to_move(), analyst.best(&game, budget)?);
        // A loss is far harder to prove than a win, so a win counts as kept if the best defence fails.
        if was_won && engine.proof.is_none() && loses(analyst, &game, engine.turn, budget) {
            (engine.value, engine.presumed) = (for_dark(-UNPROVEN, colour), Some(colour.other()));
        }
        was_won = engine.proof.is_some_and(|proof| proof.winner == colour);
        let will_swap = game.sides_swapped() != record.game.sides_swapped();
        let player = if will_swap { colour.other() } else { colour };
        let step = Step { number, colour, player, played, engine };
        turn.map_or(Ok(()), |turn| game.play(turn)).ok().map(|()| step)
    })
}

/// Whether the other side has a proven win after `turn`.
fn loses<G: Study>(analyst: &Analyst<G>, game: &G, turn: G::Turn, budget: u32) -> bool {
    let mut after = game.clone();
    let reply = after.play(turn).ok().and_then(|()| analyst.best(&after, budget));
    reply.and_then(|reply| reply.proof).is_some_and(|proof| proof.winner != game.to_move())
}

/// The turn after which one side was provably lost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Lost {
    /// The player who played it, by their colour at the end of the game.
    pub(crate) loser: Colour,
    /// The loser's turn after which the winner had a proven win, and never let it go.
    pub after_turn: usize,
    /// An earlier such turn, whose proof the winner's play did not keep.
    pub(crate) first_after_turn: Option<usize>,
}

impl Lost {
    /// `None` if the record ends with no proof against its loser, or was lost before its first
    /// turn. An unfinished game's loser is whoever is proven lost where it stops.
    pub(crate) fn find<G: Game>(record: &Record<G>, steps: &[Step<G::Turn>]) -> Option<Lost> {
        let winner = winner(record, steps)?;
        // A position that is lost whatever is played proves the next one too. And a turn after
        // which the loser is proven lost proves the position that it was played from.
        let won = |index: &usize| {
            let around = &steps[index.saturating_sub(1)..steps.len().min(index + 2)];
            around.iter().any(|step| step.proven_winner() == Some(winner))
        };
        // A record that stops after a win was let go has nothing later to name.
        let kept = |index: &usize| won(index) && steps.get(index + 1).is_none_or(Step::is_hopeless);
        let winners_turns = (0..steps.len()).filter(|&index| steps[index].player == winner);
        let after_turn = winners_turns.clone().rev().take_while(kept).last()?;
        let first_after_turn =
            winners_turns.into_iter().find(won).filter(|turn| (1..after_turn).contains(turn));
        let was_lost_already = steps[after_turn.checked_sub(1)?].proven_winner() == Some(winner);
        (!was_lost_already).then_some(Lost { loser: winner.other(), after_turn, first_after_turn })
    }
}

fn winner<G: Game>(record: &Record<G>, steps: &[Step<G::Turn>]) -> Option<Colour> {
    match record.result {
        Some(Outcome::Win(winner)) => Some(winner),
        Some(Outcome::Draw) => None,
        None => steps.last()?.proven_winner(),
    }
}

/// What the steps of a game come to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Review {
    /// The turn that provably lost the game.
    pub lost: Option<Lost>,
    /// The turns at which a side had a proven win, and after which the other had a defence.
    pub missed: Vec<usize>,
    /// The loser's turn that gave away most value, if that came before any proof.
    pub costliest: Option<usize>,
}

impl Review {
    /// The review of a record, from all its [`steps`].
    pub fn of<G: Game>(record: &Record<G>, steps: &[Step<G::Turn>]) -> Review {
        let turns = || steps.iter().zip(steps.iter().skip(1));
        let is_missed = |(before, after): &(&Step<_>, &Step<_>)| {
            before.proven_winner() == Some(before.player) && !after.is_hopeless()
        };
        let missed = turns().filter(is_missed).map(|(step, _)| step.number).collect();
        let lost = Lost::find(record, steps);
        let loser = winner(record, steps).map(Colour::other);
        let cost = |(before, after): &(&Step<_>, &Step<_>)| {
            before.value_for(before.player) - after.value_for(before.player)
        };
        let costliest = (turns()
            .filter(|turn| Some(turn.0.player) == loser && cost(turn) >= LEAST_COST))
        .max_by_key(cost)
        .filter(|(_, after)| after.engine.proof.is_none())
        .map(|(step, _)| step.number);
        Review { lost, missed, costliest }
    }

    /// Each finding as a sentence, with the number of the turn that it is about.
    pub fn remarks<T: ToString>(&self, steps: &[Step<T>]) -> Vec<(usize, String)> {
        let has_exchange = steps.iter().any(|step| step.player != step.colour);
        let name = |player: Colour| match player {
            _ if !has_exchange => player.to_string(),
            Colour::Light => "the first player".to_owned(),
            Colour::Dark => "the second player".to_owned(),
        };
        let about = |number: usize| {
            let Step { player, played, engine, .. } = steps.get(number.checked_sub(1)?)?;
            Some((name(*player), played.as_deref()?, engine.turn.to_string(), engine.proof))
        };
        let lost = self.lost.iter().filter_map(|&Lost { after_turn: number, .. }| {
            let (side, played, ..) = about(number)?;
            Some((number, format!("{side} was provably lost after turn {number}, {played}.")))
        });
        let missed = self.missed.iter().filter_map(|&number| {
            let (side, played, better, proof) = about(number)?;
            let within = proof?.within;
            let win = format!("{better} wins in {within}");
            Some((number, format!("{side} missed a win at turn {number}, {played}: {win}.")))
        });
        let costliest = self.costliest.iter().filter_map(|&number| {
            let (side, played, better, _) = about(number)?;
            let are_swaps = better.starts_with("swap") && played.starts_with("swap");
            let choice = if better == played || are_swaps {
                String::new()
            } else {
                format!("; the twin prefers {better}")
            };
            Some((number, format!("{side}'s value fell most at turn {number}, {played}{choice}.")))
        });
        lost.chain(missed).chain(costliest).collect()
    }
}

#[cfg(test)]
mod tests {
    use sixfold_rules::connect6::{Point, Position, Turn};

    use super::*;
    use crate::Proven;

    const DARK_WON: Option<Outcome> = Some(Outcome::Win(Colour::Dark));

    /// A letter a position: who has a proven win there, or in small letters a presumed one.
    fn review(result: Option<Outcome>, proofs: &str) -> Review {
        let step = |(index, letter): (usize, char)| {
            let winner = "DL".find(letter).map(|side| Colour::BOTH[side]);
            let proof = winner.map(|winner| Proven { winner, within: 1 });
            let value =
                "DLdl+".find(letter).map_or(0, |place| [1000, -1000, 999, -999, 600][place]);
            let (turn, colour) = (Turn::One(Point::CENTRE), Colour::BOTH[index % 2]);
            let engine = Finding {
                turn,
                value,
                proof,
                presumed: None,
                visits: 0,
                prior: None,
                line: vec![],
            };
            Step { number: index + 1, colour, player: colour, played: None, engine }
        };
        let steps: Vec<_> = proofs.chars().enumerate().map(step).collect();
        let mut record = Record::new(Position::default());
        record.result = result;
        Review::of(&record, &steps)
    }

    fn lost(result: Option<Outcome>, proofs: &str) -> Option<(Colour, usize, Option<usize>)> {
        review(result, proofs).lost.map(|lost| (lost.loser, lost.after_turn, lost.first_after_turn))
    }

    #[test]
    fn the_losing_turn_begins_the_last_unbroken_run_of_proofs() {
        assert_eq!(lost(DARK_WON, "....DdD"), Some((Colour::Light, 4, None)));
        assert_eq!(lost(DARK_WON, "....D.D"), Some((Colour::Light, 6, Some(4))));
        assert_eq!(lost(DARK_WON, "...D"), Some((Colour::Light, 2, None)));
        assert_eq!(lost(DARK_WON, "..D...DDD"), Some((Colour::Light, 6, Some(2))));
        assert_eq!(lost(DARK_WON, "..D...."), None);
        assert_eq!(lost(None, "...LlL"), Some((Colour::Dark, 3, None)));
        assert_eq!(lost(Some(Outcome::Draw), "..D"), None);
    }

    #[test]
    fn no_turn_loses_a_puzzle_that_is_lost_from_its_start() {
        assert_eq!(lost(None, "DdD"), None);
        assert_eq!(lost(None, "LLL"), None);
    }

    #[test]
    fn a_win_is_missed_if_the_other_side_then_has_a_defence() {
        assert_eq!(review(DARK_WON, "..D..LDdD").missed, [3, 6]);
    }

    #[test]
    fn without_a_proof_the_losers_costliest_turn_is_named() {
        assert_eq!(review(DARK_WON, "....+++").costliest, Some(4));
        assert_eq!(review(DARK_WON, "....DDD").costliest, None);
        assert_eq!(review(DARK_WON, ".......").costliest, None);
    }
}
