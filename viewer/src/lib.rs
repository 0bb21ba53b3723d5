//! What people look at: the board in a terminal, a game's analysis, the web page and the report.
//!
//! ```
//! use sixfold_rules::{connect6::Position, record::Record};
//! use sixfold_viewer::Candidates;
//!
//! // Dark has four in a row, and light has not blocked them.
//! let record = Record::new("j10 a1a2 k10l10 s1s2 m10c3 a19s19".parse::<Position>()?);
//! let best = &Position::candidates(&record, 1000, 3, &mut || false)[0];
//! assert_eq!(best.proof.map(|proof| proof.within), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

pub mod analysis;
mod assets;
mod candidates;
mod games;
mod grid;
mod opponent;
pub mod report;
pub mod server;
mod standings;
mod study;
pub mod terminal;
mod view;

pub use candidates::{Candidates, deepen};
pub use grid::{Grid, Shape};
pub use opponent::{Opponent, OpponentError};
pub use study::{Finding, Proven, Study};
