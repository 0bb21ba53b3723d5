//! The options that choose a design, for `verilog` and `bitstream` alike.

use std::path::PathBuf;

use anyhow::{Error, Result};
use sixfold_flow::Board;
use sixfold_hdl::{Form, Gateware, ProfileName, Timing};
use sixfold_rules::hex::Size;
use sixfold_rules::wire::BAUD;
use sixfold_sim::board::Design as Sources;

use super::boards;
use crate::events::Terms;
use crate::games::{GameName, Supported};
use crate::players::Playable;

#[derive(clap::Args)]
pub struct Design {
    /// arty-s7-50, arty-a7-35, ulx3s-85f, or the path of another board's .toml
    #[arg(long, default_value = boards::DEFAULT)]
    board: String,
    /// The size of the engine: small, medium or full [default: the board's; small for Hex above 14×14]
    #[arg(long)]
    profile: Option<ProfileName>,
    /// Weights from `train` or `tune` [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Rows and columns, for Hex [default: 14]
    #[arg(long, value_name = "N")]
    size: Option<Size>,
    /// The engine in this crate instead, such as `starter --language rust` writes
    #[arg(long, value_name = "DIR", conflicts_with_all = ["profile", "weights", "size"])]
    pub rust: Option<PathBuf>,
    /// The clock, in MHz [default: the board's; on an Arty 100, or 150 for a bitstream of sixfold's engine]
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

    pub fn clock_mhz(&self, usual: u32) -> u32 {
        self.clock.unwrap_or(usual)
    }

    pub fn verilog(
        &self,
        game: GameName,
        board: &Board,
        clock_mhz: u32,
        form: Form,
    ) -> Result<String> {
        let clock_hz = u64::from(clock_mhz) * 1_000_000;
        if let Some(folder) = &self.rust {
            return Ok(Sources::from_crate(folder, clock_hz, self.baud, form)?.verilog);
        }
        // Hex's floods grow with its board, and `full` is made to fill its chip on the contest's.
        let is_large = self.size.is_some_and(|size| size.get() > Size::CONTEST.get());
        let profile = self.profile.or(is_large.then_some(ProfileName::Small));
        let profile = profile.map_or_else(|| board.profile.parse(), Ok).map_err(Error::msg)?;
        let terms = Terms { size: self.size, ..Terms::default() };
        let weights = self.weights.as_deref();
        let mut design: Box<dyn Gateware> =
            with_game!(game, G => Box::new(G::start(&terms)?.design(profile, weights)?));
        *design.timing_mut() = Timing { clock_hz, baud: self.baud, ..Timing::CONTEST };
        design.link().check()?;
        Ok(design.verilog(form)?)
    }
}
