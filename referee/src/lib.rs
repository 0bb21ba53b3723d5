//! The referee: it seats players, judges their games, and runs matches, series and tournaments.
//! It shares no logic with the gateware or its twin.

pub mod contest;
pub mod engine;
pub mod event;
pub mod hex;
pub mod house;
pub mod link;
pub mod probe;
pub mod series;
pub mod tournament;
