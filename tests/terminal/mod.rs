//! The commands for people, through pipes: `play`, `analyse`, `records`, `train` and `tune`.

mod analyse;
mod bench;
mod gtp;
mod hex_network;
mod play;
mod records;
mod train;
mod tune;
