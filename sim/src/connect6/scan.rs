//! What the scanner would say of a board, for each way that the search asks.

use sixfold_hdl::connect6::sizes::{PICKS, PROMISE_STEPS, SCORE_BITS, SCORE_MAX};
use sixfold_rules::connect6::SIZE;

use super::cell::{Cell, Side};
use super::grid::{Grid, Windows, cell_on, census, covered, each, holding, ones, through};
use crate::vectors::vectorised;

/// A cell and its standing in a scan. A better pick is a greater one: by promise, then by score,
/// then by coming first on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pick(u32);

impl Pick {
    pub const NONE: Pick = Pick(0);
    /// Above every real pick: the cursor of a first page.
    pub const TOP: Pick = Pick(u32::MAX);

    pub fn new(cell: Cell, promise: u16, score: u16) -> Pick {
        let key = (promise + 1) << SCORE_BITS | score.min(SCORE_MAX);
        Pick(u32::from(key) << Cell::BITS | u32::from(!cell.0 & Cell::NONE.0))
    }

    pub fn cell(self) -> Cell {
        Cell(!self.0 as u16 & Cell::NONE.0)
    }

    pub fn score(self) -> u8 {
        ((self.0 >> Cell::BITS) as u16 & SCORE_MAX) as u8
    }

    /// The best of those that rank below `cursor`, or else [`Pick::NONE`].
    #[inline(always)]
    pub fn best_below(picks: &[Pick], cursor: Pick) -> Pick {
        // Those that are not below it wrap round to the bottom.
        let best = picks.iter().fold(0, |best, pick| pick.0.wrapping_sub(cursor.0).max(best));
        Some(Pick(best.wrapping_add(cursor.0))).filter(|&best| best < cursor).unwrap_or(Pick::NONE)
    }
}

/// The best picks of a scan, best first, and [`Pick::NONE`] where there were too few.
pub(super) type Page = [Pick; PICKS];

/// Puts a pick among the best, which are in order.
fn offer(page: &mut [Pick], mut pick: Pick) {
    for kept in page {
        (*kept, pick) = (pick.max(*kept), pick.min(*kept));
    }
}

/// The cells that a scan has met, since it meets a cell once for each line through it.
#[derive(Default)]
struct Met([u32; SIZE]);

impl Met {
    fn is_new(&mut self, cell: Cell) -> bool {
        let (row, bit) = (&mut self.0[cell.row()], 1 << cell.column());
        let new = *row & bit == 0;
        *row |= bit;
        new
    }
}

/// Four weights, laid out so that one multiplication of a [`census`] sums them.
#[derive(Clone, Copy)]
pub(super) struct Packed(u64);

impl Packed {
    /// For windows with one, two and three stones, and for threats.
    pub fn new([one, two, three]: [u8; 3], threat: u8) -> Packed {
        Packed([one, two, three, threat].into_iter().fold(0, |all, one| all << 16 | u64::from(one)))
    }

    fn sum(self, windows: Windows) -> u16 {
        (census(windows).wrapping_mul(self.0) >> 48) as u16
    }
}

/// The answer of a scan for blocks: a cell's score is the number of threats that it blocks.
pub(super) struct Blocks {
    pub threats: u32,
    pub page: Page,
}

impl Blocks {
    /// Whether a defence with `stones` to lay could start at this pick. Of two stones that block
    /// everything, one blocks at least half; and no more than four cells can do that.
    pub fn suffices(&self, pick: Pick, stones: u32) -> bool {
        u32::from(pick.score()) * stones >= self.threats
    }

    /// The cells of the picks that suffice.
    pub fn enough(&self, stones: u32) -> impl Iterator<Item = Cell> {
        self.page.into_iter().take_while(move |&pick| self.suffices(pick, stones)).map(Pick::cell)
    }
}

impl Grid {
    /// The number of threats that `side` has.
    pub fn threat_count(&self, side: Side) -> u32 {
        let mut count = 0;
        self.each_threat_line(side, |_, line| {
            count += holding(line.windows[side as usize], 4).count_ones()
        });
        count
    }

    /// The cells that block most of the threats of `attacker`.
    pub fn blocks(&self, attacker: Side) -> Blocks {
        vectorised!({
            let mut blocks = Blocks { threats: 0, page: Page::default() };
            let mut met = Met::default();
            self.each_threat_line(attacker, |number, line| {
                let threats = holding(line.windows[attacker as usize], 4);
                blocks.threats += ones(threats.into()).count() as u32;
                for place in ones((covered(threats) & !line.occupied).into()) {
                    let cell = cell_on(number, place);
                    if met.is_new(cell) {
                        let windows = self.windows_through(cell, attacker);
                        let threats = windows.into_iter().fold(0, |all, one| all << 16 | one >> 48);
                        offer(&mut blocks.page, Pick::new(cell, 0, threats.count_ones() as u16));
                    }
                }
            });
            blocks
        })
    }

    /// The best `wanted` cells below `cursor` that promise `need` threats or more, where no window with
    /// fewer than `stones` can lead to a promise.
    #[inline]
    pub fn attacks(
        &self,
        side: Side,
        weights: Packed,
        stones: usize,
        need: u16,
        cursor: Pick,
        wanted: impl Fn(Cell) -> bool,
    ) -> Page {
        vectorised!({
            let mut page = Page::default();
            let mut met = Met::default();
            self.each_pair_line(side, |number, line| {
                let windows = line.windows[side as usize];
                for place in ones((covered(holding(windows, stones)) & !line.occupied).into()) {
                    let cell = cell_on(number, place);
                    let promises = weights.sum(through(windows, place)) >= PROMISE_STEPS[0];
                    if promises & wanted(cell) && met.is_new(cell) {
                        let (promise, pick) = self.attack_at(cell, side, weights);
                        if promise >= need && pick < cursor && pick > page[PICKS - 1] {
                            offer(&mut page, pick);
                        }
                    }
                }
            });
            page
        })
    }

    /// The best cells below `cursor`, whatever they promise.
    pub fn free_attacks(&self, side: Side, weights: Packed, cursor: Pick) -> Page {
        vectorised!({
            let mut page = Page::default();
            for cell in self.empty_cells() {
                let (_, pick) = self.attack_at(cell, side, weights);
                if pick < cursor && pick > page[PICKS - 1] {
                    offer(&mut page, pick);
                }
            }
            page
        })
    }

    #[inline(always)]
    fn attack_at(&self, cell: Cell, side: Side, weights: Packed) -> (u16, Pick) {
        let sums = each(&self.windows_through(cell, side), |windows| weights.sum(windows));
        let steps =
            |sum: u16| u16::from(sum >= PROMISE_STEPS[0]) + u16::from(sum >= PROMISE_STEPS[1]);
        let promise = sums.into_iter().map(steps).sum::<u16>().min(2);
        (promise, Pick::new(cell, promise, sums.into_iter().sum()))
    }

    /// The empty cell that lies in most of the windows that hold five stones of `side`.
    pub fn sixth_stone(&self, side: Side) -> Cell {
        let mut fives = [0u16; Cell::LIMIT];
        self.each_threat_line(side, |number, line| {
            for start in ones(holding(line.windows[side as usize], 4).into()) {
                let empty = covered(1 << start) & !line.occupied;
                if empty.is_power_of_two() {
                    fives[usize::from(cell_on(number, empty.ilog2()).0)] += 1;
                }
            }
        });
        let picks = self.empty_cells().map(|cell| Pick::new(cell, 0, fives[usize::from(cell.0)]));
        picks.max().unwrap_or(Pick::NONE).cell()
    }
}
