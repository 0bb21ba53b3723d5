//! The tournament file.

use std::fmt::Display;
use std::num::NonZeroU32;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use serde::Deserialize;
use sixfold_referee::contest::Rank;
use sixfold_referee::event::Format;
use sixfold_referee::tournament::FEWEST_FOR_TWO_LEAGUES;
use sixfold_rules::{Game, each_game};
use toml::{Spanned, Value};

use super::{Entry, MANY_PLAYERS, Rules, Tournament};
use crate::events::{Source, Terms};
use crate::games::GameName;
use crate::games::Supported;
use crate::players::Spec;

const VERSION: u32 = 1;

/// What a word processor or a web page puts for spaces and quotes.
const TYPOGRAPHY: [char; 6] = ['\u{a0}', '\u{3000}', '“', '”', '‘', '’'];

/// A value whose meaning is read from its text, so that `time = 1` and `time = "1"` are alike.
type Field = Option<Spanned<Value>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    version: Field,
    title: Field,
    game: Field,
    rules: Field,
    seed: Field,
    leagues: Field,
    verification: Field,
    examiner: Field,
    anchor: Field,
    pairs: Field,
    time: Field,
    openings: Field,
    opening_turns: Field,
    size: Field,
    swap: Field,
    illegal_loses_turn: Field,
    #[serde(default)]
    entry: Vec<Spanned<EntryTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EntryTable {
    player: Spanned<Value>,
    name: Field,
    rank: Field,
    time: Field,
}

/// `game` is the command line's, for a file that names none. Its `rules` come before the file's.
pub fn read(path: &Path, game: GameName, rules: Option<Rules>) -> Result<Tournament> {
    let text = sixfold_rules::text::read_settings(path, 1)
        .with_context(|| format!("cannot read {}", path.display()))?;
    let reader = Reader { path, text: &text };
    let document = toml::from_str(&text).map_err(|why| {
        let span = why.span().unwrap_or_default();
        let line = text.lines().nth(reader.line(&span) - 1).unwrap_or_default();
        let hint =
            if line.contains(TYPOGRAPHY) { "; use plain spaces and straight quotes" } else { "" };
        anyhow!("{}: {}{hint}", reader.place(span), why.message())
    })?;
    reader.tournament(document, game, rules)
}

struct Reader<'a> {
    path: &'a Path,
    text: &'a str,
}

impl Reader<'_> {
    fn tournament(
        &self,
        document: Document,
        game: GameName,
        asked: Option<Rules>,
    ) -> Result<Tournament> {
        self.read(&document.version, |version| {
            ensure!(version == VERSION.to_string(), "this sixfold reads only version {VERSION}");
            Ok(())
        })?;
        let named = self.read(&document.game, |name| {
            let games = each_game!(G => G::NAME);
            GameName::from_str(name, true)
                .map_err(|_| anyhow!("the game is {}", games.join(" or ")))
        })?;
        let game = named.unwrap_or(game);
        let mut entries: Vec<_> =
            document.entry.iter().map(|e| self.entry(e)).collect::<Result<_>>()?;
        let rules = self.rules(&document, game, asked)?;
        let format = match rules {
            Rules::Fpt => self.fpt_format(&document, entries.len())?,
            Rules::AiWars => Format::AiWars,
            Rules::Rating => Format::Rating,
        };
        if let Format::Fpt { verification: true, .. } = format {
            entries.push(self.examiner(&document.examiner, game)?);
        }
        let stem = || self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Tournament {
            title: self.parse(&document.title)?.unwrap_or_else(stem),
            game,
            format,
            anchor: self.parse(&document.anchor)?.filter(|_| rules == Rules::Rating),
            pairs: self.parse(&document.pairs)?.map(NonZeroU32::get),
            seed: self.parse(&document.seed)?,
            terms: self.terms(&document, game)?,
            entries,
        })
    }

    /// The rules to play by. A key for other rules is a mistake, unless `asked` has put those aside.
    fn rules(&self, document: &Document, game: GameName, asked: Option<Rules>) -> Result<Rules> {
        let named = self.read(&document.rules, |name| {
            Rules::from_str(name, true).map_err(|_| anyhow!("the rules are fpt, ai-wars or rating"))
        })?;
        let own = named.unwrap_or(if super::takes_c(game) { Rules::AiWars } else { Rules::Fpt });
        let rules = asked.unwrap_or(own);
        if ![own, rules].contains(&Rules::Fpt) {
            let fields = [&document.leagues, &document.verification, &document.examiner];
            self.refuse(fields, "this is only for rules = \"fpt\"")?;
        }
        if ![own, rules].contains(&Rules::Rating) {
            self.refuse(
                [&document.anchor, &document.pairs],
                "this is only for rules = \"rating\"",
            )?;
        }
        Ok(rules)
    }

    fn fpt_format(&self, document: &Document, players: usize) -> Result<Format> {
        let two_leagues = self.read(&document.leagues, |leagues| match leagues {
            "1" => Ok(false),
            "2" if players >= FEWEST_FOR_TWO_LEAGUES => Ok(true),
            "2" => bail!("two leagues need {FEWEST_FOR_TWO_LEAGUES} players or more"),
            _ => bail!("there are 1 or 2 leagues"),
        })?;
        let verification = self.parse(&document.verification)?.unwrap_or(true);
        if !verification {
            self.refuse([&document.examiner], "an examiner is only for verification = true")?;
        }
        let two_leagues = two_leagues.unwrap_or(players >= MANY_PLAYERS);
        Ok(Format::Fpt { two_leagues, verification })
    }

    fn terms(&self, document: &Document, game: GameName) -> Result<Terms> {
        if !with_game!(game, G => G::HAS_SIZES) {
            let fields = [&document.size, &document.swap, &document.illegal_loses_turn];
            self.refuse(fields, "this is only for game = \"hex\"")?;
        }
        let openings = self.read(&document.openings, |text| match text.parse()? {
            Source::Listed(file) => {
                let file = self.folder().join(file);
                ensure!(
                    file.is_file(),
                    "openings are varied, contest, seeded, empty, or a file of games"
                );
                Ok(Source::Listed(file))
            }
            source => Ok(source),
        })?;
        if !matches!(openings, Some(Source::Seeded | Source::Listed(_))) {
            self.refuse([&document.opening_turns], "this is for seeded or listed openings")?;
        }
        Ok(Terms {
            time: self.parse(&document.time)?,
            openings,
            opening_turns: self.parse(&document.opening_turns)?,
            size: self.parse(&document.size)?,
            swap: self.parse(&document.swap)?.unwrap_or(false),
            illegal_loses_turn: self.parse(&document.illegal_loses_turn)?.unwrap_or(false),
        })
    }

    fn entry(&self, table: &Spanned<EntryTable>) -> Result<Entry> {
        let table = table.get_ref();
        let spec: Spec = self.read_value(&table.player, str::parse)?;
        Ok(Entry {
            origin: self.place(table.player.span()),
            spec: spec.relative_to(self.folder()),
            name: self.parse(&table.name)?,
            rank: self.parse(&table.rank)?.map(Rank::Fpga),
            time: self.parse(&table.time)?,
            examiner: false,
        })
    }

    fn examiner(&self, field: &Field, game: GameName) -> Result<Entry> {
        let Some(value) = field else { return Entry::usual_examiner(game) };
        let spec: Spec = self.read_value(value, str::parse)?;
        let entry = Entry::new(self.place(value.span()), spec.relative_to(self.folder()));
        Ok(Entry { examiner: true, ..entry })
    }

    fn parse<T: FromStr<Err: Display>>(&self, field: &Field) -> Result<Option<T>> {
        self.read(field, |text| text.parse().map_err(|why| anyhow!("{text:?}: {why}")))
    }

    fn refuse<const N: usize>(&self, fields: [&Field; N], why: &str) -> Result<()> {
        match fields.into_iter().flatten().next() {
            Some(value) => bail!("{}: {why}", self.place(value.span())),
            None => Ok(()),
        }
    }

    fn read<T>(&self, field: &Field, read: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
        field.as_ref().map(|value| self.read_value(value, read)).transpose()
    }

    fn read_value<T>(&self, value: &Spanned<Value>, read: impl Fn(&str) -> Result<T>) -> Result<T> {
        let meaning = match value.get_ref() {
            Value::String(text) => read(text.trim()),
            Value::Array(_) | Value::Table(_) => Err(anyhow!("expected a single value")),
            other => read(&other.to_string()),
        };
        meaning.with_context(|| self.place(value.span()))
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    fn place(&self, span: Range<usize>) -> String {
        format!("{}, line {}", self.path.display(), self.line(&span))
    }

    fn line(&self, span: &Range<usize>) -> usize {
        1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count()
    }
}
