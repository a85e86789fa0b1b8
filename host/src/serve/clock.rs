//! Runs jobs 30 times a second on a few threads, and keeps a slow job from holding up the rest.
//!
//! A frame cannot be interrupted. So when a worker has been in one for too long, the watchdog leaves that
//! thread to it, at a lower priority, and starts another worker in its place.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::lock;
use super::system::{Thread, process_time, thread_time};

pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 30);
/// A run that takes longer is slow. The watchdog looks this often.
const SLOW: Duration = Duration::from_millis(2);
/// A worker that is not using the processor is waiting for it, or for the disk. It is given this long.
const BLOCKED: Duration = Duration::from_millis(20);
/// A slow job goes back to the workers after so many quick runs in a row.
const PROBATION: u32 = 300;
/// A job that is further behind skips its turns, so that a match slows down instead of racing to catch up.
const MAX_BEHIND: u32 = 5;
/// Waking costs about as much as a frame does, so each wake-up should find several to play.
const MIN_SLEEP: Duration = Duration::from_millis(1);
/// What the main thread has, so that a game that works with `run` works here.
const STACK_BYTES: usize = 8 << 20;

pub trait Job: Send {
    /// Never blocks for long, if it can help it. Says whether to run again.
    fn run(&mut self, due: Instant) -> bool;
}

pub struct Clock {
    state: Mutex<State>,
    changed: Condvar,
    epoch: Instant,
}

#[derive(Default)]
struct State {
    /// When each waiting job is due, and its place in `jobs`.
    queue: BinaryHeap<Reverse<(Instant, usize)>>,
    /// `None` while the job runs, or the place is free.
    jobs: Vec<Option<Box<dyn Job>>>,
    free: Vec<usize>,
    workers: Vec<Worker>,
    added: u32,
    set_aside: u64,
    is_stopped: bool,
}

#[derive(Default)]
struct Worker {
    /// Grows when another thread takes the worker's place.
    generation: u64,
    busy: Option<(Instant, Thread)>,
}

struct Turn {
    job: Box<dyn Job>,
    place: usize,
    due: Instant,
}

impl Clock {
    pub fn new() -> Clock {
        Clock { state: Mutex::default(), changed: Condvar::new(), epoch: Instant::now() }
    }

    pub fn start(&'static self, threads: usize) -> io::Result<()> {
        for index in 0..threads {
            lock(&self.state).workers.push(Worker::default());
            self.spawn_worker(index, 0)?;
        }
        thread::Builder::new().name("watchdog".into()).spawn(|| self.watch()).map(drop)
    }

    pub fn stop(&self) {
        lock(&self.state).is_stopped = true;
        self.changed.notify_all();
    }

    pub fn add(&self, job: impl Job + 'static) {
        let mut state = lock(&self.state);
        // Steps of the golden ratio spread any number of jobs evenly over a frame, however they arrive.
        state.added = state.added.wrapping_add(0x9e37_79b9);
        let period = FRAME.as_nanos() as u64;
        let phase = (u64::from(state.added) * period) >> 32;
        let now = Instant::now();
        let wait = (phase + period - ((now - self.epoch).as_nanos() % u128::from(period)) as u64) % period;
        let place = state.free.pop().unwrap_or_else(|| {
            state.jobs.push(None);
            state.jobs.len() - 1
        });
        state.put_back(Turn { job: Box::new(job), place, due: now + Duration::from_nanos(wait) }, true);
        drop(state);
        self.changed.notify_all();
    }

    /// How long the most overdue job has waited for a worker.
    pub fn backlog(&self) -> Duration {
        lock(&self.state).queue.peek().map_or(Duration::ZERO, |Reverse((due, _))| due.elapsed())
    }

    /// How many slow jobs have a thread of their own.
    pub fn set_aside(&self) -> u64 {
        lock(&self.state).set_aside
    }

    fn spawn_worker(&'static self, index: usize, generation: u64) -> io::Result<()> {
        thread::Builder::new()
            .name("frames".into())
            .stack_size(STACK_BYTES)
            .spawn(move || self.work(index, generation))
            .map(drop)
    }

    fn work(&self, index: usize, generation: u64) {
        let thread = Thread::current();
        // Reading the thread's time costs a tenth of a frame, so it is done only now and then.
        let mut reading = (Instant::now(), thread_time());
        let mut state = lock(&self.state);
        while !state.is_stopped {
            let now = Instant::now();
            let Some(mut turn) = state.take_due(now) else {
                let wait = state.queue.peek().map_or(FRAME, |&Reverse((due, _))| due - now);
                state = self.sleep(state, wait.max(MIN_SLEEP));
                continue;
            };
            state.workers[index].busy = Some((now, thread));
            drop(state);
            if now - reading.0 > SLOW / 2 {
                reading = (now, thread_time());
            }
            let goes_on = turn.run();
            state = lock(&self.state);
            if state.workers[index].generation != generation {
                // A thread that merely lost the processor, or waited for the disk, has no slow job.
                if goes_on && thread_time().saturating_sub(reading.1) > SLOW {
                    return self.keep_aside(turn, state);
                }
                return self.hand_back(turn, goes_on, state);
            }
            state.workers[index].busy = None;
            state.put_back(turn, goes_on);
        }
    }

    fn keep_aside<'a>(&'a self, mut turn: Turn, mut state: MutexGuard<'a, State>) {
        state.set_aside += 1;
        let (mut goes_on, mut quick_runs) = (true, 0);
        while goes_on && quick_runs < PROBATION && !state.is_stopped {
            drop(state);
            thread::sleep(turn.due.saturating_duration_since(Instant::now()));
            let before = thread_time();
            goes_on = turn.run();
            quick_runs = if thread_time().saturating_sub(before) > SLOW { 0 } else { quick_runs + 1 };
            state = lock(&self.state);
        }
        state.set_aside -= 1;
        self.hand_back(turn, goes_on, state);
    }

    fn hand_back(&self, turn: Turn, goes_on: bool, mut state: MutexGuard<'_, State>) {
        state.put_back(turn, goes_on);
        drop(state);
        self.changed.notify_all();
    }

    fn watch(&'static self) {
        let mut state = lock(&self.state);
        let mut used = process_time();
        while !state.is_stopped {
            let before = std::mem::replace(&mut used, process_time());
            let is_computing = used.zip(before).is_none_or(|(now, before)| now > before + SLOW / 2);
            let patience = if is_computing { SLOW } else { BLOCKED };
            for (index, worker) in state.workers.iter_mut().enumerate() {
                if let Some((_, thread)) = worker.busy.filter(|(since, _)| since.elapsed() > patience)
                    && self.spawn_worker(index, worker.generation + 1).is_ok()
                {
                    thread.lower_priority();
                    *worker = Worker { generation: worker.generation + 1, busy: None };
                }
            }
            state = self.sleep(state, SLOW);
        }
    }

    /// Without jobs, until there is one.
    fn sleep<'a>(&self, state: MutexGuard<'a, State>, time: Duration) -> MutexGuard<'a, State> {
        if state.free.len() == state.jobs.len() {
            return self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        self.changed.wait_timeout(state, time).unwrap_or_else(PoisonError::into_inner).0
    }
}

impl State {
    fn take_due(&mut self, now: Instant) -> Option<Turn> {
        let &Reverse((due, place)) = self.queue.peek().filter(|Reverse((due, _))| *due <= now)?;
        self.queue.pop();
        Some(Turn { job: self.jobs[place].take()?, place, due })
    }

    fn put_back(&mut self, Turn { job, place, due }: Turn, goes_on: bool) {
        if goes_on {
            self.jobs[place] = Some(job);
            self.queue.push(Reverse((due, place)));
        } else {
            self.free.push(place);
        }
    }
}

/// Stands in for a job that has ended.
struct Done;

impl Job for Done {
    fn run(&mut self, _: Instant) -> bool {
        false
    }
}

impl Turn {
    /// Says whether the job goes on.
    fn run(&mut self) -> bool {
        let goes_on = catch_unwind(AssertUnwindSafe(|| self.job.run(self.due))).unwrap_or(false);
        if !goes_on {
            // Here, outside the lock, since dropping a job may add others.
            self.job = Box::new(Done);
        }
        let behind = (self.due.elapsed().as_nanos() / FRAME.as_nanos()) as u32;
        self.due += FRAME * if behind > MAX_BEHIND { behind } else { 1 };
        goes_on
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    impl<F: FnMut() -> bool + Send> Job for F {
        fn run(&mut self, _: Instant) -> bool {
            self()
        }
    }

    #[test]
    fn one_worker_goes_on_past_a_job_that_hangs_and_one_that_panics() {
        let clock: &Clock = Box::leak(Box::new(Clock::new()));
        clock.start(1).unwrap();
        let ((hangs, is_hanging), (release, released)) = (channel(), channel::<()>());
        clock.add(move || hangs.send(()).is_ok() && released.recv().is_ok());
        is_hanging.recv().unwrap();

        let (ran, runs) = channel();
        clock.add(|| panic!("on purpose"));
        clock.add(move || ran.send(()).is_ok());
        for _ in 0..3 {
            runs.recv_timeout(Duration::from_secs(60)).expect("the other job runs");
        }
        release.send(()).unwrap();
        is_hanging.recv_timeout(Duration::from_secs(60)).expect("the job that hung runs again");
        clock.stop();
    }
}
