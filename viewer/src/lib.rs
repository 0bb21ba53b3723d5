//! What people look at: the board in a terminal, a game's analysis, the web page and the report.

pub mod analysis;
mod assets;
mod grid;
mod opponent;
pub mod report;
pub mod server;
mod standings;
mod study;
pub mod terminal;
mod view;

pub use grid::{Grid, Shape};
pub use opponent::{Opponent, OpponentError};
pub use study::{Finding, Proven, Study};
