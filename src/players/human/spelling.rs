//! The ways in which people type a turn.

use sixfold_rules::Colour;
use sixfold_viewer::Study;

/// A game whose turns a person can type.
pub trait Typed: Study {
    /// How to type a turn.
    const SPELLING: &'static str;

    /// What a side is trying to do.
    fn aim(colour: Colour) -> &'static str;

    /// A turn as a person would type it.
    fn spell(turn: Self::Turn) -> String;

    /// The turn that a line means, which may be only its first stone, or why it means none.
    fn read_turn(&self, line: &str) -> Result<Self::Turn, String>;
}

#[derive(Clone, Copy)]
pub enum Token {
    /// From 0, for `a`.
    Letter(usize),
    Number(usize),
}

/// The letters and numbers of a line, whatever punctuation parts them.
pub fn tokens(line: &str) -> Option<Vec<Token>> {
    let mut tokens = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let length = match first {
            // The contest's protocol runs its numbers together: 0912 is row 9, column 12.
            '0'..='9' if digits % 2 == 0 && digits <= 8 => 2,
            _ => digits.max(first.len_utf8()),
        };
        match first.to_ascii_lowercase() {
            '0'..='9' => tokens.push(Token::Number(rest[..length].parse().ok()?)),
            letter @ 'a'..='z' => tokens.push(Token::Letter(letter as usize - 'a' as usize)),
            '-' if tokens.is_empty() || line.contains(" -") => return None,
            other if other.is_alphanumeric() => return None,
            _ => {}
        }
        rest = &rest[length..];
    }
    Some(tokens)
}
