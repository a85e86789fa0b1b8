//! What the person at the terminal has while a run lasts: a progress bar, and Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::caller::Caller;
use crate::locale::translated;

const BAR: &str = "{bar:30} {human_pos}/{human_len} matches, {eta} left";
const ROUNDS: &str = "{bar:30} {pos}/{len} rounds, {eta} left";
/// The template for `--sprt`. It has no bar, because nobody knows when the test will be decided.
const TEST: &str = "{spinner} {human_pos} matches, {elapsed}  {msg}";

#[derive(Default)]
pub struct Interrupts {
    has_come: Arc<AtomicBool>,
    is_fatal: Arc<AtomicBool>,
}

impl Interrupts {
    pub fn catch(caller: &Caller) -> Interrupts {
        let interrupts = Interrupts::default();
        for signal in [SIGINT, SIGTERM].into_iter().filter(|_| caller.is_process) {
            // If a signal cannot be caught, it ends the process as it always did.
            let _ = flag::register_conditional_default(signal, Arc::clone(&interrupts.is_fatal))
                .and_then(|_| flag::register(signal, Arc::clone(&interrupts.has_come)));
        }
        interrupts
    }

    pub fn has_come(&self) -> bool {
        self.has_come.load(Relaxed)
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        // From now on a signal ends the process, unless one has already come. In that case the results are about to be
        // printed, and `timeout` sends a second signal right after its first.
        self.is_fatal.store(!self.has_come(), Relaxed);
    }
}

/// It draws only on a terminal, and clears itself when it is dropped.
pub fn progress_bar(is_wanted: bool, matches: u64, is_test: bool) -> ProgressBar {
    if !is_wanted {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template(&translated(if is_test { TEST } else { BAR }))
        .expect("the templates are valid");
    let bar = ProgressBar::new(matches).with_style(style);
    // The bar is drawn at once, because the first match may take a long time.
    bar.tick();
    bar
}

/// A bar for the rounds of `tune`.
pub fn rounds_bar(is_wanted: bool, rounds: u64) -> ProgressBar {
    let bar = progress_bar(is_wanted, rounds, false);
    bar.set_style(ProgressStyle::with_template(&translated(ROUNDS)).expect("the templates are valid"));
    bar.tick();
    bar
}
