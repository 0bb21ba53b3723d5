//! What the tree searches of both games are built from: PUCT, and the mean of a node.

pub(crate) mod averager;
pub(crate) mod puct;
pub mod tables;
pub(crate) mod words;
