//! The logs of programs: a turn a line, as in `Black: JJ@@`, among lines of chatter.

use super::error::Flaw;
use super::guess;
use super::replay::{self, Entry, MAX_ENTRIES};
use super::text::{next_bracketed_game, take_line};
use super::words::{is_all_points, numbered, words};
use crate::connect6::Turn;
use crate::hex::Size;
use crate::record::AnyRecord;
use crate::{Colour, Game};

const SIDES: [(&str, Colour); 6] = [
    ("black", Colour::Dark),
    ("white", Colour::Light),
    ("dark:", Colour::Dark),
    ("light:", Colour::Light),
    ("b:", Colour::Dark),
    ("w:", Colour::Light),
];

/// The stones of a line that names a side and its turn.
fn entries(line: &str) -> Option<Vec<Entry<'_>>> {
    let line = line.trim_start();
    let first = line.split_whitespace().next()?;
    let line = line[first.len() - numbered(first).1.len()..].trim_start();
    let (turn, colour) = SIDES.into_iter().find_map(|(label, colour)| {
        let (start, rest) = line.split_at_checked(label.len())?;
        start
            .eq_ignore_ascii_case(label)
            .then_some((rest.trim_start_matches([' ', ':', '：']), colour))
    })?;
    // `Black: Anna` is a name and `white wins` a remark, though their letters are all on the board.
    let is_turn = |word: &&str| {
        let in_capitals = word.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'@');
        let in_small = !word.contains(char::is_uppercase) && replay::connect6_turn(word).is_ok();
        is_all_points(word)
            || Entry { colour: None, text: word }.is_swap()
            || matches!(word.len(), 2 | 4) && (in_capitals || in_small && line.contains(':'))
    };
    let stones = words(turn).take(2).take_while(is_turn);
    let entries: Vec<_> = stones.map(|text| Entry { colour: Some(colour), text }).collect();
    (!entries.is_empty()).then_some(entries)
}

pub(super) fn starts_game(line: &str) -> bool {
    entries(line).is_some()
}

/// Reads the game at the start of `rest`, and moves `rest` to the next.
pub(super) fn read(rest: &mut &str, hex: Option<Size>) -> Result<AnyRecord, Flaw> {
    let mut game = Vec::new();
    while !rest.is_empty() {
        let mut after = *rest;
        let line = take_line(&mut after);
        let turn = entries(line).unwrap_or_default();
        if !game.is_empty() && (opens_another(&game, &turn) || next_bracketed_game(line).is_some())
        {
            break;
        }
        if game.len() < MAX_ENTRIES {
            game.extend(turn);
        }
        *rest = after;
    }
    match hex {
        Some(size) => replay::hex(size, &game).map(AnyRecord::Hex),
        None => guess::replay(&game, false),
    }
}

/// Dark lays a stone that is marked as alone only to open a game, or to win one.
fn opens_another(game: &[Entry], turn: &[Entry]) -> bool {
    let &[Entry { colour: Some(Colour::Dark), text }] = turn else { return false };
    let alone = match replay::connect6_turn(text) {
        Ok(Turn::Two(first, second)) => first == second,
        Ok(Turn::One(_)) if text.ends_with('@') => true,
        Ok(Turn::One(_)) => {
            return replay::connect6(game).is_ok_and(|record| record.result.is_some());
        }
        Err(_) => false,
    };
    alone
        && !replay::connect6(&[game, turn].concat())
            .is_ok_and(|record| record.game.outcome().is_some())
}
