//! The words that a tree search passes round.

use rust_hdl::prelude::*;

use super::tables::MEAN_BITS;

pub const VISIT_BITS: usize = 16;
pub const SURPRISAL_BITS: usize = 4;

pub type Visits = Bits<VISIT_BITS>;
pub type Mean = Bits<MEAN_BITS>;
/// Minus the logarithm of a prior, in half-octaves.
pub type Surprisal = Bits<SURPRISAL_BITS>;
