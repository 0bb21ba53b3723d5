use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// The time by which a player is judged. The referee never takes a player's own word for it.
pub trait Clock: Send + Sync {
    /// Time since some fixed moment. It never goes back.
    fn now(&self) -> Duration;
}

/// Real time, for hardware, engines and people.
#[derive(Clone, Copy, Debug)]
pub struct WallClock(Instant);

impl Default for WallClock {
    fn default() -> Self {
        WallClock(Instant::now())
    }
}

impl Clock for WallClock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }
}

/// Board time, moved on by a simulator. Clones share one time.
#[derive(Clone, Debug, Default)]
pub struct SimulatedClock {
    nanoseconds: Arc<AtomicU64>,
}

impl SimulatedClock {
    /// Moves the time on.
    pub fn advance(&self, by: Duration) {
        self.nanoseconds.fetch_add(by.as_nanos() as u64, Ordering::SeqCst);
    }
}

impl Clock for SimulatedClock {
    fn now(&self) -> Duration {
        Duration::from_nanos(self.nanoseconds.load(Ordering::SeqCst))
    }
}
