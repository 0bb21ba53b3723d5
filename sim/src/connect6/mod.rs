//! The Connect6 twin. Its files are named after the gateware's blocks that they stand for.

mod analyser;
pub mod analysis;
mod bench;
mod candidates;
mod cell;
mod channels;
mod chooser;
mod counter;
mod evaluator;
mod grid;
mod network;
mod node;
mod pace;
mod pages;
mod scan;
mod scheduler;
mod selector;
mod shared;
mod stones;
mod survey;
mod task;
mod threat;
pub mod train;
pub mod tune;
mod twin;
mod walker;

use twin::Connect6Twin;
