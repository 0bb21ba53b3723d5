//! The Connect6 twin.

mod engine;
mod grid;
mod lane;
mod node;
mod scan;
mod search;
mod threat;

pub use engine::Engine;
pub mod lab;
pub mod tune;
