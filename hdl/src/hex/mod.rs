//! The Hex engine.
