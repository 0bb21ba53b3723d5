//! Engines: programs that play over standard input and output.

mod client;
mod process;
mod program;
mod server;
mod words;

pub use client::Engine;
pub(crate) use process::Process;
pub use program::{Launch, Program, ProgramError};
pub use server::serve;
pub use words::{Command, Dialect, read_move};
