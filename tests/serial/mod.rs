//! The serial link from end to end: `verify`, `probe` and `ports`, and games over a bad line.

mod bad_line;
mod commands;
mod noise;
