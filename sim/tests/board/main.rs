//! The simulated boards, and the link's gateware through its pins.

mod harness;
