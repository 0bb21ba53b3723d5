//! The hex.
