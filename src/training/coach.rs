//! What each game must bring to a training run.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sixfold_sim::train::{Duellist, Losses};

use super::folder::{AnyWeights, Folder, Terms};

/// All that decides one generation's learning.
pub struct Course {
    pub number: u32,
    pub terms: Terms,
    pub play_seed: u64,
    pub fit_seed: u64,
    pub jobs: NonZeroUsize,
}

pub trait Coach: Sized {
    type Weights: AnyWeights + Duellist;
    /// The budget of a turn, unless another is asked for.
    const USUAL_SCANS: u32;
    /// The lessons that a generation learns from, unless another number is asked for.
    const USUAL_POSITIONS: u64;
    /// How many of the generations before it a generation reads the lessons of.
    const REMEMBERED: u32;

    /// Reads the records to learn from.
    fn new(records: Option<&Path>) -> Result<Self>;

    /// Makes lessons of the records, for a run that began with `start`, and counts them.
    fn prepare_records(&mut self, start: &Self::Weights) -> usize;

    /// Leaves a generation's weights in the folder, doing only the steps that it does not have yet.
    /// It gives the number of new lessons, and the losses.
    fn teach(&self, folder: &mut Folder<Self::Weights>, course: &Course)
    -> Result<(usize, Losses)>;
}

/// A bar for one step or, away from a terminal, a line as it starts.
pub fn progress(generation: u32, step: &str, length: u64) -> Result<ProgressBar> {
    let message = format!("generation {generation}: {step}");
    let style = ProgressStyle::with_template("{bar:30} {msg}, {eta} left")?;
    let bar = ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear);
    if bar.is_hidden() {
        eprintln!("{message}");
    }
    Ok(bar.with_message(message))
}
