//! What people look at: the board in a terminal, the web page and the HTML report.

mod grid;
pub mod terminal;

pub use grid::{Grid, Shape};
