//! Batches of playouts. The gateware floods every cell of a board at once; the twin takes a cell
//! at a time, in hundreds of boards at once.

use std::cmp::Reverse;

use sixfold_hdl::hex::constants::{BATCH, CHILDREN, DICE, ROUNDS};
use sixfold_rules::Colour;

use super::lanes::Lanes;
use super::stones::{PLACES, Place, STRIDE, Stones, place};

type Boards = [Lanes; PLACES];

/// An empty cell, with the playouts in which its colour won.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub place: Place,
    pub agreement: u32,
}

/// What a batch found.
pub struct Batch {
    dark_wins: u32,
    /// The best first.
    pub candidates: Vec<Candidate>,
}

impl Batch {
    pub fn play(stones: &Stones, bridges: &[(Place, Place)], dice: &mut Dice) -> Batch {
        let mut candidates: Vec<_> =
            stones.empty().map(|place| Candidate { place, agreement: 0 }).collect();
        let mut dark = dark_stones(stones);
        let mut colours = [[0; Lanes::ROUNDS]; PLACES];
        let mut dark_wins = 0;
        for first in (0..ROUNDS as usize).step_by(Lanes::ROUNDS) {
            let rounds = Lanes::ROUNDS.min(ROUNDS as usize - first);
            dice.roll(stones.size, rounds, &mut colours);
            for &Candidate { place, .. } in &candidates {
                dark[place] = Lanes::from_rounds(&colours[place]);
            }
            for &(earlier, later) in bridges {
                dark[later] = !dark[earlier];
            }
            let (won, counted) = (dark_joins(stones.size, &dark), Lanes::first_rounds(rounds));
            dark_wins += (won & counted).count();
            for candidate in &mut candidates {
                candidate.agreement += (!(dark[candidate.place] ^ won) & counted).count();
            }
        }
        // The gateware fills the units once more, to push the last boards out.
        dice.roll(stones.size, 1, &mut colours);
        candidates.sort_by_key(|candidate| Reverse(candidate.agreement));
        candidates.truncate(CHILDREN);
        Batch { dark_wins, candidates }
    }

    pub fn wins(&self, colour: Colour) -> u32 {
        match colour {
            Colour::Dark => self.dark_wins,
            Colour::Light => BATCH - self.dark_wins,
        }
    }
}

/// The empty cells with which `colour` would have its edges joined, in reading order.
pub fn winning_cells(stones: &Stones, colour: Colour) -> Vec<Place> {
    let taken = if colour == Colour::Dark { Lanes::ALL } else { Lanes::NONE };
    let mut dark = dark_stones(stones);
    stones.empty().for_each(|place| dark[place] = !taken);
    let wins = |&place: &Place| {
        dark[place] = taken;
        let won = dark_joins(stones.size, &dark) == taken;
        dark[place] = !taken;
        won
    };
    stones.empty().filter(wins).collect()
}

fn dark_stones(stones: &Stones) -> Boards {
    stones.places.map(|stone| if stone == Some(Colour::Dark) { Lanes::ALL } else { Lanes::NONE })
}

/// The boards on which dark joins top and bottom: sweeps down and up until none is in doubt.
fn dark_joins(size: usize, dark: &Boards) -> Lanes {
    let mut wet = [Lanes::NONE; PLACES];
    wet[..STRIDE].fill(Lanes::ALL);
    loop {
        let mut grew = Lanes::NONE;
        for row in 0..size {
            let mut left = Lanes::NONE;
            for at in place(row, 0)..place(row, size) {
                left = wet[at] | dark[at] & (left | wet[at - STRIDE] | wet[at - STRIDE + 1]);
                wet[at] = left;
            }
        }
        for row in (0..size).rev() {
            let mut right = Lanes::NONE;
            for at in (place(row, 0)..place(row, size)).rev() {
                right = wet[at] | dark[at] & (right | wet[at + STRIDE] | wet[at + STRIDE - 1]);
                grew = grew | right ^ wet[at];
                wet[at] = right;
            }
        }
        let bottom = &wet[place(size - 1, 0)..place(size - 1, size)];
        let joined = bottom.iter().fold(Lanes::NONE, |joined, &cell| joined | cell);
        if grew & !joined == Lanes::NONE {
            return joined;
        }
    }
}

/// The gateware's xorshift generators, one for every eight columns.
pub struct Dice([u64; DICE.len()]);

impl Dice {
    pub fn new(seed: u16) -> Dice {
        Dice(DICE.map(|state| state ^ u64::from(seed)))
    }

    fn roll(&mut self, size: usize, rounds: usize, colours: &mut [[u8; Lanes::ROUNDS]; PLACES]) {
        for (state, column) in self.0.iter_mut().zip((0..size).step_by(8)) {
            for round in 0..rounds {
                for row in 0..size {
                    // Bytes beyond the last column fall on the frame, which is never read.
                    let cells = &mut colours[place(row, column)..][..8.min(STRIDE - column)];
                    for (cell, byte) in cells.iter_mut().zip(state.to_le_bytes()) {
                        cell[round] = byte;
                    }
                    *state ^= *state << 13;
                    *state ^= *state >> 7;
                    *state ^= *state << 17;
                }
            }
        }
    }
}
