//! The tournament.
