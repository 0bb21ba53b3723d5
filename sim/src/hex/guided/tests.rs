use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::hex::Weights;
use sixfold_hdl::hex::network::shape::{CHANNELS, TAPS};

use super::convolution::{Bytes, Kernels, RUN};

#[test]
fn both_ways_to_convolve_give_the_sums_of_the_definition() {
    let (weights, mut random) = (Weights::default(), ChaCha8Rng::seed_from_u64(1));
    let levels: Vec<Bytes> =
        (0..40).map(|_| std::array::from_fn(|_| random.random_range(0..16))).collect();
    let starts: [usize; TAPS] = [0, 1, 9, 10, 11, 19, 20];
    for layer in weights.layers().iter().step_by(7) {
        let sum = |cell: usize, output: usize| -> i32 {
            let taps = layer.kernels[output].iter().zip(starts);
            let pairs = taps.flat_map(|(tap, start)| tap.iter().zip(levels[start + cell]));
            pairs.map(|(&weight, level)| i32::from(weight) * i32::from(level)).sum()
        };
        let expected = Vec::from_iter(
            (0..2 * RUN).map(|cell| std::array::from_fn(|output| sum(cell, output))),
        );
        for convolve in [Kernels::convolve, Kernels::convolve_portably] {
            let mut sums = vec![[0; CHANNELS]; 2 * RUN];
            convolve(&Kernels::new(layer), &levels, &starts, &mut sums);
            assert_eq!(sums, expected);
        }
    }
}
