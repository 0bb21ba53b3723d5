use sixfold_rules::Colour;
use sixfold_rules::hex::Size;

use crate::Job;

/// Places from one row to the next. Rows are framed by the edges, so every cell has six neighbours.
pub const STRIDE: usize = Size::MAX + 2;
pub const PLACES: usize = STRIDE * STRIDE;

/// A cell's index in the framed board.
pub type Place = usize;

pub const fn place(row: usize, column: usize) -> Place {
    (row + 1) * STRIDE + column + 1
}

pub const fn row_and_column(place: Place) -> (u8, u8) {
    ((place / STRIDE - 1) as u8, (place % STRIDE - 1) as u8)
}

/// A position inside its frame: dark above and below, and light elsewhere.
#[derive(Clone)]
pub struct Stones {
    pub size: usize,
    pub places: [Option<Colour>; PLACES],
}

impl Stones {
    pub fn new(size: Size, job: &Job) -> Stones {
        let size = size.get();
        let mut places = [Some(Colour::Light); PLACES];
        places[..STRIDE].fill(Some(Colour::Dark));
        places[(size + 1) * STRIDE..].fill(Some(Colour::Dark));
        for row in 0..size {
            for column in 0..size {
                let sides = [(job.own, job.to_move), (job.other, job.to_move.other())];
                let holder = sides.into_iter().find(|(rows, _)| rows[row] >> column & 1 == 1);
                places[place(row, column)] = holder.map(|(_, colour)| colour);
            }
        }
        Stones { size, places }
    }

    /// The empty cells, in reading order.
    pub fn empty(&self) -> impl Iterator<Item = Place> {
        (0..PLACES).filter(|&place| self.places[place].is_none())
    }

    /// The two cells of each bridge, the earlier first, as the gateware's `Bridges` pairs them.
    pub fn bridges(&self) -> Vec<(Place, Place)> {
        let mut free = self.places.map(|stone| stone.is_none());
        let mut bridges = Vec::new();
        for row in 0..self.size {
            // How far back the earlier cell lies, and how far on from it the common neighbours do.
            let up = (STRIDE, [1, STRIDE as isize - 1]);
            let up_right = (STRIDE - 1, [-1, STRIDE as isize]);
            let left = (1, [1 - STRIDE as isize, STRIDE as isize]);
            for (back, [one, two]) in [up, up_right, left] {
                let is_bridge = |later: Place| {
                    let side = |on| self.places[(later - back).wrapping_add_signed(on)];
                    free[later]
                        && free[later - back]
                        && side(one).is_some()
                        && side(one) == side(two)
                };
                let found: Vec<Place> = (place(row, 0)..place(row, self.size))
                    .filter(|&later| is_bridge(later) && !(back == 1 && is_bridge(later - 1)))
                    .collect();
                for later in found {
                    (free[later - back], free[later]) = (false, false);
                    bridges.push((later - back, later));
                }
            }
        }
        bridges
    }
}
