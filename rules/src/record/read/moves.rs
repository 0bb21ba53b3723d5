//! Move lists: `j10 i9k9`, or `J10, I9, K9`, perhaps after the winner and a word that classes it.

use super::error::Flaw;
use super::replay::{self, Entry, MAX_ENTRIES};
use crate::connect6::Turn;
use crate::hex::Size;
use crate::record::{AnyRecord, Record};
use crate::{Colour, Game, Outcome};

fn words(line: &str) -> impl Iterator<Item = &str> {
    let line = line.split('#').next().unwrap_or_default();
    line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '，'))
        .filter(|word| !word.is_empty())
}

fn result(word: &str) -> Option<Outcome> {
    let results = [
        ("dark", Outcome::Win(Colour::Dark)),
        ("light", Outcome::Win(Colour::Light)),
        ("draw", Outcome::Draw),
    ];
    results.into_iter().find_map(|(name, result)| word.eq_ignore_ascii_case(name).then_some(result))
}

/// A letter and a number, or two of each, on the board or not.
fn looks_like_turn(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', ..])
}

/// Empty but for separators and a `#` comment.
pub(super) fn is_blank(line: &str) -> bool {
    words(line).next().is_none()
}

pub(super) fn starts_game(line: &str) -> bool {
    const ENOUGH: usize = 200;
    let mut words = words(&line[..line.floor_char_boundary(ENOUGH)]);
    match words.next() {
        Some(first) if result(first).is_some() => words.take(2).any(looks_like_turn),
        Some(first) => first.parse::<Turn>().is_ok() || looks_like_turn(first) && first.len() <= 3,
        None => false,
    }
}

pub(super) fn read(line: &str, hex: Option<Size>) -> Result<AnyRecord, Flaw> {
    let mut words = words(line).peekable();
    let stated = words.next_if(|word| result(word).is_some()).and_then(result);
    let class = words.next_if(|word| stated.is_some() && word.chars().all(char::is_alphabetic));
    let class = class.unwrap_or_default().to_owned();
    let entries: Vec<_> =
        words.take(MAX_ENTRIES).map(|text| Entry { colour: None, text }).collect();
    Ok(match hex {
        None => AnyRecord::Connect6(replay::connect6(&entries)?.classed(stated, class)),
        Some(size) => AnyRecord::Hex(replay::hex(size, &entries)?.classed(stated, class)),
    })
}

impl<G: Game> Record<G> {
    fn classed(mut self, result: Option<Outcome>, class: String) -> Self {
        self.state_result(result, None);
        Record { event: class, ..self }
    }
}
