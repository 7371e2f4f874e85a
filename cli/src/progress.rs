//! The progress bar on standard error. It shows only on a terminal, and only once work is long.

use std::io::{self, IsTerminal};

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use stonegames::host::{task_with_monitor, with_monitor};
use stonegames::{Error, Game, Progress, Task};

use crate::failure::Result;

/// Work that is shorter than this shows no bar.
const DELAY: Duration = Duration::from_millis(300);
const STEPS: u64 = 1000;

/// A shared handle, which does nothing where standard error is no terminal.
#[derive(Clone)]
pub struct Bar(Option<Arc<Mutex<State>>>);

#[derive(Default)]
struct State {
    /// The first report since the bar was cleared.
    started: Option<Instant>,
    shown: Option<ProgressBar>,
    /// The command's own progress over many calls, which outranks that of any one call.
    overall: Option<(u64, u64)>,
}

impl Bar {
    pub fn new() -> Self {
        Self(io::stderr().is_terminal().then(Arc::default))
    }

    /// The game of `spec`, with its long calls shown on this bar.
    pub fn game(&self, spec: &str) -> Result<Game> {
        let game = Game::new(spec)?;
        Ok(match self.0 {
            Some(_) => with_monitor(&game, self.monitor()),
            None => game,
        })
    }

    /// `task`, with its long calls shown on this bar.
    pub fn task(&self, task: Task) -> Task {
        match self.0 {
            Some(_) => task_with_monitor(&task, self.monitor()),
            None => task,
        }
    }

    /// Shows a call's progress on this bar, and never stops the call.
    pub fn monitor(&self) -> impl Fn(&Progress) -> Result<(), Error> + Send + Sync + use<> {
        let bar = self.clone();
        move |progress| {
            if let Some(mut state) = bar.state() {
                let (done, total) = state.overall.unwrap_or((progress.done(), progress.total()));
                state.show(done, total);
            }
            Ok(())
        }
    }

    /// Reports on the command as a whole.
    pub fn advance(&self, done: u64, total: u64) {
        if let Some(mut state) = self.state() {
            state.overall = Some((done, total));
            state.show(done, total);
        }
    }

    /// Takes the bar off the screen, until work is long again.
    pub fn clear(&self) {
        if let Some(shown) = self
            .state()
            .and_then(|mut state| std::mem::take(&mut *state).shown)
        {
            shown.finish_and_clear();
        }
    }

    fn state(&self) -> Option<MutexGuard<'_, State>> {
        let state = self.0.as_ref()?;
        Some(state.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl State {
    fn show(&mut self, done: u64, total: u64) {
        if self.started.get_or_insert_with(Instant::now).elapsed() < DELAY {
            return;
        }
        let shown = self.shown.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("working {wide_bar} {percent:>3}% {elapsed}");
            ProgressBar::new(STEPS).with_style(style.expect("the template is valid"))
        });
        let steps = u128::from(done.min(total)) * u128::from(STEPS) / u128::from(total.max(1));
        shown.set_position(steps as u64);
    }
}
