//! A Connect6 player in rust-hdl. sixfold runs this program to get its Verilog.

mod engine;
mod stones;
#[cfg(test)]
mod tests;
mod window;

use std::process::ExitCode;

use sixfold_hdl::Player;
use sixfold_hdl::link::LinkGame;

/// The engine, behind a link that speaks both serial protocols for it.
fn player() -> Player<engine::Chooser> {
    Player::new(LinkGame::Connect6)
}

fn main() -> ExitCode {
    player().main()
}
