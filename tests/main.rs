//! The commands, run as a user runs them. They are one test program, since each takes long to link.

mod bitstream;
mod class;
mod desk;
mod events;
mod manual;
mod serial;
mod terminal;

use desk::{Desk, Ran, SIXFOLD, run};
