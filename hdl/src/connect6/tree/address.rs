//! Where a node is.

use rust_hdl::prelude::*;

pub const ADDRESS_BITS: usize = 15;

/// A place in the tree's memory. The root is at 0, which as a link means that there is none.
pub type Address = Bits<ADDRESS_BITS>;
