//! The network's tables, and where each number lies in them at any [`Shape`].

use std::ops::RangeInclusive;

use super::shape::{PATTERNS, STAGES, Shape, WINDOW_CLASSES};
use crate::connect6::sizes::TENSIONS;

/// One of the network's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    /// Its name in the file, and the numbers that it may hold.
    #[inline]
    pub(super) fn facts(self) -> (&'static str, RangeInclusive<i16>) {
        match self {
            Table::Embedding => ("embedding", -32..=31),
            Table::Windows => ("windows", -128..=63),
            Table::Mixing => ("mixing", -8..=8),
            Table::MixingBiases => ("mixing_biases", -1023..=1023),
            Table::Priors => ("priors", -15..=15),
            Table::Hidden => ("hidden", -127..=127),
            Table::HiddenBiases => ("hidden_biases", -2047..=2047),
            Table::Gains => ("gains", -127..=127),
            Table::Bias => ("bias", -127..=127),
        }
    }

    /// Its least and greatest numbers.
    #[inline]
    pub fn range(self) -> RangeInclusive<i16> {
        self.facts().1
    }

    /// Its rows, in a band for each layer whose channels they stand for, and its columns.
    #[inline]
    fn layout(self, shape: Shape) -> ([usize; 3], usize) {
        let Shape { embedded, messages, mixed, hidden, .. } = shape;
        match self {
            Table::Embedding => ([STAGES * 2 * PATTERNS, 0, 0], embedded),
            Table::Windows => ([STAGES * WINDOW_CLASSES, 0, 0], messages),
            Table::Mixing => ([embedded, messages, 0], mixed),
            Table::MixingBiases | Table::Priors => ([STAGES, 0, 0], mixed),
            Table::Hidden => ([embedded, messages, mixed], hidden),
            Table::HiddenBiases => ([TENSIONS, 0, 0], hidden),
            Table::Gains => ([1, 0, 0], hidden),
            Table::Bias => ([1, 0, 0], 1),
        }
    }

    pub(super) fn rows(self, shape: Shape) -> usize {
        self.layout(shape).0.iter().sum()
    }

    /// How many numbers a row has.
    #[inline]
    pub fn columns(self, shape: Shape) -> usize {
        self.layout(shape).1
    }
}

/// Something for every place in every [`Table`]: the weights, or what a trainer knows of each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tables<T> {
    shape: Shape,
    numbers: Vec<Vec<T>>,
}

impl<T: Copy + Default> Tables<T> {
    /// Filled with `number(table, row, column)`.
    pub fn new(shape: Shape, mut number: impl FnMut(Table, usize, usize) -> T) -> Self {
        let numbers = Table::ALL.iter().map(|&table| {
            let columns = table.columns(shape);
            let places = 0..table.rows(shape) * columns;
            places.map(|at| number(table, at / columns, at % columns)).collect()
        });
        Tables { shape, numbers: numbers.collect() }
    }

    /// All zeros.
    pub fn zeros(shape: Shape) -> Self {
        let zeros = |table: &Table| vec![T::default(); table.rows(shape) * table.columns(shape)];
        Tables { shape, numbers: Table::ALL.iter().map(zeros).collect() }
    }

    /// With `change(table, number)` in place of each number.
    pub fn map<U>(&self, change: impl Fn(Table, T) -> U) -> Tables<U> {
        let changed = |&table: &Table| self.of(table).iter().map(|&it| change(table, it)).collect();
        Tables { shape: self.shape, numbers: Table::ALL.iter().map(changed).collect() }
    }

    /// With the numbers of `other` for the channels that both shapes have: each layer's first ones.
    pub fn overlaid(mut self, other: &Self) -> Self {
        for &table in Table::ALL {
            let (bands, columns) = table.layout(self.shape);
            let (other_bands, other_columns) = table.layout(other.shape);
            let (mut to, mut from, shared) = (0, 0, ..columns.min(other_columns));
            for (rows, other_rows) in bands.into_iter().zip(other_bands) {
                for row in 0..rows.min(other_rows) {
                    self.row_mut(table, to + row)[shared]
                        .copy_from_slice(&other.row(table, from + row)[shared]);
                }
                (to, from) = (to + rows, from + other_rows);
            }
        }
        self
    }

    /// The widths that they are for.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// A table's numbers, row after row.
    pub fn of(&self, table: Table) -> &[T] {
        &self.numbers[table as usize]
    }

    /// The same, to change.
    pub fn of_mut(&mut self, table: Table) -> &mut [T] {
        &mut self.numbers[table as usize]
    }

    /// One row of a table.
    #[inline(always)]
    pub fn row(&self, table: Table, row: usize) -> &[T] {
        let columns = table.columns(self.shape);
        &self.of(table)[row * columns..][..columns]
    }

    /// The same, to change.
    #[inline(always)]
    pub fn row_mut(&mut self, table: Table, row: usize) -> &mut [T] {
        let columns = table.columns(self.shape);
        &mut self.of_mut(table)[row * columns..][..columns]
    }

    /// For vector code: `ROWS` rows from `first` on, and of each the `vector`th `LANES` numbers.
    #[inline(always)]
    pub fn strip<const ROWS: usize, const LANES: usize>(
        &self,
        table: Table,
        first: usize,
        vector: usize,
    ) -> [[T; LANES]; ROWS] {
        std::array::from_fn(|row| self.row(table, first + row).as_chunks().0[vector])
    }
}
