pub use super::search::{KNOBS, STATS};
