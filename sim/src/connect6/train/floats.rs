//! The trainer's few operations on vectors of floats. Every result is the same on any processor.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use sixfold_hdl::connect6::network::shape::Shape;
use sixfold_hdl::connect6::network::{Table, Tables};

pub(super) const LANES: usize = 8;
pub(super) type Vector = [f32; LANES];
pub(super) const ZEROS: Vector = [0.0; LANES];

/// The least shape that holds this one, and whose every layer is a whole number of vectors.
pub(super) fn in_vectors(Shape { embedded, messages, mixed, hidden, margin }: Shape) -> Shape {
    let [embedded, messages, mixed, hidden] =
        [embedded, messages, mixed, hidden].map(|width| width.next_multiple_of(LANES));
    Shape { embedded, messages, mixed, hidden, margin }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, vector: &Vector) -> f32x8<S> {
    f32x8::from_slice(simd, vector)
}

/// Adds `factor` times the `terms`.
#[inline(always)]
pub(super) fn add<S: Simd>(simd: S, sums: &mut Vector, factor: f32, terms: &Vector) {
    (load(simd, terms) * factor + load(simd, sums)).store_slice(sums);
}

/// Adds to a [strip](Tables::strip) of a table.
#[inline(always)]
pub(super) fn add_strip<S: Simd>(
    simd: S,
    sums: &mut Tables<f32>,
    (table, first, vector): (Table, usize, usize),
    terms: &[Vector],
) {
    for (row, terms) in (first..).zip(terms) {
        add(simd, &mut sums.row_mut(table, row).as_chunks_mut().0[vector], 1.0, terms);
    }
}

#[inline(always)]
pub(super) fn dot<S: Simd>(simd: S, left: &Vector, right: &Vector) -> f32 {
    let [a, b, c, d, e, f, g, h] = (load(simd, left) * load(simd, right)).to_array();
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// What a shift down multiplies by.
pub(super) const fn scale(shift: usize) -> f32 {
    1.0 / (1 << shift) as f32
}

/// Shifts each sum down, and holds it between zero and the most that `bits` hold.
#[inline(always)]
pub(super) fn activate<S: Simd>(simd: S, sums: &Vector, shift: usize, bits: usize) -> Vector {
    (load(simd, sums) * scale(shift)).floor().max(0.0).min(((1 << bits) - 1) as f32).to_array()
}

/// The slopes before [`activate`], from those `after` it and its `outputs`.
#[inline(always)]
pub(super) fn deactivate<S: Simd>(
    simd: S,
    after: &Vector,
    outputs: &Vector,
    shift: usize,
    bits: usize,
) -> Vector {
    let (after, outputs) = (load(simd, after), load(simd, outputs));
    // One that is stuck at the top may still come down.
    let free =
        outputs.simd_gt(0.0) & (outputs.simd_lt(((1 << bits) - 1) as f32) | after.simd_gt(0.0));
    free.select(after * scale(shift), f32x8::splat(simd, 0.0)).to_array()
}
