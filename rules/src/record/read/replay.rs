//! Plays a record's stones through the rules, whatever form they came in.

use super::error::{Flaw, quoted};
use crate::connect6::{self, Point};
use crate::record::{Ending, Record};
use crate::{Colour, Game, IllegalTurn, Outcome, hex};

/// One entry of a record: a stone, a turn or a word such as `resign`, and whose it is if stated.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub colour: Option<Colour>,
    pub text: &'a str,
}

/// No legal game has this many entries, so a reader need keep no more for it to be refused.
pub(super) const MAX_ENTRIES: usize = 400;

impl Entry<'_> {
    fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    fn ending(&self) -> Option<Ending> {
        let endings = [("resign", Ending::Resignation), ("forfeit", Ending::Forfeit)];
        endings.into_iter().find_map(|(word, ending)| self.is(word).then_some(ending))
    }

    pub fn is_swap(&self) -> bool {
        self.is("swap") || self.is("swap-pieces") || self.is("swap-sides")
    }
}

impl<G: Game> Record<G> {
    /// Takes a header's word for the result, unless the game itself has shown one.
    pub(super) fn state_result(&mut self, result: Option<Outcome>, ending: Option<Ending>) {
        if self.result.is_none() {
            (self.result, self.ending) = (result, ending);
        }
    }

    fn check_turn(&self, entry: Entry) -> Result<(), String> {
        let to_move = self.game.to_move();
        match entry.colour {
            _ if self.result.is_some() => {
                Err(format!("{} comes after the end of the game", quoted(entry.text)))
            }
            Some(colour) if colour != to_move => {
                Err(format!("{colour} plays {}, but it is {to_move}'s turn", quoted(entry.text)))
            }
            _ => Ok(()),
        }
    }
}

fn replay<G: Game>(
    start: G,
    entries: &[Entry],
    mut play: impl FnMut(&mut Record<G>, Entry) -> Result<(), String>,
) -> Result<Record<G>, Flaw> {
    let mut record = Record::new(start);
    for &entry in entries {
        if let Some(ending) = entry.ending() {
            let loser = entry.colour.unwrap_or(record.game.to_move());
            record.state_result(Some(Outcome::Win(loser.other())), Some(ending));
        } else {
            let turn = Some(record.game.turns().len() + 1);
            play(&mut record, entry).map_err(|reason| Flaw { turn, reason })?;
            record.state_result(record.game.outcome(), None);
        }
    }
    Ok(record)
}

/// Entries hold a stone or a whole turn.
pub(super) fn connect6(entries: &[Entry]) -> Result<Record<connect6::Position>, Flaw> {
    use connect6::Turn::{One, Two};
    // A turn whose first stone wins may still show its second.
    let mut spare_stone = None;
    replay(connect6::Position::default(), entries, |record, entry| {
        let laid = connect6_turn(entry.text)?;
        let colour = record.game.to_move();
        if let (Some(winner), One(_)) = (spare_stone.take(), laid)
            && entry.colour.is_none_or(|colour| colour == winner)
        {
            return Ok(());
        }
        record.check_turn(entry)?;
        let turn = match (record.half_turn.take(), laid) {
            (None, turn) => turn,
            (Some(half), One(second)) => Two(half.first(), second),
            (Some(half), Two(..)) => return Err(format!("{half} needs a second stone")),
        };
        match (record.game.play(turn), turn) {
            (Ok(()), One(_)) if record.game.outcome().is_some() => spare_stone = Some(colour),
            (Ok(()), _) => {}
            (Err(IllegalTurn::StoneCount { .. }), One(_)) => record.half_turn = Some(turn),
            (Err(why @ IllegalTurn::StoneCount { .. }), _) => return Err(format!("{turn}: {why}")),
            (Err(why), _) => return Err(why.to_string()),
        }
        Ok(())
    })
}

/// `i9k9`, or in letters alone `II` or `IIKI`.
fn connect6_turn(text: &str) -> Result<connect6::Turn, String> {
    let in_letters = match *text.as_bytes() {
        [a, b] => lettered_point(a, b).map(connect6::Turn::One),
        [a, b, c, d] => {
            lettered_point(a, b).zip(lettered_point(c, d)).map(|(p, q)| connect6::Turn::Two(p, q))
        }
        _ => None,
    };
    in_letters.map_or_else(|| text.parse().map_err(|why| format!("{why}")), Ok)
}

fn lettered_point(column: u8, row: u8) -> Option<Point> {
    let index = |letter: u8| letter.to_ascii_lowercase().checked_sub(b'a').map(usize::from);
    Point::new(index(row)?, index(column)?)
}

pub(super) fn hex(size: hex::Size, entries: &[Entry]) -> Result<Record<hex::Position>, Flaw> {
    let swaps = entries.iter().any(Entry::is_swap);
    let start = if swaps { hex::Position::with_swap_rule(size) } else { hex::Position::new(size) };
    // Old programs write `swap-pieces` for a swap of sides, so who lays the next stone decides.
    let third = entries.get(2).filter(|entry| entry.ending().is_none());
    let light_goes_on = third.is_some_and(|entry| entry.colour == Some(Colour::Light));
    replay(start, entries, |record, entry| {
        record.check_turn(entry)?;
        let turn = match *entry.text.as_bytes() {
            _ if entry.is("swap-sides") || entry.is_swap() && light_goes_on => hex::Turn::SwapSides,
            _ if entry.is_swap() => hex::Turn::SwapPieces,
            [column, row] if let Some(point) = lettered_point(column, row) => {
                point.to_string().parse().map_err(|why| format!("{why}"))?
            }
            _ => entry.text.parse().map_err(|why| format!("{why}"))?,
        };
        record.game.play(turn).map_err(|why| why.to_string())
    })
}
