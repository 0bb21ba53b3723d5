//! Seeded work on several cores, whose results do not depend on how many there are.

use std::num::NonZeroUsize;
use std::thread;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(crate) fn every_core() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// A seed for each of `count` pieces of work.
pub(crate) fn seeds(seed: u64, count: u32) -> Vec<u64> {
    ChaCha8Rng::seed_from_u64(seed).random_iter().take(count as usize).collect()
}

/// The result of `work` for each seed, in their order.
pub(crate) fn in_parallel<T: Send>(
    jobs: NonZeroUsize,
    seeds: &[u64],
    work: impl Fn(&mut ChaCha8Rng) -> T + Sync,
) -> Vec<T> {
    let share = |seeds: &[u64]| -> Vec<T> {
        seeds.iter().map(|&seed| work(&mut ChaCha8Rng::seed_from_u64(seed))).collect()
    };
    thread::scope(|scope| {
        let chunks = seeds.chunks(seeds.len().div_ceil(jobs.get()).max(1));
        let workers: Vec<_> = chunks.map(|seeds| scope.spawn(move || share(seeds))).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("no search panics")).collect()
    })
}
