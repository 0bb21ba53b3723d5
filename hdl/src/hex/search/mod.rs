//! A PUCT search whose leaves the [network](super::network) values.
//!
//! ```text
//!            ┌──────── lays the stones of a path ────────┐
//!            ▼                                           │
//! job ─▶ Board ─▶ Evaluator (Network, Priors) ─▶ Walker (Selector, nodes, Edges) ─▶ Leader ─▶ Answer
//!                                                        ▲
//!                                           Control and Allowance
//! ```

mod allowance;
mod answer;
mod board;
mod control;
mod cursor;
mod edges;
mod engine;
mod evaluator;
mod leader;
pub mod limits;
mod ports;
mod priors;
mod ranking;
mod reach;
mod selector;
mod steps;
mod stones;
mod view;
mod walker;
mod words;

pub(super) use engine::Engine;
