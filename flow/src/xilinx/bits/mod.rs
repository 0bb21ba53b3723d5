//! Reads a bitstream back into logic and delays, from its bits and Project X-Ray's database alone.
//!
//! The bits become each tile's [`settings`], the settings close [`switches`] and so make [`routes`],
//! and the [`decoder`] follows those from site to site.

mod block_ram;
mod cell_delays;
mod chip;
mod clocks;
mod decoder;
mod pads;
mod routes;
mod settings;
mod slice;
mod slice_state;
mod switches;
mod tile_type;

pub use chip::{Chip, Node, TileId};
pub use tile_type::{Pip, Site};

use super::frames::Frames;
use crate::Error;
use crate::circuit::Circuit;
use crate::timing::Graph;

pub fn decode(chip: &Chip, frames: &Frames) -> Result<(Circuit, Graph), Error> {
    super::on_a_deep_stack(|| decoder::decode(chip, &settings::read(chip, frames)?))
}
