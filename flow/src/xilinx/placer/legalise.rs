//! Seats each cluster as near to its target as the others leave room, the choosiest first.

use std::cmp::Reverse;

use super::clusters::Clusters;
use super::floor::Floor;

/// `None` if there is no seat left for one of them.
pub fn legalise(floor: &mut Floor, clusters: &Clusters, targets: &[usize]) -> Option<()> {
    let (rows, size) = (floor.rows as isize, floor.sites.len());
    let columns = size as isize / rows;
    let mut steps = Vec::from_iter(
        (-columns..columns).flat_map(|across| (-rows..rows).map(move |up| (across, up))),
    );
    steps.sort_by_key(|&(across, up)| across * across + up * up);
    let around = |centre: usize| {
        steps.iter().filter_map(move |&(across, up)| {
            let at = centre.checked_add_signed(across * rows + up)?;
            (at < size && (0..rows).contains(&(centre as isize % rows + up))).then_some(at)
        })
    };

    let mut macros = Vec::from_iter(&clusters.macros);
    macros.sort_by_key(|whole| Reverse((whole.needs, whole.slices.len())));
    for whole in macros {
        let first = whole.slices[0].into_iter().flatten().next()?;
        around(targets[first]).find(|&at| floor.seat_macro(at, whole, &clusters.all))?;
    }

    // Small sets of controls go first, and clusters without flip-flops, which fit anywhere, last.
    let mut members = vec![0; clusters.all.len()];
    clusters
        .all
        .iter()
        .filter_map(|cluster| cluster.controls)
        .for_each(|set| members[set as usize] += 1);
    let mut free =
        Vec::from_iter(clusters.all.iter().enumerate().filter(|(_, cluster)| !cluster.in_macro));
    free.sort_by_key(|(_, cluster)| cluster.controls.map_or(u32::MAX, |set| members[set as usize]));
    for (id, cluster) in free {
        around(targets[id]).find(|&at| floor.seat(at, id, cluster))?;
    }
    Some(())
}
