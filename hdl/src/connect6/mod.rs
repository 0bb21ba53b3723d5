//! The Connect6 engine.
