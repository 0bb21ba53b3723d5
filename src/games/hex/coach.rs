//! A generation of the Hex network, by the trainer in `trainer/`, which runs in PyTorch.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use serde::{Deserialize, Serialize};
use sixfold_hdl::hex::Weights;
use sixfold_rules::hex::{Position, Size};
use sixfold_rules::record::{AnyRecord, Record, RecordFile};
use sixfold_rules::{Colour, Game, Outcome, SetUp};
use sixfold_sim::train::{Games, Losses};
use tempfile::TempDir;

use crate::training::{Coach, Course, Folder, progress};
use crate::{text_file, weights_file};

macro_rules! sources {
    ($($name:literal),+) => {
        [$((concat!($name, ".py"), include_str!(concat!("../../../trainer/", $name, ".py")))),+]
    };
}

/// The trainer travels inside the program, so that an installed sixfold has it too.
const SOURCES: [(&str, &str); 12] = sources!(
    "__init__", "__main__", "boards", "export", "games", "layers", "learner", "lessons", "search",
    "stages", "student", "teacher"
);
const PYTHON: &str = "python3";
const TEACHER: &str = "teacher";
const STUDENT: &str = "student";
const LOSSES: &str = "losses";

/// A game as the trainer reads it: the size, each stone's row and column, and whether dark won.
#[derive(Serialize)]
struct WonGame(usize, Vec<(usize, usize)>, bool);

/// A line of the trainer's output, other than the last.
#[derive(Deserialize)]
struct Report {
    stage: String,
    done: u64,
    of: Option<u64>,
}

pub struct HexCoach {
    records: Vec<WonGame>,
}

/// `None` for a game that is on too large a board, has no winner, was set up, or has a swap.
fn won_game(Record { game, result, .. }: &Record<Position>) -> Option<WonGame> {
    let &Some(Outcome::Win(winner)) = result else { return None };
    let cells = game.turns().iter().map(|turn| turn.cell().map(|cell| (cell.row(), cell.column())));
    let (stones, size) = (cells.collect::<Option<Vec<_>>>()?, game.size().get());
    let is_fit = game.setup().is_none() && !stones.is_empty() && size <= Size::CONTEST.get();
    is_fit.then(|| WonGame(size, stones, winner == Colour::Dark))
}

fn won_games(path: &Path) -> Result<Vec<WonGame>> {
    let file = RecordFile::open(path)?.with_hex_move_lists(Some(Size::CONTEST));
    let mut games = Vec::new();
    for record in file.games() {
        if let AnyRecord::Hex(record) = record? {
            games.extend(won_game(&record));
        }
    }
    ensure!(
        !games.is_empty(),
        "{} has no game to learn from: one of Hex, on at most 14×14, with a winner and no swap",
        path.display()
    );
    Ok(games)
}

impl HexCoach {
    /// A folder with the trainer and the records in it.
    fn unpack(&self) -> std::io::Result<TempDir> {
        let scratch = TempDir::new()?;
        let package = scratch.path().join("trainer");
        fs::create_dir(&package)?;
        SOURCES.iter().try_for_each(|(name, text)| fs::write(package.join(name), text))?;
        fs::write(scratch.path().join("records.json"), serde_json::to_string(&self.records)?)?;
        Ok(scratch)
    }

    fn run_trainer(&self, folder: &Folder<Weights>, course: &Course) -> Result<()> {
        let &Course { number, terms, play_seed, jobs, .. } = course;
        let scratch = self.unpack().context("cannot write the trainer to a temporary folder")?;
        let mut command = Command::new(PYTHON);
        command.current_dir(&scratch).env("OMP_NUM_THREADS", jobs.to_string());
        command.args(["-m", "trainer", "--records=records.json", "--weights=weights.toml"]);
        command.arg(format!("--generation={number}")).arg(format!("--seed={play_seed}"));
        command.arg(format!("--self-play={}", terms.self_play));
        command.arg(format!("--positions={}", terms.positions));
        for network in [TEACHER, STUDENT] {
            command.arg(format!("--{network}"));
            for generation in [number - 1, number] {
                command.arg(std::path::absolute(folder.file(generation, network))?);
            }
        }
        let mut trainer = command.stdout(Stdio::piped()).spawn().context("cannot run python3")?;

        let (mut stage, mut bar, mut last) = (String::new(), ProgressBar::hidden(), String::new());
        for line in BufReader::new(trainer.stdout.take().expect("it is piped")).lines() {
            last = line?;
            let Ok(report) = serde_json::from_str::<Report>(&last) else { continue };
            if report.stage != stage {
                bar = progress(number, &report.stage, report.of.unwrap_or(0))?;
                stage = report.stage;
            }
            bar.set_position(report.done);
        }
        ensure!(
            trainer.wait()?.success(),
            "the trainer failed, for the reason above; run the command again to resume"
        );
        folder.save_file(number, LOSSES, last)?;
        folder
            .save_weights(number, &weights_file::read(Some(&scratch.path().join("weights.toml")))?)
    }
}

impl Coach for HexCoach {
    type Weights = Weights;
    const USUAL_SCANS: u32 = 200_000;
    const ENDINGS: &[&str] = &[TEACHER, STUDENT, LOSSES];

    fn new(records: Option<&Path>) -> Result<Self> {
        let records = records.map_or(Ok(Vec::new()), won_games)?;
        let check = Command::new(PYTHON).args(["-c", "import torch"]).output();
        ensure!(
            check.is_ok_and(|output| output.status.success()),
            "training for Hex needs a python3 on the PATH that has PyTorch; run `pip install torch`"
        );
        Ok(HexCoach { records })
    }

    fn study(&mut self, _start: &Weights) -> usize {
        self.records.iter().map(|WonGame(_, stones, _)| stones.len()).sum()
    }

    fn teach(&self, folder: &Folder<Weights>, course: &Course) -> Result<(usize, Losses)> {
        if !folder.has_weights(course.number) {
            self.run_trainer(folder, course)?;
        }
        let path = folder.file(course.number, LOSSES);
        let losses = text_file::read(&path).and_then(|text| Ok(serde_json::from_str(&text)?));
        let losses = losses.with_context(|| format!("cannot read {}", path.display()))?;
        Ok((course.terms.positions as usize, losses))
    }

    fn duel(games: &Games, challenger: &Weights, champion: &Weights, matches: u32) -> [u32; 5] {
        sixfold_sim::hex::duel(games, challenger, champion, matches)
    }
}
