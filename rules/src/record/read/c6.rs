//! The C6 form. Writers differ: some break lines, and some drop the last brace.

use super::error::{Flaw, quoted};
use super::replay::{self, Entry, MAX_ENTRIES};
use super::{next_bracketed_game, plain_text};
use crate::connect6::Position;
use crate::record::Record;
use crate::record::c6::RESULTS;
use crate::{Colour, Outcome};

const MARK: &str = "[C6]";

pub(super) fn starts_game(text: &str) -> bool {
    let start = text.strip_prefix('{').and_then(|text| text.trim_start().get(..MARK.len()));
    start.is_some_and(|start| start.eq_ignore_ascii_case(MARK))
}

/// Reads the game at the start of `rest`, and moves `rest` past it.
pub(super) fn read(rest: &mut &str) -> Result<Record<Position>, Flaw> {
    *rest = &rest[1..].trim_start()[MARK.len()..];
    let record = read_body(rest);
    if record.is_err() {
        *rest = &rest[next_bracketed_game(rest).unwrap_or(rest.len())..];
    }
    record
}

fn read_body(rest: &mut &str) -> Result<Record<Position>, Flaw> {
    let mut header = [""; 5];
    let mut fields = header.iter_mut();
    while rest.trim_start().starts_with('[') {
        let text = field(rest)?;
        fields.next().into_iter().for_each(|slot| *slot = text);
    }
    let mut stones = Vec::new();
    while let Some(stone) = stone(rest)? {
        if stones.len() < MAX_ENTRIES {
            stones.push(stone);
        }
    }
    let entries: Vec<_> =
        stones.iter().map(|(colour, text)| Entry { colour: Some(*colour), text }).collect();
    let mut record = replay::connect6(&entries)?;
    let [dark, light, result, date, event] =
        header.map(|field| plain_text(field).replace('［', "[").replace('］', "]"));
    record.state_result(outcome(&result), None);
    Ok(Record { names: [dark, light], date, event, ..record })
}

fn outcome(field: &str) -> Option<Outcome> {
    let stated = RESULTS.into_iter().find(|(word, _)| field.contains(word));
    stated.map(|(_, outcome)| outcome).or(field.contains('和').then_some(Outcome::Draw))
}

/// A header field. Brackets inside it are kept if they pair up, or are followed by more text.
fn field<'a>(rest: &mut &'a str) -> Result<&'a str, Flaw> {
    let text = &rest.trim_start()[1..];
    let mut open = 0_usize;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'[' => open += 1,
            b']' if open > 0 => open -= 1,
            b']' if ends_field(&text[at + 1..]) => {
                *rest = &text[at + 1..];
                return Ok(&text[..at]);
            }
            b'\n' => break,
            b'{' if starts_game(&text[at..]) => break,
            _ => {}
        }
    }
    Err(Flaw::new(format!("the header field {} has no closing `]`", quoted(text))))
}

fn ends_field(after: &str) -> bool {
    let after = after.trim_start_matches([' ', '\t']);
    after.is_empty() || after.starts_with(['[', ';', '}', '\n']) || after.starts_with("B(")
}

/// The next stone, as its colour and `J10`. `None` at the end of the game.
fn stone(rest: &mut &str) -> Result<Option<(Colour, String)>, Flaw> {
    loop {
        *rest = rest.trim_start_matches(|c: char| c == ';' || c.is_whitespace());
        let colour = match rest.as_bytes() {
            [b'B' | b'b', b'(', ..] => Colour::Dark,
            [b'W' | b'w', b'(', ..] => Colour::Light,
            [b'M' | b'm', b'A' | b'a', b'R' | b'r', b'K' | b'k', b'[', ..] => {
                enclosed(rest, ']')?;
                continue;
            }
            [b'}', ..] => {
                *rest = &rest[1..];
                return Ok(None);
            }
            [] | [b'{' | b'(', ..] => return Ok(None),
            _ => return Err(not_a_stone(rest)),
        };
        let point = enclosed(rest, ')')?[2..].replace([',', '，', ' '], "");
        return Ok(Some((colour, point)));
    }
}

/// The text up to `close`, which must come before the next stone.
fn enclosed<'a>(rest: &mut &'a str, close: char) -> Result<&'a str, Flaw> {
    let end = rest.find([close, ';', '{', '\n']).filter(|&end| rest[end..].starts_with(close));
    let (inside, after) = rest.split_at(end.ok_or_else(|| not_a_stone(rest))?);
    *rest = &after[1..];
    Ok(inside)
}

fn not_a_stone(text: &str) -> Flaw {
    Flaw::new(format!("expected a stone such as B(J,10) at {}", quoted(text)))
}
