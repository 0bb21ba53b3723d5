//! The text of a PLAYER: `kind:argument,key=value,...`.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::Kind;

/// A PLAYER as written. Each kind takes the options that it knows; any left over are an error.
#[derive(Clone, Debug)]
pub struct Spec {
    text: String,
    kind: Kind,
    argument: Option<String>,
    options: Vec<(String, String)>,
    /// The options that were asked for, to list when one is unknown.
    known: Vec<&'static str>,
    /// The folder that relative paths start from.
    base: PathBuf,
}

impl Spec {
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Makes relative paths start from `folder`, as they do in a tournament file.
    pub fn relative_to(self, folder: &Path) -> Spec {
        Spec { base: folder.to_owned(), ..self }
    }

    /// A path from the argument or an option.
    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.base.join(path)
    }

    /// Takes what follows the colon. `what` names it in the error: `PORT`, `FILE`.
    pub fn argument(&mut self, what: &str) -> Result<String> {
        let argument = self.argument.take().filter(|argument| !argument.is_empty());
        argument.with_context(|| format!("write it as {}:{what}", self.kind))
    }

    /// Takes an option that may be given once.
    pub fn option<T: FromStr<Err: Display>>(&mut self, key: &'static str) -> Result<Option<T>> {
        let mut values = self.repeated(key);
        ensure!(values.len() <= 1, "the option {key} is given twice");
        let parse = |value: String| value.parse().map_err(|why| anyhow!("{key}={value}: {why}"));
        values.pop().map(parse).transpose()
    }

    /// Takes an option that is a span of time, which may be zero.
    pub fn span(&mut self, key: &'static str) -> Result<Option<Duration>> {
        let read = |text: String| match text.as_str() {
            "0" | "0s" | "0ms" => Ok(Duration::ZERO),
            _ => (text.parse().ok().and_then(|Limit(time)| time))
                .with_context(|| format!("{key}={text}: expected a time such as 2s, 16ms or 0")),
        };
        self.option(key)?.map(read).transpose()
    }

    /// The value of an option, which is left for its kind to take.
    pub fn peek(&self, key: &str) -> Option<&str> {
        self.options.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// Takes every value of an option, in the order given.
    pub fn repeated(&mut self, key: &'static str) -> Vec<String> {
        if !self.known.contains(&key) {
            self.known.push(key);
        }
        self.options.extract_if(.., |(name, _)| name == key).map(|(_, value)| value).collect()
    }

    /// Refuses an argument or option that nothing has taken.
    pub fn finish(&self) -> Result<()> {
        ensure!(self.argument.is_none(), "{} takes nothing after a colon", self.kind);
        match self.options.first() {
            Some((key, _)) => {
                bail!("unknown option {key:?}; {} takes {}", self.kind, self.known.join(", "))
            }
            None => Ok(()),
        }
    }
}

impl FromStr for Spec {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Spec> {
        let mut parts = split_at_commas(text).into_iter();
        let head = parts.next().unwrap_or_default();
        let (kind, argument) = match head.split_once(':') {
            Some((kind, argument)) => (kind, Some(argument.trim().to_owned())),
            None => (head.as_str(), None),
        };
        ensure!(!kind.trim().is_empty(), "a player starts with its kind, such as twin or house");
        let option = |part: String| match part.split_once('=') {
            Some((key, value)) => Ok((key.trim().to_lowercase(), value.trim().to_owned())),
            None => bail!("{part:?} is not key=value; write \\, for a comma that is only text"),
        };
        Ok(Spec {
            text: text.to_owned(),
            kind: kind.trim().parse()?,
            argument,
            options: parts.map(option).collect::<Result<_>>()?,
            known: Vec::new(),
            base: PathBuf::new(),
        })
    }
}

impl FromStr for Box<Spec> {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Box<Spec>> {
        text.parse().map(Box::new)
    }
}

impl Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// Splits at each comma that has no backslash before it.
fn split_at_commas(text: &str) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    for piece in text.split(',') {
        match parts.last_mut().filter(|part| part.ends_with('\\')) {
            Some(part) => {
                part.pop();
                part.extend([",", piece]);
            }
            None => parts.push(piece.to_owned()),
        }
    }
    parts
}

/// A span of time that may be unlimited: `1.5`, `1.5s`, `200ms` or `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit(pub Option<Duration>);

impl Limit {
    /// A week: far above real use, and far below where sums of times overflow.
    const LONGEST: Duration = Duration::from_secs(7 * 24 * 60 * 60);
}

impl FromStr for Limit {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Limit> {
        let text = text.trim().to_lowercase();
        if text == "none" {
            return Ok(Limit(None));
        }
        let (number, per_second) = match text.strip_suffix("ms") {
            Some(number) => (number, 1000.0),
            None => (text.strip_suffix('s').unwrap_or(&text), 1.0),
        };
        let time = (number.trim().parse::<f64>().ok())
            .and_then(|number| Duration::try_from_secs_f64(number / per_second).ok())
            .filter(|time| !time.is_zero() && *time <= Self::LONGEST);
        time.map(|time| Limit(Some(time))).context("expected a time such as 1.5s or 200ms, or none")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spec_has_a_kind_an_argument_and_options() -> Result<()> {
        let mut spec: Spec = r"Engine:./e a:b\,c, Setup=depth 4,n=3,setup=x=y".parse()?;
        assert_eq!(spec.kind(), Kind::Engine);
        assert_eq!(spec.argument("COMMAND")?, "./e a:b,c");
        assert_eq!(spec.repeated("setup"), ["depth 4", "x=y"]);
        assert_eq!(
            spec.finish().unwrap_err().to_string(),
            "unknown option \"n\"; engine takes setup"
        );
        assert_eq!(spec.option("n")?, Some(3));
        spec.finish()
    }

    #[test]
    fn mistakes_are_refused() -> Result<()> {
        for text in ["", ":x", "twin,", "twin,fast"] {
            assert!(text.parse::<Spec>().is_err(), "{text:?}");
        }
        assert!("twin,n=1,n=2".parse::<Spec>()?.option::<u8>("n").is_err());
        assert!("twin,n=x".parse::<Spec>()?.option::<u8>("n").is_err());
        assert!("serial:".parse::<Spec>()?.argument("PORT").is_err());
        assert!("house:x".parse::<Spec>()?.finish().is_err());
        Ok(())
    }

    #[test]
    fn limits_are_read_in_seconds_or_milliseconds() {
        let read = |text: &str| text.parse::<Limit>().ok().map(|limit| limit.0);
        for text in ["1.5", "1.5s", "1500 MS"] {
            assert_eq!(read(text), Some(Some(Duration::from_millis(1500))));
        }
        assert_eq!(read("None"), Some(None));
        for text in ["", "0", "-1", "nan", "1e18", "soon"] {
            assert_eq!(read(text), None, "{text:?}");
        }
    }
}
