//! The vector code, against the network worked out cell by cell from its definition.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::connect6::Weights;
use sixfold_rules::connect6::{SIZE, WINDOW};

use super::*;
use crate::connect6::cell::Cell;

/// The mover's stones are `true`.
type Board = Vec<(usize, bool)>;

/// The windows through a place in one direction, each with the stones that both sides have in it.
fn windows(board: &Board, place: usize, step: usize) -> Vec<(Vec<usize>, [usize; 2])> {
    let cells = |back: usize| {
        Some(Vec::from_iter((place.checked_sub(back * step)?..).step_by(step).take(WINDOW)))
    };
    let on_board = |cells: &Vec<usize>| cells.iter().all(|&at| at < PLACES && at % STRIDE < SIZE);
    let counted = |cells: Vec<usize>| {
        let count = |own| cells.iter().filter(|&&at| board.contains(&(at, own))).count().min(4);
        let counts = [count(true), count(false)];
        (cells, counts)
    };
    (0..WINDOW).filter_map(cells).filter(on_board).map(counted).collect()
}

fn pattern_at(board: &Board, place: usize, step: usize, side: usize) -> usize {
    let open = windows(board, place, step).into_iter().filter(|(_, counts)| counts[1 - side] == 0);
    let levels: Vec<u8> = open.map(|(_, counts)| counts[side] as u8 + 1).collect();
    let count = |level| levels.iter().filter(|&&it| it == level).count() as u8;
    levels.iter().max().map_or(0, |&top| pattern(top, count(top), count(top - 1)).into())
}

/// The odds, and the candidates of every page with their surprisals.
fn defined(
    weights: &NetworkWeights,
    board: &Board,
    second: bool,
    tension: usize,
    seed: u16,
) -> (u8, Vec<(Cell, u8)>) {
    let get = |table, row, column| i32::from(weights.get(table, row, column));
    let level = |sum: i32, shift: usize| (sum >> shift).clamp(0, CHANNEL_MAX.into());
    let stage = usize::from(second);
    let empty = |place: usize| place % STRIDE < SIZE && board.iter().all(|stone| stone.0 != place);
    let embed = |place: usize| {
        let found = (0..8).map(|at| (at / 4, pattern_at(board, place, STEPS[at % 4], at / 4)));
        let rows = Vec::from_iter(found.map(|(side, found)| (2 * stage + side) * PATTERNS + found));
        let sum = |channel| rows.iter().map(|&row| get(Table::Embedding, row, channel)).sum();
        let active = empty(place) && rows.iter().any(|row| row % PATTERNS >= 2);
        active.then(|| Vec::from_iter((0..EMBEDDED).map(|channel| level(sum(channel), 0))))
    };
    let embedded = Vec::from_iter((0..PLACES).map(embed));
    let reply = |(cells, counts): &(Vec<usize>, [usize; 2]), channel: usize| {
        let class = match *counts {
            [own @ 1..=4, 0] => own - 1,
            [0, other @ 1..=4] => other + 3,
            _ => return 0,
        };
        let sum: i32 = cells.iter().flat_map(|&at| &embedded[at]).map(|it| it[channel]).sum();
        level(
            (sum >> WINDOW_SHIFT) + get(Table::Windows, stage * WINDOW_CLASSES + class, channel),
            0,
        )
    };

    let (mut pools, mut keys, mut register) = ([0; CHANNELS], Vec::new(), DITHER_START | seed);
    for (place, embedded) in embedded.iter().enumerate() {
        let mut key = i32::from(IDLE_KEY);
        if let Some(mut channels) = embedded.clone() {
            let through = STEPS.map(|step| windows(board, place, step)).concat();
            let replies = |channel| through.iter().map(|window| reply(window, channel)).sum();
            channels.extend((0..MESSAGES).map(|channel| level(replies(channel), GATHER_SHIFT)));
            let mix = |to: usize| {
                let sum: i32 =
                    (0..).zip(&channels).map(|(from, x)| x * get(Table::Mixing, from, to)).sum();
                level(sum + get(Table::MixingBiases, stage, to), MIX_SHIFT)
            };
            let mixed = Vec::from_iter((0..MIXED).map(mix));
            let logit: i32 =
                (0..).zip(&mixed).map(|(at, x)| x * get(Table::Priors, stage, at)).sum();
            key = ((logit >> PRIOR_SHIFT) + i32::from(register % 4) + 512).clamp(2, 1023);
            pools.iter_mut().zip(channels.iter().chain(&mixed)).for_each(|(pool, x)| *pool += x);
        }
        keys.extend(empty(place).then_some((-key, CELLS[place])));
        register = (register >> 1) ^ ((register & 1) * DITHER_TAPS);
    }

    let share = |unit: usize| {
        let sum: i32 =
            (0..).zip(pools).map(|(at, x)| (x >> POOL_SHIFT) * get(Table::Hidden, at, unit)).sum();
        let sum = (sum >> HIDDEN_SHIFT) + get(Table::HiddenBiases, tension, unit);
        sum.clamp(0, 4095) * get(Table::Gains, 0, unit)
    };
    let odds = ((0..HIDDEN).map(share).sum::<i32>() >> GAIN_SHIFT) + get(Table::Bias, 0, 0) + 128;
    keys.sort_unstable();
    let candidate =
        |&(key, cell): &(i32, Cell)| (cell, ((key - keys[0].0) >> KEY_SHIFT).min(15) as u8);
    (odds.clamp(0, 255) as u8, keys.iter().take(PAGE * PAGES).map(candidate).collect())
}

#[test]
fn sparse_crowded_and_nearly_full_boards_give_what_the_definition_does() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let anything = NetworkWeights::nearest(|table, _| random.random_range(table.range()).into());
    for weights in [Weights::default().network.unwrap(), anything] {
        let mut network = Network::new(&weights, 0x5a3);
        for (turn, count) in [40, 350, 1, 12, 100, 0, 25, 7].into_iter().enumerate() {
            let cells = rand::seq::index::sample(&mut random, SIZE * SIZE, count).into_iter();
            let board: Board =
                cells.map(|at| (at / SIZE * STRIDE + at % SIZE, random.random())).collect();
            let (mover, second) = (Side::at_depth(turn), turn % 2 == 1);
            let mut stones = Stones::default();
            for &(place, own) in &board {
                stones.set(CELLS[place], Some(if own { mover } else { mover.other() }));
            }
            let pass = network.pass(&stones, mover, second);
            let found = (0..PAGE * PAGES).filter_map(|rank| pass.page(rank / PAGE).candidate(rank));
            let found = (pass.odds(turn), found.map(|it| (it.cell, it.surprisal)).collect());
            assert_eq!(found, defined(&weights, &board, second, turn, 0x5a3), "{count} stones");
        }
    }
}
