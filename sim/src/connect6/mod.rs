//! The Connect6 twin.
