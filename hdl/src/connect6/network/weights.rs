//! The network's part of the weights file: its shape, and a few tables of whole numbers.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;

use serde::Deserialize;

use super::shape::Shape;
use super::tables::{Table, Tables};

/// [`Tables`] whose numbers all fit the gateware.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NetworkWeights(Tables<i16>);

/// The number that a table may hold which is nearest to `weight`.
#[inline]
fn nearest(table: Table, weight: f32) -> i16 {
    let range = table.range();
    let weight = weight.clamp((*range.start()).into(), (*range.end()).into());
    if table != Table::Mixing || weight.abs() < 2.0 {
        return weight.round() as i16;
    }
    // Half way from one power of two to the next is one and a half times the lower.
    (1 << ((weight.abs() * 4.0 / 3.0) as u16).ilog2()) * weight.signum() as i16
}

impl NetworkWeights {
    /// The weights that are nearest to these.
    #[inline]
    pub fn nearest(weights: &Tables<f32>) -> NetworkWeights {
        NetworkWeights(weights.map(nearest))
    }

    pub(super) fn get(&self, table: Table, row: usize, column: usize) -> i16 {
        self.row(table, row)[column]
    }
}

impl Deref for NetworkWeights {
    type Target = Tables<i16>;

    #[inline]
    fn deref(&self) -> &Tables<i16> {
        &self.0
    }
}

/// The `[network]` of a file, not yet checked.
#[derive(Deserialize)]
pub(in crate::connect6) struct NetworkFile {
    pub shape: Option<Shape>,
    #[serde(flatten)]
    tables: BTreeMap<String, Vec<Vec<i64>>>,
}

impl TryFrom<NetworkFile> for NetworkWeights {
    type Error = String;

    fn try_from(NetworkFile { shape, mut tables }: NetworkFile) -> Result<Self, String> {
        let shape = shape.unwrap_or(Shape::OF_VERSION_2);
        shape.check().map_err(|why| why.to_string())?;
        let mut weights = Tables::zeros(shape);
        for &table in Table::ALL {
            let ((name, range), height, width) =
                (table.facts(), table.rows(shape), table.columns(shape));
            let rows = tables.remove(name).ok_or_else(|| format!("network.{name} is missing"))?;
            if rows.len() != height || rows.iter().any(|row| row.len() != width) {
                let rows = if height == 1 { "row" } else { "rows" };
                return Err(format!(
                    "network.{name} must have {height} {rows} of {width} for the shape {shape}"
                ));
            }
            for (weight, number) in weights.of_mut(table).iter_mut().zip(rows.concat()) {
                *weight = nearest(table, number as f32);
                if i64::from(*weight) != number {
                    let kind =
                        if table == Table::Mixing { "zero and powers of two" } else { "numbers" };
                    let (low, high) = range.into_inner();
                    return Err(format!(
                        "network.{name} has {number}, but holds {kind} from {low} to {high}"
                    ));
                }
            }
        }
        match tables.keys().next() {
            Some(name) => Err(format!("the network has no table {name:?}")),
            None => Ok(NetworkWeights(weights)),
        }
    }
}

/// As the weights file has them, a row to a line.
impl fmt::Display for NetworkWeights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Shape { embedded, messages, mixed, hidden, margin } = self.shape();
        let inputs = format!("embedded = {embedded}, messages = {messages}");
        writeln!(
            f,
            "shape = {{ {inputs}, mixed = {mixed}, hidden = {hidden}, margin = {margin} }}"
        )?;
        for &table in Table::ALL {
            writeln!(f, "{} = [", table.facts().0)?;
            for row in self.of(table).chunks(table.columns(self.shape())) {
                writeln!(f, "    {row:?},")?;
            }
            writeln!(f, "]")?;
        }
        Ok(())
    }
}
