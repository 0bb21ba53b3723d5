//! The slopes of one tap's weights: the sums, over a board, of each input times each output's slope.

use crate::hex::network::convolution::{QUAD, Quads, Sums, TILE};

/// By input and output. The members of a quad are four places of the board.
#[inline(always)]
pub(super) fn correlate(levels: &[Quads<u8>], slopes: &[Quads<i8>]) -> [Sums; TILE] {
    #[cfg(target_arch = "x86_64")]
    {
        let level = fearless_simd::Level::new();
        if let Some(avx512) = level.as_avx512() {
            return with_avx512(avx512, levels, slopes);
        } else if let Some(avx2) = level.as_avx2() {
            return with_avx2(avx2, levels, slopes);
        }
    }
    portably(levels, slopes)
}

pub(super) fn portably(levels: &[Quads<u8>], slopes: &[Quads<i8>]) -> [Sums; TILE] {
    let mut sums = [[0; TILE]; TILE];
    for (levels, slopes) in levels.iter().zip(slopes) {
        for (sums, levels) in sums.iter_mut().zip(levels.0) {
            for (sum, slopes) in sums.iter_mut().zip(slopes.0) {
                *sum +=
                    (0..QUAD).map(|at| i32::from(levels[at]) * i32::from(slopes[at])).sum::<i32>();
            }
        }
    }
    sums
}

fearless_simd::kernel!(
    pub(super) fn with_avx512(
        avx512: Avx512,
        levels: &[Quads<u8>],
        slopes: &[Quads<i8>],
    ) -> [Sums; TILE] {
        use std::arch::x86_64::*;

        use fearless_simd::{SimdBase, SimdInto, i8x64, i32x16};

        const INPUTS: usize = 8;
        let mut sums = [[0; TILE]; TILE];
        for (group, sums) in sums.as_chunks_mut::<INPUTS>().0.iter_mut().enumerate() {
            let mut parts = [[_mm512_setzero_si512(); 2]; INPUTS];
            for (levels, slopes) in levels.iter().zip(slopes) {
                let (first, second) = slopes.0.as_flattened().split_at(64);
                let first: __m512i = i8x64::from_slice(avx512, first).into();
                let second: __m512i = i8x64::from_slice(avx512, second).into();
                for (input, [low, high]) in parts.iter_mut().enumerate() {
                    let quad = i32::from_le_bytes(levels.0[INPUTS * group + input]);
                    *low = _mm512_dpbusd_epi32(*low, _mm512_set1_epi32(quad), first);
                    *high = _mm512_dpbusd_epi32(*high, _mm512_set1_epi32(quad), second);
                }
            }
            for (sums, part) in
                sums.as_flattened_mut().as_chunks_mut().0.iter_mut().zip(parts.as_flattened())
            {
                let part: i32x16<_> = (*part).simd_into(avx512);
                *sums = *part;
            }
        }
        sums
    }
);

fearless_simd::kernel!(
    pub(super) fn with_avx2(
        avx2: Avx2,
        levels: &[Quads<u8>],
        slopes: &[Quads<i8>],
    ) -> [Sums; TILE] {
        use std::arch::x86_64::*;

        use fearless_simd::{SimdBase, SimdInto, i8x32, i32x8};

        let mut sums = [[0; TILE]; TILE];
        for (input, sums) in sums.iter_mut().enumerate() {
            let mut parts = [_mm256_setzero_si256(); 4];
            for (levels, slopes) in levels.iter().zip(slopes) {
                let quad = _mm256_set1_epi32(i32::from_le_bytes(levels.0[input]));
                for (part, slopes) in parts.iter_mut().zip(slopes.0.as_flattened().chunks(32)) {
                    let pairs = _mm256_maddubs_epi16(quad, i8x32::from_slice(avx2, slopes).into());
                    *part = _mm256_add_epi32(*part, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
                }
            }
            for (sums, part) in sums.as_chunks_mut().0.iter_mut().zip(parts) {
                let part: i32x8<_> = part.simd_into(avx2);
                *sums = *part;
            }
        }
        sums
    }
);
