//! Move lists: `j10 i9k9`, or `J10, I9, K9`, perhaps after the winner and a word that classes it.
//!
//! A list names neither its game nor where it ends. Where either is a guess, the record says so.

use super::error::Flaw;
use super::guess;
use super::replay::{self, Entry, MAX_ENTRIES};
use super::text::take_line;
use super::words::{first_point, is_all_points, numbered, points, words};
use crate::hex::Size;
use crate::record::{AnyRecord, Record};
use crate::{Colour, Game, Outcome};

/// What is known of a file's move lists from outside it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lists {
    pub hex: Option<Size>,
    /// They are openings of a known game, so a stone alone on its line is a whole one.
    pub are_openings: bool,
}

fn result(word: &str) -> Option<Outcome> {
    let results = [
        ("dark", Outcome::Win(Colour::Dark)),
        ("light", Outcome::Win(Colour::Light)),
        ("draw", Outcome::Draw),
    ];
    results.into_iter().find_map(|(name, result)| word.eq_ignore_ascii_case(name).then_some(result))
}

/// A line's words, without the numbers of its turns.
fn turns(line: &str) -> impl Iterator<Item = &str> + Clone {
    words(line).map(|word| numbered(word).1).filter(|word| !word.is_empty())
}

/// Empty but for separators and a `#` comment.
pub(super) fn is_blank(line: &str) -> bool {
    words(line).next().is_none()
}

pub(super) fn starts_game(line: &str) -> bool {
    const ENOUGH: usize = 200;
    let mut words = turns(&line[..line.floor_char_boundary(ENOUGH)]);
    match words.next() {
        Some(first) if result(first).is_some() => {
            words.take(2).any(|word| first_point(word).is_some())
        }
        Some(first) => {
            first_point(first).is_some_and(|point| point.len() <= 3)
                && (first.len() <= 3 || points(first).count() > 1)
        }
        None => false,
    }
}

/// Reads the game at the start of `rest`, and moves `rest` past it.
pub(super) fn read(rest: &mut &str, lists: Lists) -> Result<AnyRecord, Flaw> {
    let first = take_line(rest);
    let (more, is_guess) = further_lines(first, rest, lists);
    let mut words = [first].into_iter().chain(more.iter().copied()).flat_map(turns).peekable();
    let stated = words.next_if(|word| result(word).is_some()).and_then(result);
    let class = words.next_if(|word| stated.is_some() && word.chars().all(char::is_alphabetic));
    let words: Vec<_> = words.take(MAX_ENTRIES).collect();
    let lines = more.len() + 1;
    let joined = is_guess.then(|| {
        format!("its {lines} lines are read as one game; a blank line between them would part them")
    });
    let class = class.unwrap_or_default();
    let mut any = replay(&words, lists)?;
    crate::with_record!(&mut any, record => record.classify(stated, class, joined));
    Ok(any)
}

/// The stones on a line that holds nothing else, with a swap or a resignation counted as one.
fn stone_count(line: &str) -> Option<usize> {
    let count = |text| {
        let entry = Entry { colour: None, text };
        let is_word = entry.is_swap() || entry.ending().is_some();
        if is_word { Some(1) } else { is_all_points(text).then(|| points(text).count()) }
    };
    turns(line).take(MAX_ENTRIES).map(count).sum()
}

/// As [`stone_count`], but a mistyped turn counts too. It is then refused with its game, which
/// would otherwise be read as if it ended there.
fn stones_meant(line: &str) -> Option<usize> {
    stone_count(line).or_else(|| {
        let length: usize = turns(line).map(str::len).sum();
        let has_digit = turns(line).any(|word| word.contains(|c: char| c.is_ascii_digit()));
        let stones = if length <= "j10".len() { 1 } else { 2 };
        let is_short = length <= "j10-k10".len();
        (is_short && has_digit && !turns(line).any(|word| result(word).is_some())).then_some(stones)
    })
}

/// The lines that go on with a game that has a turn a line, and whether that is only a guess.
fn further_lines<'a>(first: &'a str, rest: &mut &'a str, lists: Lists) -> (Vec<&'a str>, bool) {
    let number = |line| words(line).next().and_then(|word| numbered(word).0);
    let Some(opening @ 1..=4) = stone_count(first) else { return (Vec::new(), false) };
    let (mut lines, mut has_pairs) = (Vec::<&str>::new(), false);
    let (mut ahead, mut after_gap) = (*rest, false);
    while !ahead.is_empty() && lines.len() < MAX_ENTRIES {
        let line = take_line(&mut ahead);
        let last = lines.last().copied().unwrap_or(first);
        let goes_on = match (number(last), number(line), stones_meant(line)) {
            (_, None, Some(0)) => {
                after_gap = true;
                continue;
            }
            (Some(last), Some(next), Some(stones @ 1..=4)) => {
                let is_a_turn = lists.hex.is_none() && (has_pairs || stones == 2);
                next > last && (opening > 1 || is_a_turn || !lists.are_openings)
            }
            // Two stones are no game of Connect6, so they can only be a turn.
            (None, None, Some(2)) => {
                opening == 1 && lists.hex.is_none() && (has_pairs || lines.is_empty())
            }
            (None, None, Some(1)) if has_pairs => {
                let opens_another = after_gap || stone_count(take_line(&mut { ahead })) == Some(2);
                !opens_another || wins_with(first, &lines, line)
            }
            (None, None, Some(1)) => opening == 1 && !after_gap && !lists.are_openings,
            _ => false,
        };
        // A stone that is laid already begins another game.
        let repeats = |earlier: &&str| turns(earlier).next().eq(&turns(line).next());
        if !goes_on || repeats(&first) {
            break;
        }
        has_pairs |= stones_meant(line) == Some(2);
        lines.push(line);
        (*rest, after_gap) = (ahead, false);
    }
    let is_guess = !lines.is_empty() && !has_pairs && number(first).is_none();
    (lines, is_guess)
}

/// Whether a lone stone ends the Connect6 game of these lines, and so opens no other.
fn wins_with(first: &str, lines: &[&str], last: &str) -> bool {
    let words = [&[first], lines, &[last]].concat().into_iter().flat_map(turns);
    let entries: Vec<_> = words.map(|text| Entry { colour: None, text }).collect();
    replay::connect6(&entries).is_ok_and(|record| record.result.is_some())
}

fn replay(words: &[&str], lists: Lists) -> Result<AnyRecord, Flaw> {
    let runs_on = |word: &str| is_all_points(word) && points(word).nth(2).is_some();
    let mut entries = Vec::new();
    for &word in words {
        if runs_on(word) || lists.hex.is_some() && is_all_points(word) {
            entries.extend(points(word).take(MAX_ENTRIES).map(|text| Entry { colour: None, text }));
        } else {
            entries.push(Entry { colour: None, text: word });
        }
    }
    match lists.hex {
        Some(size) => replay::hex(size, &entries).map(AnyRecord::Hex),
        None if lists.are_openings => replay::connect6(&entries).map(AnyRecord::Connect6),
        None => guess::replay(&entries, words.iter().any(|word| runs_on(word))),
    }
}

impl<G: Game> Record<G> {
    fn classify(&mut self, result: Option<Outcome>, class: &str, caveat: Option<String>) {
        let caveats = [caveat.filter(|_| self.result.is_none()), self.caveat.take()];
        self.caveat =
            caveats.into_iter().flatten().reduce(|one, other| format!("{one}; and {other}"));
        self.state_result(result, None);
        self.event = class.to_owned();
    }
}
