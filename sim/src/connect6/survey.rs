//! The windows through every empty cell, from which quiet scans and value scans both follow.

use sixfold_hdl::connect6::sizes::{MAX_CHANNELS, SCORE_MAX, VALUE_FLOOR};
use sixfold_hdl::connect6::{Channel, WindowWeights};
use sixfold_rules::connect6::{SIZE, WINDOW};

use super::grid::{Cell, EACH_FIELD, Grid, Side, cell_on, holding};
use super::scan::{Packed, Pick};

/// Windows through one cell: those with one, two and three own stones, then the other side's.
pub(super) type Classes = [u8; 6];

/// For each cell, its windows by their stones as in a census, with the surveying side's count in
/// the low byte of each field and the other side's in the high byte.
pub(super) struct Survey<'a> {
    grid: &'a Grid,
    counts: [u64; Cell::LIMIT],
}

impl Grid {
    pub fn survey(&self, side: Side) -> Survey<'_> {
        let mut counts = [0; Cell::LIMIT];
        for (number, line) in self.lines() {
            let (own, other) = (line.windows[side as usize], line.windows[side.other() as usize]);
            let live = holding(own | other, 1);
            if live == 0 {
                continue;
            }
            let (own, other) = (own ^ own >> 16, other ^ other >> 16);
            // A running sum, as in the gateware: a window joins at its first cell and leaves six on.
            let (mut sum, mut leaving) = (0, [0; SIZE + WINDOW]);
            let last = live.ilog2();
            for place in live.trailing_zeros()..last + WINDOW as u32 {
                let joining = own >> place & EACH_FIELD | (other >> place & EACH_FIELD) << 8;
                let joining = if place <= last { joining } else { 0 };
                leaving[place as usize + WINDOW] = joining;
                sum = sum + joining - leaving[place as usize];
                counts[usize::from(cell_on(number, place).0)] += sum;
            }
        }
        Survey { grid: self, counts }
    }
}

impl Survey<'_> {
    fn cells(&self) -> impl Iterator<Item = (Cell, u64)> {
        self.grid.empty_cells().map(|cell| (cell, self.counts[usize::from(cell.0)]))
    }

    pub fn classes(&self) -> impl Iterator<Item = (Cell, Classes)> {
        self.cells().map(|(cell, counts)| {
            let [own_1, other_1, own_2, other_2, own_3, other_3, ..] = counts.to_le_bytes();
            (cell, [own_1, own_2, own_3, other_1, other_2, other_3])
        })
    }

    /// Every empty cell's pick in a quiet scan, in board order.
    pub fn picks(&self, weights: WindowWeights) -> impl Iterator<Item = Pick> {
        let [own, other] = [weights.own, weights.other].map(Packed::from);
        let low_bytes = 0xff * EACH_FIELD;
        self.cells().map(move |(cell, counts)| {
            Pick::new(cell, 0, own.weigh(counts & low_bytes) + other.weigh(counts >> 8 & low_bytes))
        })
    }

    /// The value of each channel's scan. The channels lie side by side, for the vector unit.
    pub fn values(&self, channels: &[Channel]) -> [u32; MAX_CHANNELS] {
        let mut weights = [[0i16; MAX_CHANNELS]; 6];
        for (index, channel) in channels.iter().enumerate() {
            for (row, &weight) in weights.iter_mut().zip(channel.own.iter().chain(&channel.other)) {
                row[index] = weight.into();
            }
        }
        let mut values = [0; MAX_CHANNELS];
        for (_, classes) in self.classes().filter(|(_, classes)| *classes != [0; 6]) {
            add_cell(&mut values, &weights, classes);
        }
        values
    }
}

/// Inlined into the loop over the cells, this is not always vectorised, and is then ten times slower.
#[inline(never)]
fn add_cell(
    values: &mut [u32; MAX_CHANNELS],
    weights: &[[i16; MAX_CHANNELS]; 6],
    classes: Classes,
) {
    let mut scores = [0i16; MAX_CHANNELS];
    for (row, count) in weights.iter().zip(classes) {
        for (score, weight) in scores.iter_mut().zip(row) {
            *score = score.wrapping_add(weight.wrapping_mul(count.into()));
        }
    }
    for (value, score) in values.iter_mut().zip(scores) {
        let excess = score.clamp(VALUE_FLOOR as i16, SCORE_MAX as i16) - VALUE_FLOOR as i16;
        *value = value.wrapping_add(u32::from(excess as u16));
    }
}
