//! The sums of one layer's kernels over a board. Nearly all of the twin's time is spent here.

use sixfold_hdl::hex::Layer;
use sixfold_hdl::hex::network::shape::{CHANNELS, TAPS};

/// A cell's levels, or one vector of weights.
pub(super) type Bytes = [u8; CHANNELS];
pub(super) type Sums = [i32; CHANNELS];

/// The cells that are summed together, so that each load of weights serves several.
pub(super) const RUN: usize = 5;
/// The input channels that one vector of weights has, for each of its outputs.
const QUAD: usize = 4;
const QUADS: usize = CHANNELS / QUAD;
const OUTPUTS_A_VECTOR: usize = CHANNELS / QUAD;

/// Half of the outputs take two vectors of weights for each quad of inputs.
type Vectors = [[i8; CHANNELS]; 2];

/// A layer's kernels, by half of the outputs, tap, and quad of inputs.
pub(super) struct Kernels(Box<[[[Vectors; QUADS]; TAPS]; 2]>);

impl Kernels {
    pub fn new(layer: &Layer) -> Kernels {
        use std::array::from_fn;
        let vector = |first_output: usize, tap: usize, quad: usize| {
            from_fn(|at| layer.kernels[first_output + at / QUAD][tap][QUAD * quad + at % QUAD])
        };
        Kernels(Box::new(from_fn(|half| {
            from_fn(|tap| {
                from_fn(|quad| {
                    from_fn(|which| vector((2 * half + which) * OUTPUTS_A_VECTOR, tap, quad))
                })
            })
        })))
    }

    /// Fills `sums`, whose length is a multiple of [`RUN`]. The taps of its first cell are the
    /// `levels` at `starts`, and those of each later cell are one further on.
    pub fn convolve(&self, levels: &[Bytes], starts: &[usize; TAPS], sums: &mut [Sums]) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
            return with_avx2(avx2, self, levels, starts, sums);
        }
        self.convolve_portably(levels, starts, sums);
    }

    pub fn convolve_portably(&self, levels: &[Bytes], starts: &[usize; TAPS], sums: &mut [Sums]) {
        for (cell, sums) in sums.iter_mut().enumerate() {
            for (half, sums) in self.0.iter().zip(sums.chunks_exact_mut(CHANNELS / 2)) {
                let mut parts = [[0_i16; CHANNELS]; 2];
                for (quads, start) in half.iter().zip(starts) {
                    for (vectors, quad) in
                        quads.iter().zip(levels[start + cell].as_chunks::<QUAD>().0)
                    {
                        for (parts, weights) in parts.iter_mut().zip(vectors) {
                            for at in 0..CHANNELS {
                                parts[at] += i16::from(weights[at]) * i16::from(quad[at % QUAD]);
                            }
                        }
                    }
                }
                for (sum, parts) in sums.iter_mut().zip(parts.as_flattened().chunks_exact(QUAD)) {
                    *sum = parts.iter().sum::<i16>().into();
                }
            }
        }
    }
}

// No portable operation multiplies bytes and adds them in pairs, which is twice as fast.
#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    fn with_avx2(
        avx2: Avx2,
        kernels: &Kernels,
        levels: &[Bytes],
        starts: &[usize; TAPS],
        sums: &mut [Sums],
    ) {
        use std::arch::x86_64::*;

        use fearless_simd::{SimdBase, SimdInto, i8x32, i32x8};

        for (run, sums) in sums.as_chunks_mut::<RUN>().0.iter_mut().enumerate() {
            for half in 0..2 {
                let mut parts = [[_mm256_setzero_si256(); 2]; RUN];
                for tap in 0..TAPS {
                    let cells = &levels[starts[tap] + RUN * run..][..RUN];
                    for quad in 0..QUADS {
                        let [first, second] = &kernels.0[half][tap][quad];
                        let first: __m256i = i8x32::from_slice(avx2, first).into();
                        let second: __m256i = i8x32::from_slice(avx2, second).into();
                        for cell in 0..RUN {
                            let inputs = i32::from_le_bytes(cells[cell].as_chunks().0[quad]);
                            let (inputs, [low, high]) = (_mm256_set1_epi32(inputs), parts[cell]);
                            parts[cell] = [
                                _mm256_add_epi16(low, _mm256_maddubs_epi16(inputs, first)),
                                _mm256_add_epi16(high, _mm256_maddubs_epi16(inputs, second)),
                            ];
                        }
                    }
                }
                for cell in 0..RUN {
                    for (which, part) in parts[cell].into_iter().enumerate() {
                        let whole = _mm256_madd_epi16(part, _mm256_set1_epi16(1));
                        let whole: i32x8<_> = whole.simd_into(avx2);
                        sums[cell].as_chunks_mut().0[2 * half + which] = *whole;
                    }
                }
            }
        }
    }
);
