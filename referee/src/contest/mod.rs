//! The contest.
