//! The words of a move list.

/// A line's words, without its `#` comment.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let line = line.split('#').next().unwrap_or_default();
    line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '，'))
        .filter(|word| !word.is_empty())
}

/// The letter and number that `text` starts with, on the board or not.
pub(super) fn first_point(text: &str) -> Option<&str> {
    let digits = text.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    (text.starts_with(|c: char| c.is_ascii_alphabetic()) && digits > 0).then(|| &text[..=digits])
}

/// The points that a word runs together, as far as it holds any.
pub(super) fn points(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || first_point(word).inspect(|point| word = &word[point.len()..]))
}

pub(super) fn is_all_points(word: &str) -> bool {
    points(word).map(str::len).sum::<usize>() == word.len()
}

/// Splits `12.j10` into the number of a turn and the rest. A number may also stand alone.
pub(super) fn numbered(word: &str) -> (Option<usize>, &str) {
    let (digits, rest) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    let rest = rest.strip_prefix(['.', ')', ':']).or(rest.is_empty().then_some(rest));
    match (digits.parse(), rest) {
        (Ok(number), Some(rest)) => (Some(number), rest),
        _ => (None, word),
    }
}
