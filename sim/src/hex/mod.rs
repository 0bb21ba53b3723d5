//! The Hex twin.
