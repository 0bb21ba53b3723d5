//! SGF's syntax: the nodes of one game tree, in one pass and without recursion.

use std::ops::Range;

use super::error::{Flaw, quoted};
use super::replay::{Entry, MAX_ENTRIES};
use super::text::{next_bracketed_game, plain_text, property, starts_c6, starts_sgf};
use crate::Colour;
use crate::record::tree::{MAX_DEPTH, MAX_PROPERTIES};

/// The properties that describe a whole game, as far as a record has a use for them.
const HEADER: [&str; 11] = ["GM", "SZ", "PB", "PW", "EV", "RO", "DT", "RE", "GC", "CA", "AP"];

/// How far to look for the true end of a name that has brackets in it.
const LONGEST_NAME: usize = 256;

/// A property that belongs to its node. Values still have their escapes.
#[derive(Clone, Copy)]
pub(super) enum Property<'a> {
    Move(Entry<'a>),
    /// `AB`, `AW` or `AE`, with a point or a rectangle of them.
    Place(Option<Colour>, &'a str),
    ToMove(&'a str),
    Comment(&'a str),
}

pub(super) struct Node {
    pub parent: Option<usize>,
    pub properties: Range<usize>,
}

/// Nodes are in the order written, so a node's first child is the next, and the main line is first.
#[derive(Default)]
pub(super) struct Syntax<'a> {
    pub nodes: Vec<Node>,
    pub properties: Vec<Property<'a>>,
    /// The number of nodes on the main line.
    pub main_line: usize,
    /// Variations were left out, since the tree is over the limit.
    pub is_cut: bool,
    header: [Option<&'a str>; HEADER.len()],
}

impl<'a> Syntax<'a> {
    /// The first value of a property of the header, on one line. Empty if it has none.
    pub fn text(&self, name: &str) -> String {
        let raw = self.raw(name).unwrap_or_default();
        plain_text(&unescape(raw, is_player(name) && !self.escapes_names()))
    }

    pub fn of(&self, node: usize) -> &[Property<'a>] {
        &self.properties[self.nodes[node].properties.clone()]
    }

    /// The first move after a node, along first children.
    pub fn move_after(&self, node: usize) -> Option<Entry<'a>> {
        let line =
            (node + 1..self.nodes.len()).take_while(|&n| self.nodes[n].parent == Some(n - 1));
        line.take(MAX_ENTRIES).flat_map(|node| self.of(node)).find_map(Property::entry)
    }

    fn raw(&self, name: &str) -> Option<&'a str> {
        self.header[HEADER.iter().position(|&kept| kept == name)?]
    }

    /// Little Golem escapes nothing, and is known by naming neither its game nor its encoding.
    fn escapes_names(&self) -> bool {
        self.raw("GM").or(self.raw("CA")).is_some()
    }

    fn add_node(&mut self, parent: Option<usize>) -> Option<usize> {
        let end = self.properties.len();
        self.nodes.push(Node { parent, properties: end..end });
        Some(self.nodes.len() - 1)
    }

    fn keep(&mut self, name: &str, value: &'a str, on_main_line: bool) {
        let property = match mover(name) {
            Some(colour) => Property::Move(Entry { colour: Some(colour), text: value.trim() }),
            None if is_named(name, "AB") => Property::Place(Some(Colour::Dark), value),
            None if is_named(name, "AW") => Property::Place(Some(Colour::Light), value),
            None if is_named(name, "AE") => Property::Place(None, value),
            None if is_named(name, "PL") => Property::ToMove(value),
            None if is_named(name, "C") => Property::Comment(value),
            None => {
                let slot = HEADER.iter().position(|kept| on_main_line && is_named(name, kept));
                if let Some(slot) = slot {
                    self.header[slot].get_or_insert(value);
                }
                return;
            }
        };
        self.properties.push(property);
        if let Some(node) = self.nodes.last_mut() {
            node.properties.end = self.properties.len();
        }
    }
}

impl<'a> Property<'a> {
    pub fn entry(&self) -> Option<Entry<'a>> {
        if let Property::Move(entry) = self { Some(*entry) } else { None }
    }

    pub fn sets_up(&self) -> bool {
        matches!(self, Property::Place(..) | Property::ToMove(_))
    }
}

/// A value as it was meant. If `loosely`, a backslash stays unless SGF could have needed it.
pub(super) fn unescape(value: &str, loosely: bool) -> String {
    let (mut text, mut chars) = (String::new(), value.chars().peekable());
    while let Some(c) = chars.next() {
        let escaped = chars.next_if(|&next| c == '\\' && (!loosely || "[]\\:\n".contains(next)));
        text.extend(escaped.map_or(Some(c), |next| (next != '\n').then_some(next)));
    }
    text
}

/// Old SGF lets small letters pad a name, as in `PlayerBlack`.
fn is_named(written: &str, name: &str) -> bool {
    written.eq_ignore_ascii_case(name)
        || written.bytes().filter(u8::is_ascii_uppercase).eq(name.bytes())
}

fn is_player(name: &str) -> bool {
    is_named(name, "PB") || is_named(name, "PW")
}

fn mover(name: &str) -> Option<Colour> {
    let sides = [("B", Colour::Dark), ("W", Colour::Light)];
    sides.into_iter().find_map(|(letter, colour)| is_named(name, letter).then_some(colour))
}

/// Whether `text` starts with a tree that can only be a new game, never a variation.
fn starts_root(text: &str) -> bool {
    let node = text.strip_prefix('(').and_then(|inside| inside.trim_start().strip_prefix(';'));
    let name = node.and_then(|node| property(node.trim_start()));
    name.is_some_and(|name| ["FF", "GM", "CA", "AP", "SZ"].iter().any(|root| is_named(name, root)))
}

/// Parses the tree at the start of `rest`, and moves `rest` past it.
pub(super) fn parse<'a>(rest: &mut &'a str) -> Result<Syntax<'a>, Flaw> {
    let syntax = walk(rest);
    if syntax.is_err() {
        skip_broken_game(rest);
    }
    syntax
}

fn skip_broken_game(rest: &mut &str) {
    while let Some(offset) = next_bracketed_game(rest) {
        let starts_line = rest[..offset].ends_with('\n');
        *rest = &rest[offset..];
        let first = property(rest[1..].trim_start().trim_start_matches(';'));
        let has_header = first.is_some_and(|name| mover(name).is_none());
        if starts_root(rest) || starts_c6(rest) || starts_line && has_header {
            return;
        }
        *rest = &rest[1..];
    }
    *rest = "";
}

fn walk<'a>(rest: &mut &'a str) -> Result<Syntax<'a>, Flaw> {
    let mut syntax = Syntax::default();
    // Some writers leave out the root's semicolon, so there is always a node to begin with.
    let mut node = syntax.add_node(None);
    let mut forks = Vec::new();
    loop {
        *rest = rest.trim_start();
        // The main line takes the first branch at every fork, so it ends at the first `)`.
        let on_main_line = syntax.main_line == 0;
        syntax.is_cut = syntax.nodes.len().max(syntax.properties.len()) > MAX_PROPERTIES;
        match rest.as_bytes().first() {
            None => return Err(cut_short()),
            Some(_) if syntax.is_cut && on_main_line => {
                return Err(Flaw::new(format!(
                    "the main line is past the limit of {MAX_PROPERTIES} nodes or properties"
                )));
            }
            Some(b'(') if !forks.is_empty() && starts_root(rest) => return Err(cut_short()),
            Some(b'(') if forks.len() == MAX_DEPTH => {
                *rest = "";
                let why =
                    format!("variations nest past the limit of {MAX_DEPTH}; reading stops here");
                return Err(Flaw::new(why));
            }
            Some(b'(') => forks.push(node),
            Some(b')') => {
                node = forks.pop().flatten();
                if on_main_line {
                    syntax.main_line = syntax.nodes.len();
                }
            }
            Some(b';') if syntax.is_cut => {}
            Some(b';') => node = syntax.add_node(node),
            Some(_) => {
                read_property(rest, &mut syntax)?;
                continue;
            }
        }
        *rest = &rest[1..];
        if forks.is_empty() {
            return Ok(syntax);
        }
    }
}

fn read_property<'a>(rest: &mut &'a str, syntax: &mut Syntax<'a>) -> Result<(), Flaw> {
    let unexpected = || Flaw::new(format!("expected a property at {}", quoted(rest)));
    let name = property(rest).ok_or_else(unexpected)?;
    *rest = rest[name.len()..].trim_start();
    while rest.starts_with('[') {
        let player = is_player(name).then(|| player(rest, syntax.escapes_names())).flatten();
        let value = player.map_or_else(|| value(rest, mover(name).is_some()), Ok)?;
        if !syntax.is_cut && syntax.properties.len() <= MAX_PROPERTIES {
            syntax.keep(name, value, syntax.main_line == 0);
        }
        *rest = rest.trim_start();
    }
    Ok(())
}

fn cut_short() -> Flaw {
    Flaw::new("the game is cut short: it has no closing `)`")
}

/// A player's name, which may hold anything unescaped: it ends at the first `]` that SGF follows.
fn player<'a>(rest: &mut &'a str, is_escaped: bool) -> Option<&'a str> {
    let text = &rest[1..];
    let (mut escaping, mut open) = (false, false);
    let (end, _) = text.bytes().take(LONGEST_NAME).enumerate().find(|&(at, byte)| {
        let escaped = escaping;
        escaping = byte == b'\\' && !escaped;
        open |= byte == b'[';
        byte == b']' && {
            let after = text[at + 1..].trim_start();
            let next = property(after);
            match escaped {
                true => {
                    !is_escaped && next.is_some_and(|name| name.len() == 2 && is_capitals(name))
                }
                false => next.map_or(starts_node(after), |name| !open || is_capitals(name)),
            }
        }
    })?;
    *rest = &text[end + 1..];
    Some(&text[..end])
}

/// Whether `text` goes on to the next node or the game's end, and is not a smile such as `;)]`.
fn starts_node(text: &str) -> bool {
    let after = text.trim_start_matches(|c: char| "(;) \t".contains(c));
    let marks = &text[..text.len() - after.len()];
    let on_this_line = after.bytes().take(LONGEST_NAME).take_while(|&byte| byte != b'\n');
    let next_bracket = on_this_line.into_iter().find(|byte| b"[]".contains(byte));
    !marks.is_empty()
        && (marks.contains([';', ')']) || after.starts_with('\n'))
        && next_bracket != Some(b']')
}

/// A property's value, escapes and all. Not every writer escapes brackets, so a `]` that pairs
/// with a `[` ends the value only if more SGF follows it.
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

fn is_capitals(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_uppercase())
}

fn continues_tree(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with([';', ')', '[']) || starts_sgf(text) || property(text).is_some_and(is_capitals)
}
