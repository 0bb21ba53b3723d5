//! `sixfold match`, `sixfold tournament` and `sixfold engine`, run as a user runs them.

mod amendments;
mod engine;
mod first_release;
mod interruptions;
mod overwriting;
mod series;
mod standing;
mod tournament;

use std::time::Duration;

fn wait_until(mut done: impl FnMut() -> bool) {
    for _ in 0..60_000 {
        if done() {
            return;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    panic!("waited five minutes");
}
