//! The order in which a signal goes through logic.

/// The numbers below `count`, each after its `feeders`. A loop is cut anywhere.
pub fn feeders_first<Feeders: Iterator<Item = usize>>(
    count: usize,
    feeders: impl Fn(usize) -> Feeders,
) -> Vec<usize> {
    let (mut order, mut seen) = (Vec::new(), vec![false; count]);
    let mut stack = Vec::from_iter((0..count).map(|id| (id, false)));
    while let Some((id, is_ready)) = stack.pop() {
        if is_ready {
            order.push(id);
        } else if !std::mem::replace(&mut seen[id], true) {
            stack.push((id, true));
            stack.extend(feeders(id).map(|feeder| (feeder, false)));
        }
    }
    order
}
