//! Text that may quote a user's file, made safe to show on a terminal.

use std::fmt::{self, Display, Write};

/// Shows each control character, other than a line end or a tab, as its escape: `\u{1b}`.
pub struct Printable<T>(pub T);

impl<T: Display> Display for Printable<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.to_string().chars().try_for_each(|letter| match letter {
            '\n' | '\t' => f.write_char(letter),
            _ if letter.is_control() => write!(f, "{}", letter.escape_default()),
            _ => f.write_char(letter),
        })
    }
}
