//! Turns a PLAYER on the command line into a seat.
