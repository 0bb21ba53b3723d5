//! Random games, on bitboards.

use rand::RngCore;
use rand_chacha::ChaCha8Rng;

use super::{Board, Size};
use crate::Colour;

type Rows = [u32; Size::MAX];

impl Board {
    /// How many of `games` dark wins, when `to_move` and its opponent lay stones at random in turn.
    pub fn random_dark_wins(&self, to_move: Colour, games: u32, random: &mut ChaCha8Rng) -> u32 {
        // Playing on past a win does not change the winner, so a game is a full board on which each
        // side has its share of the empty cells. Toss for each, then mend the count.
        let size = self.size().get();
        let cells: Vec<_> =
            self.empty_cells().map(|cell| (cell.row(), 1 << cell.column())).collect();
        let share = (cells.len() as u32 + u32::from(to_move == Colour::Dark)) / 2;
        let mut empty = Rows::default();
        cells.iter().for_each(|&(row, bit)| empty[row] |= bit);

        let dark_wins = |_: &u32| {
            let (mut dark, mut taken) = (*self.rows(Colour::Dark), 0);
            for row in 0..size {
                let tossed = random.next_u32() & empty[row];
                dark[row] |= tossed;
                taken += tossed.count_ones();
            }
            let surplus = if taken > share { !0 } else { 0 };
            let mut wrong = taken.abs_diff(share);
            while wrong > 0 {
                let index = (u64::from(random.next_u32()) * cells.len() as u64) >> 32;
                let (row, bit) = cells[index as usize];
                let flipped = !(dark[row] ^ surplus) & bit;
                dark[row] ^= flipped;
                wrong -= u32::from(flipped != 0);
            }
            joins_top_and_bottom(&dark, size)
        };
        (0..games).filter(dark_wins).count() as u32
    }
}

/// Floods down from the top, and turns back whenever the flood reaches more of the row above.
fn joins_top_and_bottom(stones: &Rows, size: usize) -> bool {
    let mut wet = Rows::default();
    wet[0] = stones[0];
    let mut row = 0;
    while row + 1 < size {
        let above = (wet[row] | wet[row] << 1) & if row > 0 { stones[row - 1] } else { 0 };
        if above != 0 && above & !wet[row - 1] != 0 {
            row -= 1;
            wet[row] |= runs_holding(above, stones[row]);
        } else if wet[row] == 0 {
            return false;
        } else {
            let below = (wet[row] | wet[row] >> 1) & stones[row + 1];
            row += 1;
            wet[row] |= runs_holding(below, stones[row]);
        }
    }
    wet[row] != 0
}

/// The unbroken runs of `stones` that hold a bit of `seeds`, which are stones too.
fn runs_holding(seeds: u32, stones: u32) -> u32 {
    // A carry goes to the top of each run. Steps of doubling length then bring it to the bottom.
    let mut runs = seeds | ((stones + seeds) ^ stones) & stones;
    let (mut unbroken, mut step) = (stones, 1);
    while step < Size::MAX {
        runs |= runs >> step & unbroken;
        unbroken &= unbroken >> step;
        step *= 2;
    }
    runs
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::hex::Position;

    #[test]
    fn a_full_board_goes_to_its_winner() {
        let mut random = ChaCha8Rng::seed_from_u64(2);
        for _ in 0..3000 {
            let size = Size::new(random.random_range(Size::MIN..=Size::MAX)).unwrap();
            let mut board = Board::new(size);
            for cell in size.cells() {
                board.set(cell, Some(Colour::BOTH[random.random_range(0..2)]));
            }
            let won = board.random_dark_wins(Colour::Dark, 1, &mut random) == 1;
            assert_eq!(won, board.winner() == Some(Colour::Dark), "\n{board}");
        }
    }

    #[test]
    fn each_side_gets_its_share_of_the_cells() {
        // Dark wins with a2, and not without it.
        let game = Position::new(Size::new(2).unwrap()).after("a1 pass pass b1").unwrap();
        let mut random = ChaCha8Rng::seed_from_u64(3);
        let wins = game.board().random_dark_wins(Colour::Dark, 3000, &mut random);
        assert!((1400..1600).contains(&wins), "{wins}");

        // Of three cells, dark gets two if it moves first and one if not.
        let game = Position::new(Size::new(2).unwrap()).after("a1").unwrap();
        for (to_move, expected) in [(Colour::Dark, 3000), (Colour::Light, 1000)] {
            let wins = game.board().random_dark_wins(to_move, 3000, &mut random);
            assert!(wins.abs_diff(expected) < 100, "{wins}");
        }
    }
}
