//! The sums of one layer's kernels at a run of cells. Nearly all of the twin's time is spent here.

use std::array::from_fn;

use sixfold_hdl::hex::network::shape::{CHANNELS, TAPS};

/// A cell's levels.
pub(in crate::hex) type Bytes = [u8; CHANNELS];
pub(in crate::hex) type Sums = [i32; CHANNELS];

/// The cells that are summed together, so that each load of weights serves several.
pub(in crate::hex) const RUN: usize = 10;
/// The products that one lane of a vector instruction adds up.
pub(in crate::hex) const QUAD: usize = 4;
const QUADS: usize = CHANNELS / QUAD;

/// A quad of factors for each channel.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(in crate::hex) struct Quads<T>(pub [[T; QUAD]; CHANNELS]);

/// A layer's kernels, by tap and quad of inputs.
pub(in crate::hex) struct Kernels(Box<[[Quads<i8>; QUADS]; TAPS]>);

impl Kernels {
    /// `weight` gives −1, 0 or 1 for an output, a tap and an input.
    pub fn new(weight: impl Fn(usize, usize, usize) -> i8) -> Kernels {
        let quads = |tap: usize, quad: usize| {
            Quads(from_fn(|output| from_fn(|at| weight(output, tap, QUAD * quad + at))))
        };
        Kernels(Box::new(from_fn(|tap| from_fn(|quad| quads(tap, quad)))))
    }

    /// The taps of the first cell are the `levels` at `starts`, and those of each later cell are
    /// one further on.
    #[inline(always)]
    pub fn convolve(&self, levels: &[Bytes], starts: &[usize; TAPS]) -> [Sums; RUN] {
        #[cfg(target_arch = "x86_64")]
        {
            let level = fearless_simd::Level::new();
            if let Some(avx512) = level.as_avx512() {
                return with_avx512(avx512, self, levels, starts);
            } else if let Some(avx2) = level.as_avx2() {
                return with_avx2(avx2, self, levels, starts);
            }
        }
        portably(self, levels, starts)
    }
}

pub(super) fn portably(kernels: &Kernels, levels: &[Bytes], starts: &[usize; TAPS]) -> [Sums; RUN] {
    from_fn(|cell| {
        let mut parts = [[0_i16; QUAD]; CHANNELS];
        for (quads, start) in kernels.0.iter().zip(starts) {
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
        kernels: &Kernels,
        levels: &[Bytes],
        starts: &[usize; TAPS],
    ) -> [Sums; RUN] {
        use std::arch::x86_64::*;

        use fearless_simd::{SimdBase, SimdInto, i8x64, i32x16};

        let mut parts = [[_mm512_setzero_si512(); 2]; RUN];
        for tap in 0..TAPS {
            let cells = &levels[starts[tap]..][..RUN];
            for quad in 0..QUADS {
                let (first, second) = kernels.0[tap][quad].0.as_flattened().split_at(64);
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
        let mut sums = [[0; CHANNELS]; RUN];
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
        kernels: &Kernels,
        levels: &[Bytes],
        starts: &[usize; TAPS],
    ) -> [Sums; RUN] {
        use std::arch::x86_64::*;

        use fearless_simd::{SimdBase, SimdInto, i8x32, i32x8};

        // There are registers for half of the cells and half of the outputs.
        const CELLS: usize = RUN / 2;
        let mut sums = [[0; CHANNELS]; RUN];
        for (first_cell, half) in [(0, 0), (0, 1), (CELLS, 0), (CELLS, 1)] {
            let mut parts = [[_mm256_setzero_si256(); 2]; CELLS];
            for tap in 0..TAPS {
                let cells = &levels[starts[tap] + first_cell..][..CELLS];
                for quad in 0..QUADS {
                    let weights = &kernels.0[tap][quad].0.as_flattened()[64 * half..];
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
