//! The trainer's numbers, and the few vector operations on rows of them. Every row is a whole
//! number of vectors, and every result is the same on any processor.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use sixfold_hdl::connect6::network::Table;

const LANES: usize = 8;

/// A float for every number of every table: the weights, or something about each.
#[derive(Clone)]
pub(super) struct Tables(Vec<Vec<f32>>);

impl Tables {
    pub fn new(mut number: impl FnMut(Table, usize) -> f32) -> Tables {
        let mut numbers = |table: Table| (0..table.size()).map(|at| number(table, at)).collect();
        Tables(Table::ALL.iter().map(|&table| numbers(table)).collect())
    }

    #[inline(always)]
    pub fn of(&self, table: Table) -> &[f32] {
        &self.0[table as usize]
    }

    #[inline(always)]
    pub fn of_mut(&mut self, table: Table) -> &mut [f32] {
        &mut self.0[table as usize]
    }

    #[inline(always)]
    pub fn rows<const N: usize>(&self, table: Table) -> &[[f32; N]] {
        self.of(table).as_chunks().0
    }

    #[inline(always)]
    pub fn rows_mut<const N: usize>(&mut self, table: Table) -> &mut [[f32; N]] {
        self.of_mut(table).as_chunks_mut().0
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &[f32], vector: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &row[vector * LANES..][..LANES])
}

#[inline(always)]
fn store<S: Simd>(numbers: f32x8<S>, row: &mut [f32], vector: usize) {
    numbers.store_slice(&mut row[vector * LANES..][..LANES]);
}

/// Adds `factor` times the first of `terms`.
#[inline(always)]
pub(super) fn add<S: Simd, const N: usize>(
    simd: S,
    sums: &mut [f32; N],
    factor: f32,
    terms: &[f32],
) {
    for vector in 0..N / LANES {
        store(load(simd, terms, vector) * factor + load(simd, sums, vector), sums, vector);
    }
}

#[inline(always)]
pub(super) fn dot<S: Simd, const N: usize>(simd: S, left: [f32; N], right: &[f32; N]) -> f32 {
    let mut sums = f32x8::splat(simd, 0.0);
    for vector in 0..N / LANES {
        sums += load(simd, &left, vector) * load(simd, right, vector);
    }
    let [a, b, c, d, e, f, g, h] = sums.to_array();
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// What a shift down multiplies by.
pub(super) const fn scale(shift: usize) -> f32 {
    1.0 / (1 << shift) as f32
}

/// Shifts each sum down, and holds it between zero and the most that `bits` hold.
#[inline(always)]
pub(super) fn activate<S: Simd, const N: usize>(
    simd: S,
    mut sums: [f32; N],
    shift: usize,
    bits: usize,
) -> [f32; N] {
    for vector in 0..N / LANES {
        let levels = (load(simd, &sums, vector) * scale(shift)).floor();
        store(levels.max(0.0).min(((1 << bits) - 1) as f32), &mut sums, vector);
    }
    sums
}

/// The slopes before [`activate`], from those after it and its `outputs`.
#[inline(always)]
pub(super) fn deactivate<S: Simd, const N: usize>(
    simd: S,
    mut slopes: [f32; N],
    outputs: &[f32],
    shift: usize,
    bits: usize,
) -> [f32; N] {
    for vector in 0..N / LANES {
        let (after, outputs) = (load(simd, &slopes, vector), load(simd, outputs, vector));
        // One that is stuck at the top may still come down.
        let free =
            outputs.simd_gt(0.0) & (outputs.simd_lt(((1 << bits) - 1) as f32) | after.simd_gt(0.0));
        store(free.select(after * scale(shift), f32x8::splat(simd, 0.0)), &mut slopes, vector);
    }
    slopes
}
