//! The sums of one layer's kernels at a run of cells. Nearly all of the twin's time is spent here.

use std::array::from_fn;
use std::iter::repeat;

use sixfold_hdl::hex::network::shape::TAPS;

/// The channels that are worked on together. A wider network has several such *tiles*, and the last
/// is filled up with channels that stay zero.
pub(in crate::hex) const TILE: usize = 32;

/// A cell's levels in one tile.
pub(in crate::hex) type Bytes = [u8; TILE];
pub(in crate::hex) type Sums = [i32; TILE];

/// The cells that are summed together, so that each load of weights serves several.
pub(in crate::hex) const RUN: usize = 10;
/// The products that one lane of a vector instruction adds up.
pub(in crate::hex) const QUAD: usize = 4;
const QUADS: usize = TILE / QUAD;

/// A quad of factors for each channel.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(in crate::hex) struct Quads<T>(pub [[T; QUAD]; TILE]);

/// The weights from one tile to another, by tap and quad of inputs.
type Block = [[Quads<i8>; QUADS]; TAPS];

/// The kernels of one tile of outputs, by tile of inputs.
pub(in crate::hex) struct Kernels(pub(super) Vec<Block>);

impl Kernels {
    /// `weight` gives −1, 0 or 1 for an output, a tap and an input, each of so many `channels`.
    pub fn new(channels: usize, tile: usize, weight: impl Fn(usize, usize, usize) -> i8) -> Self {
        let mut blocks = vec![[[Quads([[0; QUAD]; TILE]); QUADS]; TAPS]; channels.div_ceil(TILE)];
        for (at, output) in (TILE * tile..channels).take(TILE).enumerate() {
            for (tap, quad) in (0..TAPS).flat_map(|tap| repeat(tap).zip(0..channels / QUAD)) {
                blocks[quad / QUADS][tap][quad % QUADS].0[at] =
                    from_fn(|member| weight(output, tap, QUAD * quad + member));
            }
        }
        Kernels(blocks)
    }

    /// The taps of the run's first cell are at `starts` in the `tiles`, counting from `first`.
    /// Those of each later cell are one further on.
    #[inline(always)]
    pub fn convolve(
        &self,
        tiles: &[Vec<Bytes>],
        first: usize,
        starts: &[usize; TAPS],
    ) -> [Sums; RUN] {
        // This saves a copy of the sums.
        if let ([block, ..], [levels]) = (&self.0[..], tiles) {
            return convolve(block, &levels[first..], starts);
        }
        let mut sums = [[0_i32; TILE]; RUN];
        for (block, levels) in self.0.iter().zip(tiles) {
            let more = convolve(block, &levels[first..], starts);
            for (sum, &more) in sums.as_flattened_mut().iter_mut().zip(more.as_flattened()) {
                *sum = sum.wrapping_add(more);
            }
        }
        sums
    }
}

#[inline(always)]
fn convolve(block: &Block, levels: &[Bytes], starts: &[usize; TAPS]) -> [Sums; RUN] {
    #[cfg(target_arch = "x86_64")]
    {
        let level = fearless_simd::Level::new();
        if let Some(avx512) = level.as_avx512() {
            return with_avx512(avx512, block, levels, starts);
        } else if let Some(avx2) = level.as_avx2() {
            return with_avx2(avx2, block, levels, starts);
        }
    }
    portably(block, levels, starts)
}

pub(super) fn portably(block: &Block, levels: &[Bytes], starts: &[usize; TAPS]) -> [Sums; RUN] {
    from_fn(|cell| {
        let mut parts = [[0_i16; QUAD]; TILE];
        for (quads, start) in block.iter().zip(starts) {
            for (weights, inputs) in quads.iter().zip(levels[start + cell].as_chunks::<QUAD>().0) {
                for (parts, weights) in parts.iter_mut().zip(&weights.0) {
                    for at in 0..QUAD {
                        parts[at] += i16::from(weights[at]) * i16::from(inputs[at]);
                    }
                }
            }
        }
        parts.map(|parts| parts.into_iter().map(i32::from).sum())
    })
}

// No portable operation multiplies bytes and adds them up, which is several times as fast.
fearless_simd::kernel!(
    pub(super) fn with_avx512(
        avx512: Avx512,
        block: &Block,
        levels: &[Bytes],
        starts: &[usize; TAPS],
    ) -> [Sums; RUN] {
        use std::arch::x86_64::*;

        use fearless_simd::{SimdBase, SimdInto, i8x64, i32x16};

        let mut parts = [[_mm512_setzero_si512(); 2]; RUN];
        for tap in 0..TAPS {
            let cells = &levels[starts[tap]..][..RUN];
            for (quad, weights) in block[tap].iter().enumerate() {
                let (first, second) = weights.0.as_flattened().split_at(64);
                let first: __m512i = i8x64::from_slice(avx512, first).into();
                let second: __m512i = i8x64::from_slice(avx512, second).into();
                for cell in 0..RUN {
                    let inputs = i32::from_le_bytes(cells[cell].as_chunks().0[quad]);
                    let (inputs, [low, high]) = (_mm512_set1_epi32(inputs), parts[cell]);
                    parts[cell] = [
                        _mm512_dpbusd_epi32(low, inputs, first),
                        _mm512_dpbusd_epi32(high, inputs, second),
                    ];
                }
            }
        }
        let mut sums = [[0; TILE]; RUN];
        for (sums, part) in
            sums.as_flattened_mut().as_chunks_mut().0.iter_mut().zip(parts.as_flattened())
        {
            let part: i32x16<_> = (*part).simd_into(avx512);
            *sums = *part;
        }
        sums
    }
);

fearless_simd::kernel!(
    pub(super) fn with_avx2(
        avx2: Avx2,
        block: &Block,
        levels: &[Bytes],
        starts: &[usize; TAPS],
    ) -> [Sums; RUN] {
        use std::arch::x86_64::*;

        use fearless_simd::{SimdBase, SimdInto, i8x32, i32x8};

        // There are registers for half of the cells and half of the outputs.
        const CELLS: usize = RUN / 2;
        let mut sums = [[0; TILE]; RUN];
        for (first_cell, half) in [(0, 0), (0, 1), (CELLS, 0), (CELLS, 1)] {
            let mut parts = [[_mm256_setzero_si256(); 2]; CELLS];
            for tap in 0..TAPS {
                let cells = &levels[starts[tap] + first_cell..][..CELLS];
                for (quad, weights) in block[tap].iter().enumerate() {
                    let weights = &weights.0.as_flattened()[64 * half..];
                    let first: __m256i = i8x32::from_slice(avx2, &weights[..32]).into();
                    let second: __m256i = i8x32::from_slice(avx2, &weights[32..64]).into();
                    for cell in 0..CELLS {
                        let inputs = i32::from_le_bytes(cells[cell].as_chunks().0[quad]);
                        let (inputs, [low, high]) = (_mm256_set1_epi32(inputs), parts[cell]);
                        parts[cell] = [
                            _mm256_add_epi16(low, _mm256_maddubs_epi16(inputs, first)),
                            _mm256_add_epi16(high, _mm256_maddubs_epi16(inputs, second)),
                        ];
                    }
                }
            }
            for cell in 0..CELLS {
                for (which, part) in parts[cell].into_iter().enumerate() {
                    let whole = _mm256_madd_epi16(part, _mm256_set1_epi16(1));
                    let whole: i32x8<_> = whole.simd_into(avx2);
                    sums[first_cell + cell].as_chunks_mut().0[2 * half + which] = *whole;
                }
            }
        }
        sums
    }
);
