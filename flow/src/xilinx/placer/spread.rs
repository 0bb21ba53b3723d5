//! Shares things out among rooms, each as near as may be to where it is.

pub type Point = [f32; 2];

pub struct Room {
    pub at: usize,
    pub point: Point,
    pub size: usize,
}

/// The `at` of each thing's room. If the rooms are too few, some are overfilled.
pub fn spread(things: impl Iterator<Item = Point>, mut rooms: Vec<Room>) -> Vec<usize> {
    let mut things = Vec::from_iter(things.enumerate());
    let mut homes = vec![0; things.len()];
    rooms.retain(|room| room.size > 0);
    bisect(&mut things, &mut rooms, &mut homes);
    homes
}

/// Cuts the rooms in two across their longer side. A thing crosses the cut only if its own side is full.
fn bisect(things: &mut [(usize, Point)], rooms: &mut [Room], homes: &mut [usize]) {
    match rooms {
        [] => return,
        [room] => return things.iter().for_each(|&(thing, _)| homes[thing] = room.at),
        _ if things.is_empty() => return,
        _ => {}
    }
    let extent = |axis: usize| {
        let along = || rooms.iter().map(|room| room.point[axis]);
        along().fold(f32::MIN, f32::max) - along().fold(f32::MAX, f32::min)
    };
    let axis = usize::from(extent(1) > extent(0));
    let order = |one: &Point, other: &Point| {
        one[axis].total_cmp(&other[axis]).then(one[1 - axis].total_cmp(&other[1 - axis]))
    };
    let half = rooms.len() / 2;
    rooms.select_nth_unstable_by(half, |one, other| order(&one.point, &other.point));
    let (low, high) = rooms.split_at_mut(half);
    let cut = (low.iter().map(|room| room.point[axis]).fold(f32::MIN, f32::max)
        + high[0].point[axis])
        / 2.0;

    let size = |rooms: &[Room]| rooms.iter().map(|room| room.size).sum::<usize>();
    let below = things.iter().filter(|(_, point)| point[axis] < cut).count();
    let below = below.min(size(low)).max(things.len().saturating_sub(size(high)));
    if below < things.len() {
        things.select_nth_unstable_by(below, |one, other| order(&one.1, &other.1));
    }
    let (lower, higher) = things.split_at_mut(below);
    bisect(lower, low, homes);
    bisect(higher, high, homes);
}
