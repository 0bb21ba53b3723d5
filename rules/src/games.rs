//! The list of the games, and the ways from a value that names one to code that is generic in it.

use serde::{Deserialize, Serialize};

use crate::record::Record;
use crate::wire::layout;
use crate::{connect6, hex};

/// A game and its board, as a journal and the page name them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "lowercase")]
pub enum Setting {
    /// Connect6, on 19×19.
    Connect6,
    /// Hex.
    Hex {
        /// The cells along an edge.
        size: hex::Size,
        /// The second player may take over the first stone.
        swap: bool,
    },
}

impl Setting {
    /// The size of the board, if the game is Hex.
    pub fn hex_size(self) -> Option<hex::Size> {
        if let Setting::Hex { size, .. } = self { Some(size) } else { None }
    }
}

/// The game and the board that an [`Identity`](crate::wire::Identity) gives, in words.
pub fn game_in_words(code: u8, size: u8) -> String {
    match code {
        layout::game::CONNECT6 => "Connect6".into(),
        layout::game::HEX => format!("Hex on {size}×{size}"),
        _ => format!("an unknown game (number {code})"),
    }
}

/// A record of any game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyRecord {
    /// A game of Connect6.
    Connect6(Record<connect6::Position>),
    /// A game of Hex.
    Hex(Record<hex::Position>),
}

/// Evaluates `$body` with `$record` as the record inside an [`AnyRecord`].
#[macro_export]
macro_rules! with_record {
    ($any:expr, $record:ident => $body:expr) => {
        match $any {
            $crate::record::AnyRecord::Connect6($record) => $body,
            $crate::record::AnyRecord::Hex($record) => $body,
        }
    };
}

/// Evaluates `$body` with `$start` as the empty board of a [`Setting`].
#[macro_export]
macro_rules! with_start {
    ($setting:expr, $start:ident => $body:expr) => {
        match $setting {
            $crate::Setting::Connect6 => {
                let $start = $crate::connect6::Position::default();
                $body
            }
            $crate::Setting::Hex { size, swap } => {
                use $crate::hex::Position;
                let $start =
                    if swap { Position::with_swap_rule(size) } else { Position::new(size) };
                $body
            }
        }
    };
}

/// An array of `$body`, with `$G` as each game's position type in turn.
#[macro_export]
macro_rules! each_game {
    ($G:ident => $body:expr) => {
        $crate::each_game!($G in $crate::connect6::Position, $crate::hex::Position => $body)
    };
    ($G:ident in $($position:ty),+ => $body:expr) => {
        [$({
            type $G = $position;
            $body
        }),+]
    };
}
