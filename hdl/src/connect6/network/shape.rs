//! The network's widths, shifts and timing, which its gateware, its twin and its trainer share.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sixfold_rules::connect6::SIZE;

use crate::weights::{WeightsError, within};

/// The board is read as one line of places, with a place of border after each row.
pub const STRIDE: usize = SIZE + 1;
/// From a place to the next across, down to the left, down, and down to the right.
pub const STEPS: [usize; 4] = [1, STRIDE - 1, STRIDE, STRIDE + 1];

/// A turn's first stone and its second have tables of their own.
pub const STAGES: usize = 2;
/// The kinds of line through a cell, for one side; see [`pattern`].
pub const PATTERNS: usize = 32;
/// The least pattern that has a stone in a window that is still open.
pub const FIRST_LIVE_PATTERN: u8 = 2;
/// A live window holds one, two, three or more stones, of the mover or of the other side.
pub const WINDOW_CLASSES: usize = 8;

/// The most that any width of a [`Shape`] may be.
pub(super) const WIDEST: usize = 256;

/// The margin with which a pass sees every row.
const WHOLE_BOARD: usize = SIZE - 1;

/// The widths of the layers and the size of their view, which the weights file gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    /// A cell's channels after the embedding.
    pub embedded: usize,
    /// So many of those go to the cell's windows, and as many come back.
    pub messages: usize,
    /// The mixing layer takes both kinds, and makes these.
    pub mixed: usize,
    /// The value's hidden units.
    pub hidden: usize,
    /// A pass sees the rows that have stones, and so many more on each side. The rest is border.
    #[serde(default = "whole_board")]
    pub margin: usize,
}

fn whole_board() -> usize {
    WHOLE_BOARD
}

impl Shape {
    /// That of a new network, unless another is asked for.
    pub const USUAL: Shape = Shape { embedded: 16, messages: 8, mixed: 16, hidden: 32, margin: 5 };
    pub(super) const OF_VERSION_2: Shape = Shape { margin: WHOLE_BOARD, ..Shape::USUAL };

    /// The rows that a pass sees, given the first and the last that have a stone.
    #[inline]
    pub fn view(self, [first, last]: [usize; 2]) -> Range<usize> {
        first.saturating_sub(self.margin)..(last + self.margin + 1).min(SIZE)
    }

    /// The rows that a pass streams, if it sees so many. Border makes up the rest.
    pub fn streamed_rows(self, seen: usize) -> usize {
        let for_the_value = (self.hidden + VALUE_SPARE_CLOCKS - GAP).div_ceil(STRIDE);
        seen.max(LEAST_ROWS).max(for_the_value)
    }

    /// From the start of a pass that streams so many rows to that of the next.
    pub fn pass_clocks(rows: usize) -> usize {
        rows * STRIDE + GAP
    }

    /// Those of the quickest pass.
    pub(super) fn least_clocks(self) -> usize {
        Shape::pass_clocks(self.streamed_rows(self.margin + 1))
    }

    /// The mixing layer's inputs.
    pub(super) fn inputs(self) -> usize {
        self.embedded + self.messages
    }

    /// All of a cell's channels. The value starts from their sums over the board.
    pub(super) fn channels(self) -> usize {
        self.inputs() + self.mixed
    }

    pub(in crate::connect6) fn check(self) -> Result<(), WeightsError> {
        let check = |name, width: usize, most: usize| {
            within(name, i64::try_from(width).unwrap_or(i64::MAX), 2, most as i64)
        };
        check("the width `embedded`", self.embedded, WIDEST)?;
        check("the width `messages`, which `embedded` limits,", self.messages, self.embedded)?;
        check("the width `mixed`", self.mixed, WIDEST)?;
        check("the width `hidden`", self.hidden, WIDEST)?;
        check("the `margin`", self.margin, WHOLE_BOARD)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Shape { embedded, messages, mixed, hidden, margin } = self;
        write!(f, "{embedded},{messages},{mixed},{hidden}")?;
        if *margin == WHOLE_BOARD { Ok(()) } else { write!(f, ",{margin}") }
    }
}

impl FromStr for Shape {
    type Err = String;

    fn from_str(text: &str) -> Result<Shape, String> {
        let widths: Result<Vec<_>, _> = text.split(',').map(|it| it.trim().parse()).collect();
        let shape = match widths.as_deref() {
            Ok(&[embedded, messages, mixed, hidden, ref rest @ ..]) if rest.len() < 2 => {
                let margin = rest.first().copied().unwrap_or(WHOLE_BOARD);
                Shape { embedded, messages, mixed, hidden, margin }
            }
            _ => Err(format!(
                "give embedded,messages,mixed,hidden,margin, such as {}",
                Shape::USUAL
            ))?,
        };
        shape.check().map(|()| shape).map_err(|why| why.to_string())
    }
}

/// A channel runs from zero to the most that these bits hold.
pub const CHANNEL_BITS: usize = 6;
/// The greatest level of a channel.
pub const CHANNEL_MAX: i16 = (1 << CHANNEL_BITS) - 1;
/// A hidden unit does likewise.
pub const HIDDEN_BITS: usize = 12;

/// What the sum of a window's messages is shifted down by.
pub const WINDOW_SHIFT: usize = 1;
/// The same for the sum of the replies that a cell gets.
pub const GATHER_SHIFT: usize = 2;
/// The same for a sum of the mixing layer.
pub const MIX_SHIFT: usize = 3;
/// The same for the sum that gives a cell's key.
pub const PRIOR_SHIFT: usize = 2;
/// The same for a channel's sum over the board.
pub const POOL_SHIFT: usize = 3;
/// The same for a hidden unit's sum.
pub const HIDDEN_SHIFT: usize = 4;
/// The same for the sum that gives the log-odds.
pub const GAIN_SHIFT: usize = 8;

/// A cell's key is the logarithm of its prior, counted from the middle of these bits. A cell that
/// shares no live window with a stone has [`IDLE_KEY`], and every other empty cell has more.
pub const KEY_BITS: usize = 10;
/// The least key of an empty cell.
pub const IDLE_KEY: u16 = 1;
/// Keys that differ by two to this power are half an octave apart.
pub const KEY_SHIFT: usize = 3;

/// The candidates that one pass gives.
pub const PAGE: usize = 8;
/// The pages of candidates that a pass can be asked for.
pub const PAGES: usize = 3;
/// The nodes whose last page the tree remembers.
pub const CACHED_PAGES: usize = 2048;

/// The clocks between two boards: the time to empty the list of candidates.
pub(super) const GAP: usize = PAGE * PAGES;
/// With fewer rows than this, a pass would outrun the value.
const LEAST_ROWS: usize = 11;
/// What the value needs in a pass, beside a clock for each hidden unit.
pub(super) const VALUE_SPARE_CLOCKS: usize = 56;

/// What one side has on one line through a cell, from the line's six windows through it.
///
/// A window's *level* is zero if the side can no longer fill it, and otherwise one more than its
/// stones, counted up to four. `top` is the highest level, `best` counts the windows that have it,
/// and `next` those that are one level lower.
pub fn pattern(top: u8, best: u8, next: u8) -> u8 {
    let [first, bests, nexts] = PATTERNS_BY_LEVEL[usize::from(top)];
    first + (best.min(bests) - 1) * nexts + next.min(nexts - 1)
}

/// For each top level: its first pattern, and how many values of `best` and of `next` it tells apart.
pub const PATTERNS_BY_LEVEL: [[u8; 3]; 6] =
    [[0, 1, 1], [1, 1, 1], [FIRST_LIVE_PATTERN, 5, 1], [7, 4, 3], [19, 3, 3], [28, 2, 2]];

/// The taps of the shift register whose lowest bits are added to each key in turn, so that the
/// seed decides between stones that are about as good.
pub const DITHER_TAPS: u16 = 0xb400;
/// How many of its bits are added.
pub const DITHER_BITS: usize = 2;
/// Or-ed with the seed at the first place, so that the register is never empty.
pub const DITHER_START: u16 = 0x9000;
