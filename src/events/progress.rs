use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// How often the text is worked out again: on a terminal, and for a log file.
const REDRAW: Duration = Duration::from_millis(200);
const LOG: Duration = Duration::from_secs(30);

/// A bar of games with the standings under it. Away from a terminal it logs a line now and then.
pub struct Progress {
    bar: ProgressBar,
    shown: Option<Instant>,
}

impl Progress {
    pub fn new(with_bar: bool) -> Progress {
        let bar = if with_bar { ProgressBar::new(0) } else { ProgressBar::hidden() };
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games, {eta} left\n{msg}");
        let bar = bar.with_style(style.expect("the template is valid"));
        Progress { bar: bar.with_finish(ProgressFinish::AndClear), shown: None }
    }

    /// Notes that `done` games of `total` are finished. `standing` is asked only when it is due.
    pub fn show(&mut self, done: usize, total: usize, standing: impl FnOnce() -> String) {
        self.bar.set_length(total.max(done) as u64);
        self.bar.set_position(done as u64);
        let Some(shown) = self.shown else {
            // Games from before a resumption say nothing about the pace.
            self.bar.reset_eta();
            self.bar.set_message(standing());
            self.shown = Some(Instant::now());
            return;
        };
        if shown.elapsed() < if self.bar.is_hidden() { LOG } else { REDRAW } {
            return;
        }
        self.shown = Some(Instant::now());
        if self.bar.is_hidden() {
            eprintln!("{done}/{total} games: {}", standing());
        } else {
            self.bar.set_message(standing());
        }
    }
}
