//! The shortest way to ask gateware for a turn.

use std::error::Error;

use sixfold_hdl::{Gateware, Timing};
use sixfold_rules::Report;
use sixfold_rules::wire::FramedGame;

use super::{BoardError, Design, VerilatedBoard, run_job};

/// Any engine behind its link in Verilator, on the fastest line that the link can have.
///
/// ```no_run
/// use sixfold_hdl::connect6::Design;
/// use sixfold_rules::connect6::Position;
/// use sixfold_sim::board::Testbench;
///
/// let game: Position = "j10 i9i11".parse()?;
/// let (turn, report) = Testbench::new(Design::default())?.search(&game, 5000)?;
/// println!("{turn} is worth {}, after {} cycles", report.value, report.cycles);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Testbench {
    /// For its pins.
    pub board: VerilatedBoard,
}

impl Testbench {
    /// Compiles the design, unless it is cached.
    pub fn new(mut gateware: impl Gateware) -> Result<Testbench, BoardError> {
        let timing = gateware.timing_mut();
        *timing = Timing { clock_hz: Timing::FAST.clock_hz, baud: Timing::FAST.baud, ..*timing };
        Ok(Testbench { board: VerilatedBoard::new(&Design::of(&gateware)?)? })
    }

    /// The turn that it chooses with a budget of so many `scans`, and its value and cycles.
    pub fn search<G: FramedGame>(
        &mut self,
        game: &G,
        scans: u32,
    ) -> Result<(G::Turn, Report), Box<dyn Error>> {
        let choice = run_job(&mut self.board, &game.to_search(0, scans).into())?;
        Ok((game.turn_from(&choice)?, choice.report))
    }
}
