//! The options that choose a design, for `verilog` and `bitstream` alike.

use std::path::PathBuf;

use anyhow::{Error, Result};
use sixfold_flow::Board;
use sixfold_hdl::connect6::Profile;
use sixfold_rules::hex::Size;
use sixfold_rules::wire::BAUD;
use sixfold_sim::Gateware;

use super::boards;
use crate::games::GameName;
use crate::players::Playable;

#[derive(clap::Args)]
pub struct Design {
    /// arty-s7-50, arty-a7-35, ulx3s-85f, or the path of another board's .toml
    #[arg(long, default_value = boards::DEFAULT)]
    board: String,
    /// The size of the engine: small, medium or full [default: the board's]
    #[arg(long)]
    profile: Option<String>,
    /// Weights from `train` or `tune` [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Rows and columns, for Hex [default: 14]
    #[arg(long, value_name = "N")]
    size: Option<Size>,
    /// The clock, in MHz [default: the board's]
    #[arg(long, value_name = "MHZ", value_parser = clap::value_parser!(u32).range(1..=500))]
    clock: Option<u32>,
    /// The serial line's speed
    #[arg(long, default_value_t = BAUD)]
    baud: u32,
}

impl Design {
    pub fn board(&self) -> Result<Board> {
        boards::find(&self.board)
    }

    pub fn clock_mhz(&self, board: &Board) -> u32 {
        self.clock.unwrap_or(board.clock_mhz)
    }

    pub fn gateware(&self, game: GameName, board: &Board) -> Result<Gateware> {
        let profile =
            self.profile.as_ref().unwrap_or(&board.profile).parse().map_err(Error::msg)?;
        // A chip that has room for everything leaves the choice to the game.
        let profile = (self.profile.is_some() || profile != Profile::FULL).then_some(profile);
        let weights = self.weights.as_deref();
        let gateware = with_game!(game, G => G::design(self.size, profile, weights))?;
        let clock_hz = u64::from(self.clock_mhz(board)) * 1_000_000;
        Ok(gateware.timed(Some(clock_hz), self.baud)?)
    }
}
