//! What the viewer knows of each game: its `Grid` and its `Study`.

mod connect6;
mod hex;
