//! The serial link.

mod config;

pub use config::{LinkConfig, LinkGame, led, switch};
