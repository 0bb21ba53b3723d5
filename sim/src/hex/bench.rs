//! Times the gateware's searches in Verilator.

use std::io;
use std::time::Instant;

use serde::Serialize;
use sixfold_hdl::hex::{self, constants::BATCH};
use sixfold_rules::hex::{Cell, Position, Size};
use sixfold_rules::wire::FramedGame;
use sixfold_rules::{Game, Report};

use super::HexTwin;
use crate::board::{BoardError, Design, VerilatedBoard, run_job};
use crate::{Twin, Verdict};

const GAMES: u16 = 5;
const STONES_APART: usize = 8;

/// Positions from all stages of the twin's games against itself, each of which needs a search.
pub fn positions(size: Size) -> impl Iterator<Item = Position> {
    (0..GAMES).flat_map(move |seed| {
        // Each game is sampled from a stone later, or all would give the empty board.
        open_positions(size, seed).into_iter().skip(seed.into()).step_by(STONES_APART)
    })
}

/// Leaves out the positions with a forced stone, and those that bridges have settled.
fn open_positions(size: Size, seed: u16) -> Vec<Position> {
    const BUDGET: u32 = 100 * BATCH;
    let (mut game, mut positions) = (Position::new(size), Vec::new());
    while game.outcome().is_none() {
        let job = game.to_search(seed, BUDGET).into();
        let Verdict { first: (row, column), report, .. } =
            HexTwin::new(size).search(&job, &mut || false);
        if report.scans == BUDGET {
            positions.push(game.clone());
        }
        let cell = Cell::new(row.into(), column.into()).expect("the twin stays on the board");
        game.play(cell.into()).expect("the twin takes an empty cell");
    }
    positions
}

/// One search, in the gateware and in the twin.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Timing {
    pub playouts: u32,
    pub cycles: u32,
    pub deadline_fired: bool,
    pub twin_agrees: bool,
    pub twin_seconds: f64,
}

/// The gateware for one size of board, in Verilator.
pub struct Bench {
    board: VerilatedBoard,
}

impl Bench {
    pub fn new(size: Size) -> Result<Bench, BoardError> {
        let config = hex::link_config(size).with_clocks_a_bit(8);
        let verilog = hex::verilog(&config).map_err(|why| BoardError::Design(why.to_string()))?;
        Ok(Bench { board: VerilatedBoard::new(&Design::new(verilog, &config))? })
    }

    pub fn time(&mut self, game: &Position, budget: u32) -> io::Result<Timing> {
        let job = game.to_search(0, budget).into();
        let verdict = run_job(&mut self.board, &job)?;
        let began = Instant::now();
        let twin = HexTwin::new(game.size()).search(&job, &mut || false);
        let twin_seconds = began.elapsed().as_secs_f64();
        let Report { scans: playouts, cycles, deadline_fired, .. } = verdict.report;
        let twin_agrees = verdict == Verdict { report: Report { cycles, ..twin.report }, ..twin };
        Ok(Timing { playouts, cycles, deadline_fired, twin_agrees, twin_seconds })
    }
}
