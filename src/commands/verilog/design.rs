//! The options that choose a design, for `verilog` and `bitstream` alike.

use anyhow::{Result, bail};
use sixfold_flow::Board;

use super::boards;
use crate::options::GameName;

#[derive(clap::Args)]
pub struct Design {
    /// arty-s7-50, arty-a7-35, ulx3s-85f, or the path of another board's .toml
    #[arg(long, default_value = boards::DEFAULT)]
    board: String,
    /// The clock, in MHz [default: the board's]
    #[arg(long, value_name = "MHZ", value_parser = clap::value_parser!(u32).range(1..=500))]
    clock: Option<u32>,
}

impl Design {
    pub fn board(&self) -> Result<Board> {
        boards::find(&self.board)
    }

    pub fn clock_mhz(&self, board: &Board) -> u32 {
        self.clock.unwrap_or(board.clock_mhz)
    }

    pub fn verilog(&self, game: GameName, _board: &Board) -> Result<String> {
        bail!("the {game:?} design is not built yet")
    }
}
