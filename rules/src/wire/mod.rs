//! The bytes on the serial line.
