//! The serial link, against mock boards in simulated time and against pseudo-terminals.

mod framed;
mod mock;
mod plain;
mod port;
mod probe;
