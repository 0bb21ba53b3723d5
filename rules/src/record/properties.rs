//! The SGF properties that sixfold has no use for. They are kept, as SGF asks of an editor.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// What the writer gives itself, from the game, its positions and its comments.
pub(super) const WRITERS_OWN: [&str; 10] =
    ["FF", "CA", "GM", "SZ", "AP", "AB", "AW", "AE", "PL", "C"];

/// The values of each property of one SGF node, by its name. They keep SGF's escapes, since only
/// a program that knows a property can tell whether a `:` in it parts two things.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Properties(BTreeMap<String, Vec<String>>);

impl Properties {
    /// Whether there are none.
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each name with its values.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &[String])> {
        self.0.iter().map(|(name, values)| (name.as_str(), values.as_slice()))
    }

    pub(super) fn add(&mut self, name: &str, value: &str) {
        self.0.entry(name.to_owned()).or_default().push(well_escaped(value));
    }

    pub(super) fn to_sgf(&self) -> String {
        let mut text = String::new();
        for (name, values) in self.iter().filter(|(_, values)| !values.is_empty()) {
            text += name;
            text.extend(values.iter().map(|value| format!("[{}]", well_escaped(value))));
        }
        text
    }
}

/// The same value, with the escapes that a careless writer left out.
fn well_escaped(value: &str) -> String {
    let (mut text, mut chars) = (String::new(), value.chars());
    while let Some(c) = chars.next() {
        match c {
            '\\' => text.extend(['\\', printable(chars.next().unwrap_or('\\'))]),
            ']' => text += "\\]",
            _ => text.push(printable(c)),
        }
    }
    text
}

/// A space in place of anything that a terminal would obey.
pub(super) fn printable(c: char) -> char {
    if c.is_control() && !matches!(c, '\n' | '\t') { ' ' } else { c }
}
