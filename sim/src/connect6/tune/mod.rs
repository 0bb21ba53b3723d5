//! Fitting the weights. Everything here is seeded, so the same games give the same file.
//!
//! The order of quiet stones is fitted to the stones that winners chose, or tuned by duels. The
//! value is fitted to self-play: each quiet position is labelled with what the searches after it
//! went on to find.

mod descent;
mod duel;
mod network;
mod order;
mod self_play;
mod value;

pub use order::fit_order;
pub use self_play::{Lesson, SelfPlay};
pub use value::fit_value;

use serde::Serialize;

use super::cell::Side;
use super::grid::Grid;
use super::survey::Classes;

/// How well weights predict what they were fitted to, as a mean log loss on examples held out.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Fit {
    /// How many examples there were.
    pub examples: usize,
    /// The loss of the old weights.
    pub loss_before: f64,
    /// The loss of the new weights.
    pub loss_after: f64,
    /// The new weights have replaced the old.
    pub kept: bool,
}

/// One example in this many is held out.
const HELD_OUT: usize = 10;

/// The games gave so few examples that none could be held out.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the games give {0} examples, and a fit needs at least {HELD_OUT}")]
pub struct TooFewExamples(usize);

/// The examples that are held out, and those to fit to.
fn hold_out<E>(examples: &[E]) -> Result<(&[E], &[E]), TooFewExamples> {
    match examples.len() / HELD_OUT {
        0 => Err(TooFewExamples(examples.len())),
        held_out => Ok(examples.split_at(held_out)),
    }
}

fn dot(weights: &[f32], classes: &Classes) -> f32 {
    weights.iter().zip(classes).map(|(weight, &count)| weight * f32::from(count)).sum()
}

/// The cells of a position, gathered by their windows: most are alike.
fn tally(grid: &Grid) -> Vec<(Classes, u16)> {
    let mut cells: Vec<Classes> =
        grid.stones().survey(Side::Us).classes().map(|(_, classes)| classes).collect();
    cells.sort_unstable();
    cells.chunk_by(|a, b| a == b).map(|alike| (alike[0], alike.len() as u16)).collect()
}
