//! Just enough of Connect6 to steer a game and to know what a board had to do.

use sixfold_rules::Colour;
use sixfold_rules::connect6::{Board, DIRECTIONS, Point, WINDOW};

/// Stones in a window that make it a threat.
pub(super) const THREAT: usize = 4;

/// The empty points of each window that holds `least` or more stones of `colour` and none of the
/// other.
pub(super) fn open_windows(board: &Board, colour: Colour, least: usize) -> Vec<Vec<Point>> {
    let starts = Point::all().flat_map(|point| DIRECTIONS.map(|direction| (point, direction)));
    let gaps = |(start, direction): (Point, _)| {
        let window = (0..WINDOW as isize).map(|count| start.step(direction, count));
        let mut points: Vec<Point> = window.collect::<Option<_>>()?;
        points.retain(|&point| board.stone(point) != Some(colour));
        let open = points.iter().all(|&point| board.stone(point).is_none());
        (open && WINDOW - points.len() >= least).then_some(points)
    };
    starts.filter_map(gaps).collect()
}

pub(super) fn has_threat(board: &Board, colour: Colour) -> bool {
    !open_windows(board, colour, THREAT).is_empty()
}

/// The empty point that does least for either side.
pub(super) fn idlest_point(board: &Board) -> Option<Point> {
    let windows = Colour::BOTH.map(|colour| open_windows(board, colour, 1)).concat();
    let weight = |point: &Point| -> usize {
        let through = windows.iter().filter(|gaps| gaps.contains(point));
        through.map(|gaps| (WINDOW - gaps.len()).pow(4)).sum()
    };
    board.empty_points().min_by_key(weight)
}
