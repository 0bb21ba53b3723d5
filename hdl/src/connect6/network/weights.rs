//! The network's part of the weights file: a few tables of whole numbers.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::shape::{CHANNELS, EMBEDDED, HIDDEN, MESSAGES, MIXED, PATTERNS, STAGES, WINDOW_CLASSES};
use crate::connect6::sizes::TENSIONS;

/// One of the network's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Table {
    /// A row for each stage, side and pattern.
    Embedding,
    /// What a window adds to its cells' messages: a row for each stage and class.
    Windows,
    /// A row for each input. Each weight is zero or a power of two, so it costs one adder at most.
    Mixing,
    /// A row for each stage.
    MixingBiases,
    /// Each mixed channel's share of a cell's key: a row for each stage.
    Priors,
    /// Each channel's share of the hidden units: a row for each channel.
    Hidden,
    /// A row for each tension.
    HiddenBiases,
    /// Each hidden unit's share of the log-odds.
    Gains,
    /// What the log-odds start from.
    Bias,
}

impl Table {
    /// In the order of the file.
    pub const ALL: &[Table] = &[
        Table::Embedding,
        Table::Windows,
        Table::Mixing,
        Table::MixingBiases,
        Table::Priors,
        Table::Hidden,
        Table::HiddenBiases,
        Table::Gains,
        Table::Bias,
    ];

    /// Its name in the file, its rows and columns, and the numbers that it may hold.
    fn facts(self) -> (&'static str, usize, usize, RangeInclusive<i16>) {
        match self {
            Table::Embedding => ("embedding", STAGES * 2 * PATTERNS, EMBEDDED, -32..=31),
            Table::Windows => ("windows", STAGES * WINDOW_CLASSES, MESSAGES, -128..=63),
            Table::Mixing => ("mixing", EMBEDDED + MESSAGES, MIXED, -8..=8),
            Table::MixingBiases => ("mixing_biases", STAGES, MIXED, -1023..=1023),
            Table::Priors => ("priors", STAGES, MIXED, -15..=15),
            Table::Hidden => ("hidden", CHANNELS, HIDDEN, -127..=127),
            Table::HiddenBiases => ("hidden_biases", TENSIONS, HIDDEN, -2047..=2047),
            Table::Gains => ("gains", 1, HIDDEN, -127..=127),
            Table::Bias => ("bias", 1, 1, -127..=127),
        }
    }

    /// How many numbers a row has.
    pub fn columns(self) -> usize {
        self.facts().2
    }

    /// How many numbers it has in all.
    pub fn size(self) -> usize {
        self.facts().1 * self.columns()
    }

    /// Its least and greatest numbers.
    pub fn range(self) -> RangeInclusive<i16> {
        self.facts().3
    }

    /// The number that it may hold which is nearest to `weight`.
    pub fn nearest(self, weight: f32) -> i16 {
        let range = self.range();
        let weight = weight.clamp((*range.start()).into(), (*range.end()).into());
        if self != Table::Mixing || weight.abs() < 2.0 {
            return weight.round() as i16;
        }
        // Half way from one power of two to the next is one and a half times the lower.
        (1 << ((weight.abs() * 4.0 / 3.0) as u16).ilog2()) * weight.signum() as i16
    }

    fn read(self, rows: Vec<Vec<i64>>) -> Result<Vec<i16>, String> {
        let (name, height, width, range) = self.facts();
        if rows.len() != height || rows.iter().any(|row| row.len() != width) {
            let plural = |count: usize| if count == 1 { "" } else { "s" };
            let shape =
                format!("{height} row{} of {width} number{}", plural(height), plural(width));
            return Err(format!(
                "network.{name} must have {shape}; \
                 these weights are for a network of another shape, so train them again"
            ));
        }
        let checked = |number: i64| match self.nearest(number as f32) {
            nearest if i64::from(nearest) == number => Ok(nearest),
            _ => {
                let kind = if self == Table::Mixing { "zero and powers of two" } else { "numbers" };
                let (low, high) = (range.start(), range.end());
                Err(format!("network.{name} has {number}, but holds {kind} from {low} to {high}"))
            }
        };
        rows.into_iter().flatten().map(checked).collect()
    }
}

/// The numbers of every [`Table`]. They always fit the gateware.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "BTreeMap<String, Vec<Vec<i64>>>")]
pub struct NetworkWeights(Vec<Vec<i16>>);

impl NetworkWeights {
    /// The weights that are [nearest](Table::nearest) to `weight(table, index)`.
    pub fn nearest(mut weight: impl FnMut(Table, usize) -> f32) -> NetworkWeights {
        let mut numbers = |table: Table| {
            (0..table.size()).map(|index| table.nearest(weight(table, index))).collect()
        };
        NetworkWeights(Table::ALL.iter().map(|&table| numbers(table)).collect())
    }

    /// A table's numbers, row after row.
    pub fn numbers(&self, table: Table) -> &[i16] {
        &self.0[table as usize]
    }

    /// One number of a table.
    pub fn get(&self, table: Table, row: usize, column: usize) -> i16 {
        self.numbers(table)[row * table.columns() + column]
    }
}

impl TryFrom<BTreeMap<String, Vec<Vec<i64>>>> for NetworkWeights {
    type Error = String;

    fn try_from(mut tables: BTreeMap<String, Vec<Vec<i64>>>) -> Result<Self, String> {
        let mut read = |table: &Table| {
            let name = table.facts().0;
            table.read(tables.remove(name).ok_or_else(|| format!("network.{name} is missing"))?)
        };
        let numbers = Table::ALL.iter().map(&mut read).collect::<Result<_, _>>()?;
        match tables.keys().next() {
            Some(name) => Err(format!("the network has no table {name:?}")),
            None => Ok(NetworkWeights(numbers)),
        }
    }
}

/// The tables as the weights file has them, a row to a line.
impl fmt::Display for NetworkWeights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for &table in Table::ALL {
            writeln!(f, "{} = [", table.facts().0)?;
            for row in self.numbers(table).chunks(table.columns()) {
                writeln!(f, "    {row:?},")?;
            }
            writeln!(f, "]")?;
        }
        Ok(())
    }
}
