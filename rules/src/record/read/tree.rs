//! SGF's syntax: the main line of one game tree, in one pass and without recursion.

use super::error::{Flaw, quoted};
use super::replay::{Entry, MAX_ENTRIES};
use super::{MAX_DEPTH, c6, next_bracketed_game, plain_text};
use crate::Colour;

/// The properties, other than moves, that a record has a use for.
const KEPT: [&str; 10] = ["GM", "SZ", "PB", "PW", "EV", "DT", "RE", "GC", "AB", "AW"];

#[derive(Default)]
pub(super) struct MainLine<'a> {
    pub moves: Vec<Entry<'a>>,
    values: [Option<&'a str>; KEPT.len()],
}

impl<'a> MainLine<'a> {
    /// The first value of a property, without its escapes. Empty if it has none.
    pub fn text(&self, name: &str) -> String {
        let slot = KEPT.iter().position(|&kept| kept == name);
        let mut chars = slot.and_then(|slot| self.values[slot]).unwrap_or_default().chars();
        let mut text = String::new();
        while let Some(c) = chars.next() {
            text.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
        }
        plain_text(&text)
    }

    fn keep(&mut self, name: &str, value: &'a str) {
        if let Some(colour) = mover(name) {
            if self.moves.len() < MAX_ENTRIES {
                self.moves.push(Entry { colour: Some(colour), text: value.trim() });
            }
        } else if let Some(slot) = KEPT.iter().position(|kept| is_named(name, kept)) {
            self.values[slot].get_or_insert(value);
        }
    }
}

/// Old SGF lets small letters pad a name, as in `PlayerBlack`.
fn is_named(written: &str, name: &str) -> bool {
    written.eq_ignore_ascii_case(name)
        || written.bytes().filter(u8::is_ascii_uppercase).eq(name.bytes())
}

fn mover(name: &str) -> Option<Colour> {
    let sides = [("B", Colour::Dark), ("W", Colour::Light)];
    sides.into_iter().find_map(|(letter, colour)| is_named(name, letter).then_some(colour))
}

/// The name of the property that `text` starts with.
fn property(text: &str) -> Option<&str> {
    let length = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    (length > 0 && text[length..].trim_start().starts_with('[')).then(|| &text[..length])
}

pub(super) fn starts_game(text: &str) -> bool {
    text.strip_prefix('(').map(str::trim_start).is_some_and(|inside| {
        inside.starts_with(';') || property(inside).is_some_and(|name| name.len() == 2)
    })
}

/// Whether `text` starts with a tree that can only be a new game, never a variation.
fn starts_root(text: &str) -> bool {
    let node = text.strip_prefix('(').and_then(|inside| inside.trim_start().strip_prefix(';'));
    let name = node.and_then(|node| property(node.trim_start()));
    name.is_some_and(|name| ["FF", "GM", "CA", "AP", "SZ"].iter().any(|root| is_named(name, root)))
}

/// Parses the tree at the start of `rest`, and moves `rest` past it.
pub(super) fn parse<'a>(rest: &mut &'a str) -> Result<MainLine<'a>, Flaw> {
    let main_line = walk(rest);
    if main_line.is_err() {
        skip_broken_game(rest);
    }
    main_line
}

fn skip_broken_game(rest: &mut &str) {
    while let Some(offset) = next_bracketed_game(rest) {
        let starts_line = rest[..offset].ends_with('\n');
        *rest = &rest[offset..];
        let first = property(rest[1..].trim_start().trim_start_matches(';'));
        let has_header = first.is_some_and(|name| mover(name).is_none());
        if starts_root(rest) || c6::starts_game(rest) || starts_line && has_header {
            return;
        }
        *rest = &rest[1..];
    }
    *rest = "";
}

fn walk<'a>(rest: &mut &'a str) -> Result<MainLine<'a>, Flaw> {
    let mut main_line = MainLine::default();
    let mut depth = 0;
    // The main line takes the first branch at every fork, so it ends at the first `)`.
    let mut on_main_line = true;
    loop {
        *rest = rest.trim_start();
        match rest.as_bytes().first() {
            None => return Err(cut_short()),
            Some(b'(') if depth > 0 && starts_root(rest) => return Err(cut_short()),
            Some(b'(') if depth == MAX_DEPTH => {
                *rest = "";
                let why =
                    format!("variations nest past the limit of {MAX_DEPTH}; reading stops here");
                return Err(Flaw::new(why));
            }
            Some(b'(') => depth += 1,
            Some(b')') => (depth, on_main_line) = (depth - 1, false),
            Some(b';') => {}
            Some(_) => {
                let unexpected = || Flaw::new(format!("expected a property at {}", quoted(rest)));
                let name = property(rest).ok_or_else(unexpected)?;
                *rest = rest[name.len()..].trim_start();
                while rest.starts_with('[') {
                    let value = value(rest, mover(name).is_some())?;
                    if on_main_line {
                        main_line.keep(name, value);
                    }
                    *rest = rest.trim_start();
                }
                continue;
            }
        }
        *rest = &rest[1..];
        if depth == 0 {
            return Ok(main_line);
        }
    }
}

fn cut_short() -> Flaw {
    Flaw::new("the game is cut short: it has no closing `)`")
}

/// A property's value, escapes and all. Little Golem does not escape the brackets in a name, so
/// a `]` that pairs with a `[` ends the value only if more SGF follows it.
fn value<'a>(rest: &mut &'a str, is_move: bool) -> Result<&'a str, Flaw> {
    let text = &rest[1..];
    let mut bytes = text.bytes().enumerate();
    let mut open = 0_usize;
    *rest = "";
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'(' if is_move => {
                *rest = &text[at..];
                break;
            }
            b'[' => open += 1,
            b']' if open > 0 && !continues_tree(&text[at + 1..]) => open -= 1,
            b']' => {
                *rest = &text[at + 1..];
                return Ok(&text[..at]);
            }
            _ => {}
        }
    }
    Err(Flaw::new(format!("the value {} has no closing `]`", quoted(text))))
}

fn continues_tree(text: &str) -> bool {
    let text = text.trim_start();
    let is_capitals = |name: &str| name.bytes().all(|byte| byte.is_ascii_uppercase());
    text.starts_with([';', ')', '['])
        || starts_game(text)
        || property(text).is_some_and(is_capitals)
}
