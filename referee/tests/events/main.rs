//! Engines that misbehave, the journal, and the runner.

mod engines;
mod journal;
mod runner;
