use std::sync::LazyLock;

use sixfold_rules::Colour;
use sixfold_rules::connect6::{Board, DIRECTIONS, Point, SIZE, WINDOW};

/// Stones in a window that make it a threat: one more turn fills it.
const THREAT: usize = WINDOW - 2;

/// What a window is worth to a stone laid in it, by the stones that it holds.
const BUILDING: [u32; WINDOW] = [1, 4, 12, 20, 0, 0];
const SPOILING: [u32; WINDOW] = [0, 3, 12, 40, 0, 0];

static WINDOWS: LazyLock<Vec<[Point; WINDOW]>> = LazyLock::new(|| {
    let from = |start: Point, direction| {
        let points = (0..WINDOW as isize).map_while(|count| start.step(direction, count));
        points.collect::<Vec<_>>().try_into().ok()
    };
    let starts = Point::all().flat_map(|start| DIRECTIONS.map(|direction| (start, direction)));
    starts.filter_map(|(start, direction)| from(start, direction)).collect()
});

/// The empty points of a window that holds stones of one colour only.
pub(super) type Gaps = Vec<Point>;

/// The windows of a board, as one side sees them.
pub(super) struct Lines {
    /// This side's windows that one turn would fill.
    pub own_threats: Vec<Gaps>,
    pub opposing_threats: Vec<Gaps>,
    /// This side's windows that one turn would make into threats.
    pub prospects: Vec<Gaps>,
    worth: [u32; SIZE * SIZE],
}

impl Lines {
    pub fn new(board: &Board, side: Colour) -> Lines {
        let stones: Vec<_> = Point::all().map(|point| board.stone(point)).collect();
        let mut lines = Lines {
            own_threats: Vec::new(),
            opposing_threats: Vec::new(),
            prospects: Vec::new(),
            worth: [0; SIZE * SIZE],
        };
        for window in WINDOWS.iter() {
            let mut held = [0; 2];
            for point in window {
                if let Some(colour) = stones[point.index()] {
                    held[usize::from(colour != side)] += 1;
                }
            }
            let (worth, list) = match held {
                [WINDOW, _] | [_, WINDOW] | [1..WINDOW, 1..WINDOW] => continue,
                [own @ THREAT..WINDOW, 0] => (BUILDING[own], Some(&mut lines.own_threats)),
                [own, 0] => (BUILDING[own], (own + 2 >= THREAT).then_some(&mut lines.prospects)),
                [_, other] => {
                    (SPOILING[other], (other >= THREAT).then_some(&mut lines.opposing_threats))
                }
            };
            for point in window {
                lines.worth[point.index()] += worth;
            }
            if let Some(list) = list {
                list.push(window.iter().copied().filter(|p| stones[p.index()].is_none()).collect());
            }
        }
        lines
    }

    /// How much a stone on `point` builds this side's lines and spoils the other's.
    pub fn worth(&self, point: Point) -> u32 {
        self.worth[point.index()]
    }
}

/// The threats that `stone` leaves standing.
pub(super) fn unblocked(threats: &[Gaps], stone: Point) -> Vec<Gaps> {
    threats.iter().filter(|gaps| !gaps.contains(&stone)).cloned().collect()
}

/// Whether this many stones can block all the threats.
pub(super) fn blockable(threats: &[Gaps], stones: usize) -> bool {
    // Every defence has a stone in the first threat.
    threats.first().is_none_or(|gaps| {
        stones > 0 && gaps.iter().any(|&stone| blockable(&unblocked(threats, stone), stones - 1))
    })
}
