//! What each game must bring to a training run.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Result, anyhow, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sixfold_sim::train::{Duellist, Losses};

use super::folder::{AnyWeights, Folder, Terms};

/// All that decides one generation's learning.
pub struct Course<'a> {
    pub number: u32,
    pub terms: &'a Terms,
    pub play_seed: u64,
    pub fit_seed: u64,
    pub jobs: NonZeroUsize,
}

pub trait Coach: Sized {
    type Weights: AnyWeights + Duellist;
    /// The widths of its network.
    type Shape: FromStr<Err = String> + Display;
    /// The budget of a turn, unless another is asked for.
    const USUAL_SCANS: u32;
    /// The lessons that a generation learns from, unless another number is asked for.
    const USUAL_POSITIONS: u64;
    /// How many of the generations before it a generation reads the lessons of.
    const REMEMBERED: u32;

    /// Reads the records to learn from.
    fn new(records: Option<&Path>) -> Result<Self>;

    /// Reads the weights of a network that is to play the games, and have a say in their labels.
    fn engage_teacher(&mut self, _file: &Path) -> Result<&Self::Weights> {
        bail!("--teacher is only for Connect6")
    }

    /// Reads what `--shape` gave.
    fn shape(text: Option<&str>) -> Result<Option<Self::Shape>> {
        text.map(|text| text.parse().map_err(|why| anyhow!("--shape {text}: {why}"))).transpose()
    }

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
