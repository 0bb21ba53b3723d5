use std::array::from_fn;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::hex::Weights;
use sixfold_hdl::hex::network::shape::{OUTPUT_BITS, Shape, TAPS};
use sixfold_hdl::hex::network::{pass_clocks, verilog};
use sixfold_rules::hex::Size;

use super::Network;
use super::convolution::{self, Bytes, Kernels, RUN, Sums, TILE};
use crate::board::{Design, Pins, SimulatedBoard, VerilatedBoard};

#[test]
fn every_way_to_convolve_gives_the_sums_of_the_definition() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let weights = random_weights(Shape::USUAL, 2, &mut random);
    // The trainer sends whole bytes through, not only levels.
    let levels: Vec<Bytes> = (0..40).map(|_| random.random()).collect();
    let (layer, starts) = (&weights.layers()[0], [0, 1, 9, 10, 11, 19, 20]);
    let sum = |cell: usize, output: usize| -> i32 {
        let weight = |tap: usize, input: usize| i32::from(layer.kernels[output][tap][input]);
        let product =
            |tap, input| weight(tap, input) * i32::from(levels[starts[tap] + cell][input]);
        (0..TAPS * TILE).map(|term| product(term / TILE, term % TILE)).sum()
    };
    let expected: [Sums; RUN] = from_fn(|cell| from_fn(|output| sum(cell, output)));
    let kernels = Kernels::new(TILE, 0, |output, tap, input| layer.kernels[output][tap][input]);
    assert_eq!(convolution::portably(&kernels.0[0], &levels, &starts), expected);
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        assert_eq!(convolution::with_avx2(avx2, &kernels.0[0], &levels, &starts), expected);
    }
    assert_eq!(kernels.convolve(&[levels], 0, &starts), expected);
}

/// Numbers that are large enough to reach every limit, and yet leave the outputs varied.
fn random_weights(shape: Shape, layers: usize, random: &mut ChaCha8Rng) -> Weights {
    let usual = Weights::default().reshaped(shape).unwrap();
    let (mut value, mut layers) = (usual.value().clone(), usual.layers()[..layers].to_vec());
    for unit in value.hidden.iter_mut().chain([&mut value.odds]) {
        unit.fill_with(|| random.random_range(-100..=100));
    }
    for layer in &mut layers {
        layer.gains.fill_with(|| random.random_range(-2047..=2047) >> random.random_range(0..6));
        layer.biases.fill_with(|| random.random_range(-6000..=6000));
        let signs = layer.kernels.as_flattened_mut().iter_mut().flatten();
        signs.for_each(|sign| *sign = random.random_range(-1..=1));
    }
    usual.with_network(value, layers).unwrap()
}

/// Compares the layers in order, so that the first to differ is the one at fault.
fn compare_each_layer(shape: Shape, lanes: usize) {
    const SIZE: usize = 4;
    const LAYERS: usize = 4;
    let mut random = ChaCha8Rng::seed_from_u64(lanes as u64);
    let (weights, size) = (random_weights(shape, LAYERS, &mut random), Size::new(SIZE).unwrap());
    let (network, planes) = (Network::new(weights.clone()), random.random::<u128>());
    let mut maps = network.maps(SIZE);
    let twin = network.pass(&mut maps, planes.to_le_bytes().into_iter());

    let verilog = format!(
        "`define SIZE {SIZE}\n`define LAYERS {LAYERS}\n`define LANES {lanes}\n\
         `define CHANNELS {}\n`define BOARD 128'd{planes}\n{}{}",
        shape.channels,
        include_str!("taps.v"),
        verilog(size, &weights, lanes).unwrap()
    );
    let bench = Design {
        verilog,
        top: "taps".into(),
        pins: Pins::default(),
        clock_hz: 8,
        baud: 1,
        is_trusted: true,
    };
    let mut board = VerilatedBoard::new(&bench).unwrap();
    board.run(2 * pass_clocks(size, &weights, lanes) as u64).unwrap();
    board.set_switches(1);
    let mut read = |count: usize, nibbles: usize| {
        let mut nibble = |at| board.run(1).map(|()| i32::from(board.leds()) << (4 * at)).unwrap();
        Vec::<i32>::from_iter((0..count).map(|_| (0..nibbles).map(&mut nibble).sum()))
    };

    for (layer, tiles) in maps.levels[1..].iter().enumerate() {
        for channel in 0..shape.channels {
            let map = &tiles[channel / TILE][maps.grid.margin()..];
            let levels = maps.grid.places().map(|place| i32::from(map[place][channel % TILE]));
            assert_eq!(
                read(SIZE * SIZE, 1),
                Vec::from_iter(levels),
                "layer {layer}, channel {channel}"
            );
        }
    }
    let keys = twin.keys.iter().map(|key| key + (1 << (OUTPUT_BITS - 1)));
    assert_eq!(read(SIZE * SIZE, 4), Vec::from_iter(keys), "the keys");
    assert_eq!(read(shape.channels, 4), twin.pools, "the pools");
    assert_eq!(read(1, 4), [i32::from(twin.mean())], "the value");
}

#[test]
fn each_layer_is_the_twins_at_every_width_and_number_of_lanes() {
    for (channels, hidden, lanes) in [(16, 8, 1), (32, 16, 8), (48, 9, 4), (64, 64, 2)] {
        println!("{channels} channels on {lanes} lanes");
        compare_each_layer(Shape { channels, hidden }, lanes);
    }
}
