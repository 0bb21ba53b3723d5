//! A generation of the Hex network, which plays itself and learns as it goes.

use std::path::Path;

use anyhow::{Result, ensure};
use sixfold_hdl::hex::Weights;
use sixfold_hdl::hex::network::shape::Shape;
use sixfold_rules::hex::{Position, Size};
use sixfold_rules::record::{AnyRecord, Record, RecordFile};
use sixfold_rules::{Colour, Outcome};
use sixfold_sim::hex::train::Learner;
use sixfold_sim::train::{Games, Losses};

use crate::training::{Coach, Course, Folder, progress};

pub struct HexCoach {
    records: Vec<(Position, Colour)>,
}

fn won_games(path: &Path) -> Result<Vec<(Position, Colour)>> {
    let file = RecordFile::open(path)?.with_hex_move_lists(Some(Size::CONTEST));
    let mut games = Vec::new();
    for record in file.games() {
        if let AnyRecord::Hex(Record { game, result: Some(Outcome::Win(winner)), .. }) = record? {
            games.push((game, winner));
        }
    }
    ensure!(
        Learner::recorded_lessons(&games) > 0,
        "{} has no game to learn from: one of Hex, with a winner and no swap",
        path.display()
    );
    Ok(games)
}

impl Coach for HexCoach {
    type Weights = Weights;
    type Shape = Shape;
    const USUAL_SCANS: u32 = 200_000;
    const USUAL_POSITIONS: u64 = 250_000;
    const REMEMBERED: u32 = 1;

    fn new(records: Option<&Path>) -> Result<Self> {
        Ok(HexCoach { records: records.map_or(Ok(Vec::new()), won_games)? })
    }

    fn prepare_records(&mut self, _start: &Weights) -> usize {
        Learner::recorded_lessons(&self.records)
    }

    fn teach(&self, folder: &mut Folder<Weights>, course: &Course) -> Result<(usize, Losses)> {
        let &Course { number, terms, play_seed, fit_seed, jobs } = course;
        if folder.has_weights(number)
            && let Some(learner) = folder.lessons(number, Learner::from_bytes)?
        {
            return Ok(learner.report());
        }
        // A generation that lost has still learnt something, so the next goes on from it.
        let before = folder.weights(number - 1)?;
        let shape = Self::shape(terms.shape.as_deref())?;
        let before = before.reshaped(shape.unwrap_or(before.shape()))?;
        let earlier = folder.lessons(number - 1, Learner::from_bytes)?;
        let mut learner = earlier.unwrap_or_else(|| Learner::new(&before, fit_seed));
        learner.refit(&before, fit_seed);

        let studied = folder.log.generations.last().map(|last| last.terms.recorded_lessons);
        if !self.records.is_empty() && studied != Some(terms.recorded_lessons) {
            let bar = progress(number, "studying the records", terms.recorded_lessons as u64)?;
            learner.study(&before, &self.records, fit_seed, jobs, &|count| bar.inc(count));
        }
        let bar = progress(number, "playing itself", terms.self_play.into())?;
        let games = Games { budget: terms.scans, seed: play_seed, jobs, played: &|| bar.inc(1) };
        learner.play(&before, &games, terms.self_play, terms.positions);
        folder.save_lessons(number, &learner.to_bytes())?;
        folder.save_weights(number, &learner.weights(&before))?;
        Ok(learner.report())
    }
}
