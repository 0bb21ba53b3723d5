//! Where each cell of a board lies in a map of the network.

use sixfold_hdl::hex::network::shape::{OFFSETS, TAPS};

use super::convolution::{QUAD, RUN};

/// A map has one more column than the board, and a margin above and below. Those stay zero, so a
/// kernel needs no test for the board's edge.
#[derive(Clone)]
pub(in crate::hex) struct Grid {
    size: usize,
    /// Whether each place after the margin is a cell.
    pub runs: Vec<[bool; RUN]>,
}

impl Grid {
    pub fn new(size: usize) -> Grid {
        let is_cell = |place: usize| place % (size + 1) < size && place / (size + 1) < size;
        let runs = (0..(size * (size + 1) - 1).div_ceil(RUN))
            .map(|run| std::array::from_fn(|at| is_cell(RUN * run + at)));
        Grid { size, runs: runs.collect() }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn margin(&self) -> usize {
        self.size + 1
    }

    /// The places between the margins.
    pub fn span(&self) -> usize {
        (RUN * self.runs.len()).next_multiple_of(QUAD)
    }

    /// The places of a whole map.
    pub fn length(&self) -> usize {
        self.span() + 2 * self.margin()
    }

    /// Each cell's place after the margin, in reading order.
    pub fn places(&self) -> impl Iterator<Item = usize> + use<> {
        let size = self.size;
        (0..size).flat_map(move |row| (0..size).map(move |column| row * (size + 1) + column))
    }

    /// Where the first cell's taps are in a whole map.
    pub fn starts(&self) -> [usize; TAPS] {
        let stride = self.size as isize + 1;
        OFFSETS.map(|(down, right)| self.margin().wrapping_add_signed(down * stride + right))
    }
}
