//! What people look at: the board in a terminal, a game's analysis, the web page and the report.
//!
//! ```
//! use sixfold_hdl::connect6::Design;
//! use sixfold_rules::connect6::Position;
//! use sixfold_viewer::Analyst;
//!
//! // Dark has four in a row, and light has not blocked them.
//! let game: Position = "j10 a1a2 k10l10 s1s2 m10c3 a19s19".parse()?;
//! let analyst = Analyst::<Position>::new(&Design::default());
//! let best = analyst.best(&game, 1000).unwrap();
//! assert_eq!(best.proof.map(|proof| proof.within), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

pub mod analysis;
mod analyst;
mod assets;
mod collection;
mod games;
mod grid;
mod opponent;
pub mod report;
pub mod server;
mod standings;
mod study;
pub mod terminal;
mod view;

pub use analyst::{Advice, Analyst};
pub use grid::{Description, Grid, Shape};
pub use opponent::{Opponent, OpponentError};
pub use study::{Finding, Proven, Scan, Study};
