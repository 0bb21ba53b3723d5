//! A generation of the Connect6 network: the champion's twin plays itself, and a network is fitted.

use std::path::Path;

use anyhow::{Result, ensure};
use sixfold_hdl::connect6::Weights;
use sixfold_hdl::connect6::network::shape::Shape;
use sixfold_rules::Colour;
use sixfold_rules::connect6::Position;
use sixfold_sim::connect6::train::{Lessons, fit, losses};
use sixfold_sim::train::{Games, Losses};

use super::won_games;
use crate::training::{Coach, Course, Folder, progress};
use crate::weights_file;

pub struct Connect6Coach {
    records: Vec<(Position, Colour)>,
    recorded: Lessons,
    teacher: Option<Weights>,
}

fn self_play(
    folder: &mut Folder<Weights>,
    course: &Course,
    teacher: Option<&Weights>,
) -> Result<Lessons> {
    let &Course { number, terms, play_seed, jobs, .. } = course;
    let bar = progress(number, "playing itself", terms.self_play.into())?;
    let games = Games { budget: terms.scans, seed: play_seed, jobs, played: &|| bar.inc(1) };
    let mut lessons = games.self_play(teacher.unwrap_or(&folder.champion()?), terms.self_play);
    teacher.into_iter().for_each(|teacher| lessons.revise(teacher));
    folder.save_lessons(number, &lessons.to_bytes())?;
    Ok(lessons)
}

impl Coach for Connect6Coach {
    type Weights = Weights;
    type Shape = Shape;
    const USUAL_SCANS: u32 = 20_000;
    const USUAL_POSITIONS: u64 = 2_000_000;
    const REMEMBERED: u32 = 7;

    fn new(records: Option<&Path>) -> Result<Self> {
        let records = records.map_or(Ok(Vec::new()), won_games)?;
        Ok(Connect6Coach { records, recorded: Lessons::default(), teacher: None })
    }

    fn engage_teacher(&mut self, file: &Path) -> Result<&Weights> {
        let weights: Weights = weights_file::read(Some(file))?;
        ensure!(weights.network.is_some(), "{} has no network to teach with", file.display());
        Ok(self.teacher.insert(weights))
    }

    fn prepare_records(&mut self, start: &Weights) -> usize {
        self.recorded = Lessons::of_winners(&self.records, start);
        self.recorded.count()
    }

    fn teach(&self, folder: &mut Folder<Weights>, course: &Course) -> Result<(usize, Losses)> {
        let &Course { number, terms, fit_seed, .. } = course;
        let newest = folder.lessons(number, Lessons::from_bytes)?;
        let newest = newest.map_or_else(|| self_play(folder, course, self.teacher.as_ref()), Ok)?;
        if !folder.has_weights(number) {
            let earlier = (number.saturating_sub(Self::REMEMBERED).max(1)..number)
                .map(|generation| folder.lessons(generation, Lessons::from_bytes));
            let earlier: Vec<_> = earlier.filter_map(Result::transpose).collect::<Result<_>>()?;
            // A generation that lost has still learnt something, so the next goes on from it.
            let mut weights = folder.weights(number - 1)?;
            let bar = progress(number, "fitting", terms.positions)?;
            let lessons =
                Vec::from_iter([&self.recorded].into_iter().chain(&earlier).chain([&newest]));
            let shape = Self::shape(terms.shape.as_deref())?;
            let start = weights.network.as_ref();
            weights.network =
                Some(fit(start, shape, &lessons, terms.positions, fit_seed, &|count| {
                    bar.inc(count)
                }));
            folder.save_weights(number, &weights)?;
        }
        let network = folder.weights(number)?.network;
        Ok((newest.count(), network.map(|network| losses(&network, &newest)).unwrap_or_default()))
    }
}
