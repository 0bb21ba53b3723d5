//! What the training runs of every game share: the folder, and the part that a game must play.

mod coach;
mod folder;

pub use coach::{Coach, Course, progress};
pub use folder::{CHAMPION, Folder, Generation, Terms, hash};
