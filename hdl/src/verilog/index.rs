//! The arithmetic inside an array index, which rust-hdl keeps as text.

/// The value of `text`, such as `2*(i+1)`, given the value of each loop index and constant.
pub fn evaluate(text: &str, loops: &[(&str, usize)]) -> Option<i64> {
    let mut reader = Reader { rest: text, loops };
    let value = reader.sum()?;
    reader.rest.is_empty().then_some(value)
}

struct Reader<'a> {
    rest: &'a str,
    loops: &'a [(&'a str, usize)],
}

impl Reader<'_> {
    fn take(&mut self, symbols: &str) -> Option<char> {
        let symbol = self.rest.chars().next().filter(|&next| symbols.contains(next))?;
        self.rest = &self.rest[1..];
        Some(symbol)
    }

    fn sum(&mut self) -> Option<i64> {
        let mut value = self.product()?;
        while let Some(symbol) = self.take("+-") {
            let term = self.product()?;
            value += if symbol == '+' { term } else { -term };
        }
        Some(value)
    }

    fn product(&mut self) -> Option<i64> {
        let mut value = self.factor()?;
        while let Some(symbol) = self.take("*/%") {
            let factor = self.factor()?;
            value = match symbol {
                '*' => value.checked_mul(factor),
                '/' => value.checked_div(factor),
                _ => value.checked_rem(factor),
            }?;
        }
        Some(value)
    }

    fn factor(&mut self) -> Option<i64> {
        if self.take("(").is_some() {
            let value = self.sum()?;
            return self.take(")").map(|_| value);
        }
        let end = self.rest.find(|next: char| !next.is_alphanumeric() && !"_$".contains(next));
        let end = end.unwrap_or(self.rest.len());
        let call = if self.rest[end..].starts_with("()") { "()".len() } else { 0 };
        let (word, rest) = self.rest.split_at(end + call);
        self.rest = rest;
        match self.loops.iter().rfind(|(name, _)| *name == word) {
            Some(&(_, value)) => value.try_into().ok(),
            None => word.parse().ok(),
        }
    }
}
