//! The games. Each is a folder that implements [`Supported`], and a line in the list below.

pub mod connect6;
mod hex;
mod supported;

pub use supported::{Supported, Trial};

/// Defines [`GameName`], and the macro by which a command reaches a game's own type.
macro_rules! games {
    ($($(#[$attribute:meta])* $name:ident: $position:ty),+) => {
        #[derive(clap::ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum GameName {
            $($(#[$attribute])* $name),+
        }

        /// Evaluates `$body` with `$G` as the position type of the game that a [`GameName`] names.
        macro_rules! with_game {
            ($game:expr, $G:ident => $body:expr) => {
                match $game {
                    $($crate::games::GameName::$name => {
                        type $G = $position;
                        $body
                    })+
                }
            };
        }
    };
}

games!(
    #[default]
    Connect6: sixfold_rules::connect6::Position,
    Hex: sixfold_rules::hex::Position
);
