//! The clock's worker threads: which are stuck in a job, how many more are needed, and which may go.

use std::io;
use std::time::{Duration, Instant};

use crate::serve::system::os::Thread;

#[derive(Default)]
pub struct Crew {
    /// How many workers should be able to take jobs. Stuck workers do not count.
    size: usize,
    /// Oldest first.
    workers: Vec<Worker>,
    hired: u64,
}

#[derive(Default)]
struct Worker {
    id: u64,
    busy: Option<(Instant, Thread)>,
    is_stuck: bool,
    is_lowered: bool,
}

impl Crew {
    pub fn new(size: usize) -> Crew {
        Crew { size, ..Crew::default() }
    }

    /// Starts workers, each with its id, until enough are not stuck.
    pub fn fill(&mut self, start: impl Fn(u64) -> io::Result<()>) -> io::Result<()> {
        for _ in self.able().count()..self.size {
            self.hired += 1;
            start(self.hired)?;
            self.workers.push(Worker { id: self.hired, ..Worker::default() });
        }
        Ok(())
    }

    /// Says whether a worker that is between jobs is still needed, and removes it if not. The newest workers are
    /// removed first: malloc keeps a pool for each thread, so memory would grow if the matches kept changing threads.
    pub fn keeps(&mut self, id: u64) -> bool {
        let is_kept = self.able().take(self.size).any(|worker| worker.id == id);
        if !is_kept {
            self.workers.retain(|worker| worker.id != id);
        }
        is_kept
    }

    pub fn begin(&mut self, id: u64, now: Instant, thread: Thread) {
        self.worker(id).busy = Some((now, thread));
    }

    /// Says whether the worker had been found stuck.
    pub fn finish(&mut self, id: u64) -> bool {
        let worker = self.worker(id);
        worker.busy = None;
        std::mem::take(&mut worker.is_stuck)
    }

    /// `is_stuck` is asked about each busy worker, and told when its job began.
    pub fn mark_stuck(&mut self, is_stuck: impl Fn(Instant, Thread) -> bool) {
        for worker in self.workers.iter_mut().filter(|worker| !worker.is_stuck) {
            worker.is_stuck = worker.busy.is_some_and(|(since, thread)| is_stuck(since, thread));
        }
    }

    pub fn lower_stuck(&mut self, after: Duration) {
        for worker in self.workers.iter_mut().filter(|worker| worker.is_stuck && !worker.is_lowered) {
            if let Some((_, thread)) = worker.busy.filter(|(since, _)| since.elapsed() > after) {
                thread.lower_priority();
                worker.is_lowered = true;
            }
        }
    }

    fn able(&self) -> impl Iterator<Item = &Worker> {
        self.workers.iter().filter(|worker| !worker.is_stuck && !worker.is_lowered)
    }

    fn worker(&mut self, id: u64) -> &mut Worker {
        self.workers.iter_mut().find(|worker| worker.id == id).expect("a worker is listed until it goes")
    }
}
