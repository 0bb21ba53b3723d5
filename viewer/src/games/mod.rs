//! What the viewer knows of each game: its `Grid`, its `Study` and its `Candidates`.

pub(crate) mod connect6;
mod hex;
