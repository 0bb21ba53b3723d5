//! The C6 form. Writers differ: they break lines, drop the last brace, write the first stone
//! twice, give the place a field of its own, or label stones with the names of the teams.

use super::error::{Flaw, quoted};
use super::replay::{self, Entry, MAX_ENTRIES};
use super::text::{after_c6_mark, next_bracketed_game, opens_game, plain_text, starts_c6};
use crate::connect6::Position;
use crate::record::Record;
use crate::record::c6::RESULTS;
use crate::{Colour, Outcome};

/// Other words for a result than the standard's, in lower case.
const OTHER_RESULTS: [(Outcome, &[&str]); 3] = [
    (
        Outcome::Win(Colour::Dark),
        &["先手赢", "先手勝", "后手负", "黑胜", "黑方胜", "blackwin", "b+"],
    ),
    (
        Outcome::Win(Colour::Light),
        &["后手赢", "後手勝", "先手负", "白胜", "白方胜", "whitewin", "w+"],
    ),
    (Outcome::Draw, &["和", "draw"]),
];

const SIDES: [(Colour, [&str; 3]); 2] =
    [(Colour::Dark, ["B", "Black", "黑"]), (Colour::Light, ["W", "White", "白"])];

/// How far to look for the end of a stone's label, which may be a team's name.
const LONGEST_LABEL: usize = 64;

/// Reads the game at the start of `rest`, and moves `rest` past it.
pub(super) fn read(rest: &mut &str) -> Result<Record<Position>, Flaw> {
    *rest = after_c6_mark(rest).unwrap_or_default();
    let record = read_body(rest);
    if record.is_err() {
        *rest = &rest[next_bracketed_game(rest).unwrap_or(rest.len())..];
    }
    record
}

fn read_body(rest: &mut &str) -> Result<Record<Position>, Flaw> {
    let mut header = [""; 6];
    let mut fields = header.iter_mut();
    while rest.trim_start().starts_with('[') {
        let text = field(rest)?;
        fields.next().into_iter().for_each(|slot| *slot = text);
    }
    let mut stones = Vec::new();
    while let Some(stone) = stone(rest, [header[0], header[1]])? {
        // The SAU platform gives a lone stone a partner at `@`.
        if stones.len() < MAX_ENTRIES && !stone.1.starts_with('@') {
            stones.push(stone);
        }
    }
    let entries: Vec<_> =
        stones.iter().map(|(colour, text)| Entry { colour: *colour, text }).collect();
    let mut record = replay::connect6(&entries)?;
    let [dark, light, result, mut date, mut event, last] =
        header.map(|field| plain_text(field).replace('［', "[").replace('］', "]"));
    if !last.is_empty() {
        date = format!("{date} {}", std::mem::replace(&mut event, last));
    }
    record.state_result(outcome(&result), None);
    Ok(Record { names: [dark, light], date, event, ..record })
}

fn outcome(field: &str) -> Option<Outcome> {
    let field = field.to_lowercase().replace(' ', "");
    let standard = RESULTS.into_iter().find(|(word, _)| field.contains(word));
    let other =
        OTHER_RESULTS.into_iter().find(|(_, words)| words.iter().any(|w| field.contains(w)));
    standard.map(|(_, outcome)| outcome).or(other.map(|(outcome, _)| outcome))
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
            b'{' if starts_c6(&text[at..]) => break,
            _ => {}
        }
    }
    Err(Flaw::new(format!("the header field {} has no closing `]`", quoted(text))))
}

fn ends_field(after: &str) -> bool {
    let after = after.trim_start_matches([' ', '\t']);
    after.is_empty() || after.starts_with(['[', ';', '；', '}', '\n']) || after.starts_with("B(")
}

/// The next stone, as its colour if that is given and `J10`. `None` at the end of the game.
fn stone(rest: &mut &str, teams: [&str; 2]) -> Result<Option<(Option<Colour>, String)>, Flaw> {
    loop {
        *rest = rest.trim_start_matches(|c: char| ";；,".contains(c) || c.is_whitespace());
        if let Some(after) = rest.strip_prefix('}') {
            *rest = after;
            return Ok(None);
        } else if rest.is_empty() || rest.starts_with('{') || opens_game(rest, 0) {
            return Ok(None);
        }
        let (label, inside) = labelled(rest)?;
        if label.eq_ignore_ascii_case("MARK") {
            continue;
        }
        let side = SIDES
            .into_iter()
            .find(|(_, words)| words.iter().any(|w| w.eq_ignore_ascii_case(label)));
        if side.is_none() && !teams.iter().any(|team| team.ends_with(label)) {
            return Err(not_a_stone(label));
        }
        let parts: Vec<_> = inside.split([',', '，']).map(str::trim).collect();
        let point = match parts[..] {
            [row, column] if row.starts_with(|c: char| c.is_ascii_digit()) => {
                [column, row].concat()
            }
            _ => parts.concat(),
        };
        return Ok(Some((side.map(|(colour, _)| colour), point)));
    }
}

/// A label and what follows it in brackets, which must close before the next stone.
fn labelled<'a>(rest: &mut &'a str) -> Result<(&'a str, &'a str), Flaw> {
    let near = &rest[..rest.floor_char_boundary(LONGEST_LABEL)];
    let entry = near.split([';', '；', '{', '\n']).next().unwrap_or_default();
    let (label, inside) = entry.split_once(['(', '（', '[']).ok_or_else(|| not_a_stone(rest))?;
    let (inside, after) = inside.split_once([')', '）', ']']).ok_or_else(|| not_a_stone(rest))?;
    *rest = &rest[entry.len() - after.len()..];
    Ok((label.trim(), inside))
}

fn not_a_stone(text: &str) -> Flaw {
    Flaw::new(format!("expected a stone such as B(J,10) at {}", quoted(text)))
}
