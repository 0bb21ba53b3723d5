//! The twin as the link sees it: a job in, a choice out.

use sixfold_hdl::BUDGET_CLOCKS;
use sixfold_hdl::connect6::{Design, Profile, Weights};
use sixfold_rules::Report;
use sixfold_rules::connect6::{Point, SIZE};
use sixfold_rules::wire::Choice;

use super::cell::{Cell, Side};
use super::chooser::Conclusion;
use super::grid::Grid;
use super::scheduler::Scheduler;
use crate::{Job, Simulable, Twin};

/// Software that plays exactly as the gateware of the same profile and weights does.
#[derive(Clone, Debug)]
pub(super) struct Connect6Twin {
    pub profile: Profile,
    pub weights: Weights,
}

impl Connect6Twin {
    pub fn scheduler<'a>(
        &'a self,
        grid: &'a Grid,
        &Job { seed, budget, .. }: &Job,
    ) -> Scheduler<'a> {
        Scheduler { grid, weights: &self.weights, profile: &self.profile, seed, budget }
    }
}

impl Simulable for Design {
    fn twin(&self) -> Box<dyn Twin> {
        Box::new(Connect6Twin { profile: self.profile, weights: self.weights.clone() })
    }
}

/// One of the board's eight symmetries. Ties go to the cell that is scanned first, so turning the
/// board is how the seed varies the play.
#[derive(Clone, Copy)]
struct Orientation(u16);

impl Orientation {
    /// The row and column on the real board of a cell in the engine's.
    fn on_board(self, cell: Cell) -> (u8, u8) {
        let mirror =
            |bit: u16, place: usize| if self.0 & bit == 0 { place } else { SIZE - 1 - place } as u8;
        let (row, column) = (mirror(1, cell.row()), mirror(2, cell.column()));
        if self.0 & 4 == 0 { (row, column) } else { (column, row) }
    }
}

/// The job's board, as the engine sees it.
pub(super) fn load(job: &Job) -> Grid {
    let mut grid = Grid::default();
    for cell in Point::all().map(|point| Cell::new(point.row(), point.column())) {
        let (row, column) = Orientation(job.seed).on_board(cell);
        for (rows, side) in [(&job.own, Side::Us), (&job.other, Side::Them)] {
            if rows[usize::from(row)] >> column & 1 == 1 {
                grid.lay(cell, side);
            }
        }
    }
    grid
}

impl Twin for Connect6Twin {
    fn search(&mut self, job: &Job, hurry: &mut dyn FnMut() -> bool) -> Choice {
        if job.one_stone {
            let report =
                Report { value: 0, proof: None, scans: 0, cycles: 0, deadline_fired: false };
            let first = (Point::CENTRE.row() as u8, Point::CENTRE.column() as u8);
            return Choice { first, second: None, report };
        }
        let found = self.scheduler(&load(job), job).run(hurry);
        let Conclusion { stones, value, proof } = found.conclusion;
        let [first, second] = stones.map(|cell| Orientation(job.seed).on_board(cell));
        // The slowest positions set the budget, so this errs on the slow side.
        let cycles =
            u64::from(found.scans) * BUDGET_CLOCKS / u64::from(self.profile.budget(&self.weights));
        let report = Report {
            value,
            proof,
            scans: found.scans,
            cycles: cycles.try_into().unwrap_or(u32::MAX),
            deadline_fired: found.hurried,
        };
        Choice { first, second: Some(second), report }
    }
}
