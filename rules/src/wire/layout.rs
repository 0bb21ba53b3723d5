//! The numbers that lay out each message's payload. Widths are in symbols.

use crate::connect6::SIZE;

/// The version of the framed protocol, as an Identity gives it.
pub const VERSION: u8 = 1;

/// A frame's type. Those from the board have bit 5 set.
pub mod kind {
    /// Asks which design this is.
    pub const IDENTIFY: u8 = 1;
    /// Sets the board's budget.
    pub const SET_BUDGET: u8 = 2;
    /// Asks for a turn in a position.
    pub const SEARCH: u8 = 3;
    /// Says which design this is.
    pub const IDENTITY: u8 = 33;
    /// Says that a request has been taken.
    pub const ACK: u8 = 34;
    /// Gives the turn.
    pub const RESULT: u8 = 35;
    /// Says why a request has not been taken.
    pub const REFUSAL: u8 = 36;
}

/// The game that a design plays, as an Identity gives it.
pub mod game {
    /// Connect6, on 19×19.
    pub const CONNECT6: u8 = 0;
    /// Hex, at the size that the Identity gives.
    pub const HEX: u8 = 1;
}

/// Masks on a Search's flags.
pub(crate) mod search_flag {
    pub const LIGHT: u8 = 1 << 0;
    pub const ONE_STONE: u8 = 1 << 1;
}

/// Masks on a Result's flags.
pub mod result_flag {
    /// The turn has no second stone.
    pub const ONE_STONE: u8 = 1 << 0;
    /// The search proved a win.
    pub const WON: u8 = 1 << 1;
    /// The search proved a loss.
    pub const LOST: u8 = 1 << 2;
    /// Time ran out before the budget did.
    pub const DEADLINE_FIRED: u8 = 1 << 3;
}

pub(crate) const SEED_SYMBOLS: usize = 2;
/// A budget, or a count of scans or cycles.
pub(crate) const COUNT_SYMBOLS: usize = 5;
pub(crate) const VALUE_SYMBOLS: usize = 2;
pub(crate) const CLOCK_SYMBOLS: usize = 4;
pub(crate) const HASH_SYMBOLS: usize = 5;

/// The largest budget or count that a frame can carry.
pub const MAX_COUNT: u32 = (1 << (super::frame::SYMBOL_BITS * COUNT_SYMBOLS)) - 1;

/// Rows in a Search, and cells in each, whatever the game.
pub const ROWS: usize = SIZE;
/// A cell is two bits, the lower for dark and the upper for light. The lowest column comes first.
pub const CELLS_PER_SYMBOL: usize = 3;
/// The width of one row.
pub const ROW_SYMBOLS: usize = ROWS.div_ceil(CELLS_PER_SYMBOL);

/// A Search before its rows: flags, seed, budget.
pub(crate) const SEARCH_FIELDS: [usize; 3] = [1, SEED_SYMBOLS, COUNT_SYMBOLS];
/// Version, game, board size, clock in kHz, the board's budget, design hash.
pub(crate) const IDENTITY_FIELDS: [usize; 6] =
    [1, 1, 1, CLOCK_SYMBOLS, COUNT_SYMBOLS, HASH_SYMBOLS];
/// Flags, first row and column, second row and column, value, distance, scans, cycles.
pub(crate) const RESULT_FIELDS: [usize; 9] =
    [1, 1, 1, 1, 1, VALUE_SYMBOLS, 1, COUNT_SYMBOLS, COUNT_SYMBOLS];

/// The length of a SetBudget's payload.
pub const SET_BUDGET_LENGTH: usize = COUNT_SYMBOLS;
/// Where a Search's first row begins.
pub const SEARCH_ROWS_AT: usize = total(&SEARCH_FIELDS);
/// The length of a Search's payload.
pub const SEARCH_LENGTH: usize = SEARCH_ROWS_AT + ROWS * ROW_SYMBOLS;
/// The length of an Identity's payload.
pub const IDENTITY_LENGTH: usize = total(&IDENTITY_FIELDS);
/// The length of a Result's payload.
pub const RESULT_LENGTH: usize = total(&RESULT_FIELDS);
/// The length of a Refusal's payload.
pub const REFUSAL_LENGTH: usize = 1;

const fn total(widths: &[usize]) -> usize {
    match widths {
        [] => 0,
        [first, rest @ ..] => *first + total(rest),
    }
}
