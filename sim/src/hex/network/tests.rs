use std::array::from_fn;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::hex::Weights;
use sixfold_hdl::hex::network::shape::TAPS;

use super::convolution::{self, Bytes, Kernels, RUN, Sums};

#[test]
fn every_way_to_convolve_gives_the_sums_of_the_definition() {
    let (weights, mut random) = (Weights::default(), ChaCha8Rng::seed_from_u64(1));
    // The trainer sends whole bytes through, not only levels.
    let levels: Vec<Bytes> = (0..40).map(|_| random.random()).collect();
    let starts: [usize; TAPS] = [0, 1, 9, 10, 11, 19, 20];
    for layer in weights.layers().iter().step_by(7) {
        let sum = |cell: usize, output: usize| -> i32 {
            let taps = layer.kernels[output].iter().zip(starts);
            let pairs = taps.flat_map(|(tap, start)| tap.iter().zip(levels[start + cell]));
            pairs.map(|(&weight, level)| i32::from(weight) * i32::from(level)).sum()
        };
        let expected: [Sums; RUN] = from_fn(|cell| from_fn(|output| sum(cell, output)));
        let kernels = Kernels::new(|output, tap, input| layer.kernels[output][tap][input]);
        assert_eq!(kernels.convolve(&levels, &starts), expected);
        assert_eq!(convolution::portably(&kernels, &levels, &starts), expected);
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
            assert_eq!(convolution::with_avx2(avx2, &kernels, &levels, &starts), expected);
        }
    }
}
