//! A board that keeps its windows classed as stones come and go. The scanner classes all 924
//! afresh in every scan; the twin gets the same answers by touching only the lines that change.

use sixfold_rules::Colour;
use sixfold_rules::connect6::{Board, Point, SIZE, WINDOW};

use super::cell::{Cell, STEPS, Side};
use super::stones::Stones;

/// The rows and the 37 diagonals of one way, and from half way on the columns and the others. So a
/// direction always has the same word of an [`Index`].
const LINES: usize = 128;
/// A one in each of the four 16-bit fields of a word.
const EACH_FIELD: u64 = 0x0001_0001_0001_0001;

/// One side's windows along a line, a bit a window. Field `k` of the word marks those with more
/// than `k` of its stones and none of the other side's.
pub(super) type Windows = u64;

/// The windows that hold at least `stones`, from 1 to 4.
pub(super) fn holding(windows: Windows, stones: usize) -> u32 {
    u32::from((windows >> (16 * (stones - 1))) as u16)
}

/// The places along a line that any of these windows covers.
pub(super) fn covered(starts: u32) -> u32 {
    let pairs = starts | starts << 1;
    pairs | pairs << 2 | pairs << 4
}

/// How many windows hold exactly one, two, three, and four or more stones: 16 bits each.
pub(super) fn census(windows: Windows) -> u64 {
    let exact = windows ^ windows >> 16;
    let twos = exact - (exact >> 1 & 0x5555_5555_5555_5555);
    let fours = (twos & 0x3333_3333_3333_3333) + (twos >> 2 & 0x3333_3333_3333_3333);
    let bytes = (fours + (fours >> 4)) & 0x0f0f_0f0f_0f0f_0f0f;
    (bytes + (bytes >> 8)) & (0xff * EACH_FIELD)
}

/// Where a cell lies on one of its four lines.
#[derive(Clone, Copy)]
struct Crossing {
    line: u8,
    place: u8,
    /// The windows of the line that cover the cell.
    through: u16,
}

struct Geometry {
    crossings: [[Crossing; 4]; Cell::LIMIT],
    /// Each line's first cell, and the step to the next.
    rays: [(u16, u16); LINES],
    windows: [u16; LINES],
}

static GEOMETRY: Geometry = {
    const LAST: usize = SIZE - 1;
    const fn least(a: usize, b: usize) -> usize {
        if a < b { a } else { b }
    }
    let mut geometry = Geometry {
        crossings: [[Crossing { line: 0, place: 0, through: 0 }; 4]; Cell::LIMIT],
        rays: [(0, 0); LINES],
        windows: [0; LINES],
    };
    let mut index = 0;
    while index < SIZE * SIZE * 4 {
        let (row, column, direction) = (index / 4 / SIZE, index / 4 % SIZE, index % 4);
        let (line, place, length) = match direction {
            0 => (row, column, SIZE),
            1 => (LINES / 2 + column, row, SIZE),
            2 => (SIZE + LAST + row - column, least(row, column), SIZE - row.abs_diff(column)),
            _ => (
                LINES / 2 + SIZE + row + column,
                least(row, LAST - column),
                SIZE - LAST.abs_diff(row + column),
            ),
        };
        let cell = Cell::new(row, column);
        let windows = (1u32 << length.saturating_sub(WINDOW - 1)) - 1;
        let through = (0b11_1111 << place >> (WINDOW - 1) & windows) as u16;
        geometry.crossings[cell.0 as usize][direction] =
            Crossing { line: line as u8, place: place as u8, through };
        geometry.windows[line] = windows as u16;
        if place == 0 {
            geometry.rays[line] = (cell.0, STEPS[direction]);
        }
        index += 1;
    }
    geometry
};

/// The cell at a place along a line.
pub(super) fn cell_on(line: usize, place: u32) -> Cell {
    let (first, step) = GEOMETRY.rays[line % LINES];
    Cell(first + step * place as u16)
}

/// As `array::map`, which the compiler does not inline here, at a cost of a tenth of the search.
#[inline(always)]
pub(super) fn each<T: Copy, U>(&[a, b, c, d]: &[T; 4], map: impl Fn(T) -> U) -> [U; 4] {
    [map(a), map(b), map(c), map(d)]
}

/// The positions of the set bits, lowest first.
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        position
    })
}

#[derive(Clone, Copy, Default)]
pub(super) struct Line {
    pub windows: [Windows; 2],
    /// For each side, the windows that hold none of the other's stones.
    free: [u16; 2],
    pub occupied: u32,
}

/// For each side, the lines that have a window with two or more, and those with a threat.
#[derive(Clone, Copy, Default)]
struct Index {
    pairs: [[u64; 2]; 2],
    threats: [[u64; 2]; 2],
}

/// What [`Grid::lift`] needs to take a stone back.
pub(super) struct Laid {
    cell: Cell,
    lines: [Line; 4],
    index: Index,
}

#[derive(Clone)]
pub(super) struct Grid {
    lines: [Line; LINES],
    index: Index,
    stones: Stones,
}

impl Default for Grid {
    fn default() -> Self {
        let lines = GEOMETRY.windows.map(|windows| Line { free: [windows; 2], ..Line::default() });
        Grid { lines, index: Index::default(), stones: Stones::default() }
    }
}

impl Grid {
    #[inline]
    pub fn lay(&mut self, cell: Cell, side: Side) -> Laid {
        self.stones.set(cell, Some(side));
        match side {
            Side::Us => self.class::<0, 1>(cell),
            Side::Them => self.class::<1, 0>(cell),
        }
    }

    /// Each line and the index are changed in registers, and stored whole.
    #[inline(always)]
    fn class<const OWN: usize, const OTHER: usize>(&mut self, cell: Cell) -> Laid {
        let crossings = &GEOMETRY.crossings[usize::from(cell.0)];
        let laid = Laid {
            cell,
            lines: each(crossings, |crossing| *self.line(crossing.line.into())),
            index: self.index,
        };
        let mut index = laid.index;
        for (direction, (crossing, mut line)) in crossings.iter().zip(laid.lines).enumerate() {
            let through = u64::from(crossing.through) * EACH_FIELD;
            line.windows[OWN] |= (line.windows[OWN] << 16 | u64::from(line.free[OWN])) & through;
            line.windows[OTHER] &= !through;
            line.free[OTHER] &= !crossing.through;
            line.occupied |= 1 << crossing.place;
            self.lines[usize::from(crossing.line) % LINES] = line;

            let (word, bit) = (direction % 2, crossing.line % 64);
            let flag =
                |side: usize, stones| u64::from(holding(line.windows[side], stones) != 0) << bit;
            index.pairs[OWN][word] |= flag(OWN, 2);
            index.threats[OWN][word] |= flag(OWN, 4);
            index.pairs[OTHER][word] &= !(1 << bit) | flag(OTHER, 2);
            index.threats[OTHER][word] &= !(1 << bit) | flag(OTHER, 4);
        }
        self.index = index;
        laid
    }

    /// Takes back the stone that was laid last.
    #[inline]
    pub fn lift(&mut self, laid: &Laid) {
        for (crossing, line) in GEOMETRY.crossings[usize::from(laid.cell.0)].iter().zip(&laid.lines)
        {
            self.lines[usize::from(crossing.line) % LINES] = *line;
        }
        self.index = laid.index;
        self.stones.set(laid.cell, None);
    }

    pub fn stones(&self) -> &Stones {
        &self.stones
    }

    #[inline(always)]
    pub fn line(&self, number: usize) -> &Line {
        &self.lines[number % LINES]
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        (0..SIZE).flat_map(|row| {
            let empty = !self.lines[row].occupied & ((1 << SIZE) - 1);
            ones(empty.into()).map(move |column| Cell::new(row, column as usize))
        })
    }

    pub fn has_threat(&self, side: Side) -> bool {
        self.index.threats[side as usize] != [0; 2]
    }

    /// Visits the lines on which `side` has a threat.
    #[inline(always)]
    pub fn each_threat_line(&self, side: Side, visit: impl FnMut(usize, &Line)) {
        self.each_line(self.index.threats[side as usize], visit);
    }

    /// Visits the lines on which `side` has a window with two or more.
    #[inline(always)]
    pub fn each_pair_line(&self, side: Side, visit: impl FnMut(usize, &Line)) {
        self.each_line(self.index.pairs[side as usize], visit);
    }

    #[inline(always)]
    fn each_line(&self, set: [u64; 2], mut visit: impl FnMut(usize, &Line)) {
        let mut set = u128::from(set[0]) | u128::from(set[1]) << 64;
        while set != 0 {
            let number = set.trailing_zeros() as usize;
            visit(number, self.line(number));
            set &= set - 1;
        }
    }

    /// The windows of `side` through a cell, in each direction.
    #[inline(always)]
    pub fn windows_through(&self, cell: Cell, side: Side) -> [Windows; 4] {
        each(&GEOMETRY.crossings[usize::from(cell.0)], |crossing| {
            self.line(crossing.line.into()).windows[side as usize]
                & (u64::from(crossing.through) * EACH_FIELD)
        })
    }
}

/// Those of a line's windows that cover a place.
pub(super) fn through(windows: Windows, place: u32) -> Windows {
    windows & (u64::from((0b11_1111u32 << place >> (WINDOW - 1)) as u16) * EACH_FIELD)
}

impl Grid {
    /// A board as the side that plays `us` sees it.
    pub fn of(board: &Board, us: Colour) -> Grid {
        let mut grid = Grid::default();
        for point in Point::all() {
            if let Some(colour) = board.stone(point) {
                grid.lay(point.into(), if colour == us { Side::Us } else { Side::Them });
            }
        }
        grid
    }
}
