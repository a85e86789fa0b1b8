//! Runs jobs 30 times a second on a few threads, and keeps a slow job from holding up the rest.
//!
//! A frame cannot be interrupted. So when a worker has been in one for too long, the watchdog starts a stand-in.
//! Once that frame ends, the slow job gets a thread of its own at a lower priority, and the stand-in retires.

mod crew;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::serve::system::lock;
use crate::serve::system::os::{Thread, process_time, thread_time};
use crew::Crew;

pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 30);
/// A run of a job that takes longer than this counts as slow. It is also how often the watchdog checks the workers.
const SLOW: Duration = Duration::from_millis(2);
/// How long a worker may wait for the disk.
const BLOCKED: Duration = Duration::from_millis(20);
/// A worker that is stuck for this long gets a lower priority, and retires when its frame ends.
const HUNG: Duration = Duration::from_millis(50);
/// A slow job goes back to the workers after so many quick runs in a row.
const PROBATION: u32 = 300;
/// A job that is more than this many frames behind skips the turns that it missed, so that its match slows down instead
/// of racing to catch up.
const MAX_BEHIND: u32 = 5;
/// A worker sleeps at least this long. Waking costs about as much as playing a frame, so each wake-up should find
/// several frames to play.
const MIN_SLEEP: Duration = Duration::from_millis(1);
/// For how long jobs that have run may wait for others, to send together.
const SEND_DELAY: Duration = Duration::from_micros(700);
/// The stack size of the server's threads. It matches the main thread's, so that a game that works with `run` works
/// here too.
pub const STACK_BYTES: usize = 8 << 20;

pub trait Job: Send {
    /// Does one turn of the job, and returns whether it should run again. It should avoid blocking for long.
    fn run(&mut self, due: Instant) -> bool;

    /// Sends what `run` has written, and is called soon after it. Sending is a separate step because it is faster when
    /// several jobs send in a row: the operating system's code then stays in the processor's caches.
    fn send(&mut self) {}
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
    /// The jobs that have run and not yet sent, and since when. Any worker may take them, so none waits for a slow job.
    unsent: Option<(Instant, Vec<Turn>)>,
    crew: Crew,
    added: u32,
    set_aside: u64,
    is_stopped: bool,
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
        let mut state = lock(&self.state);
        state.crew = Crew::new(threads);
        self.hire(&mut state)?;
        spawn("watchdog", || self.watch())
    }

    pub fn stop(&self) {
        lock(&self.state).is_stopped = true;
        self.changed.notify_all();
    }

    pub fn is_stopped(&self) -> bool {
        lock(&self.state).is_stopped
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

    fn hire(&'static self, state: &mut State) -> io::Result<()> {
        state.crew.fill(|id| spawn("frames", move || self.work(id)))
    }

    fn work(&'static self, id: u64) {
        let thread = Thread::current();
        // Reading the thread's processor time costs a tenth of playing a frame, so it is done only now and then.
        let mut reading = (Instant::now(), thread_time());
        let mut state = lock(&self.state);
        while !state.is_stopped && state.crew.keeps(id) {
            let now = Instant::now();
            if let Some(mut turns) = state.take_unsent(now) {
                drop(state);
                turns.iter_mut().for_each(Turn::send);
                state = lock(&self.state);
                turns.into_iter().for_each(|turn| state.put_back(turn, true));
                continue;
            }
            let Some(mut turn) = state.take_due(now) else {
                let wait = state.queue.peek().map_or(FRAME, |&Reverse((due, _))| due - now);
                state = self.sleep(state, wait.max(MIN_SLEEP));
                continue;
            };
            state.crew.begin(id, now, thread);
            drop(state);
            if now - reading.0 > SLOW / 2 {
                reading = (now, thread_time());
            }
            let goes_on = turn.run();
            state = lock(&self.state);
            // The job counts as slow only if it used processor time. A thread that was preempted, or waited for the
            // disk, is not to blame.
            let is_slow = state.crew.finish(id) && thread_time().saturating_sub(reading.1) > SLOW;
            let (place, due) = (turn.place, turn.due);
            if goes_on && is_slow && spawn("slow frames", move || self.keep_aside(place, due)).is_ok() {
                state.jobs[place] = Some(turn.job);
            } else if goes_on {
                state.unsent.get_or_insert_with(|| (now, Vec::new())).1.push(turn);
            } else {
                state.put_back(turn, false);
            }
        }
    }

    fn keep_aside(&self, place: usize, due: Instant) {
        let mut state = lock(&self.state);
        let Some(job) = state.jobs[place].take() else { return };
        state.set_aside += 1;
        drop(state);
        Thread::current().lower_priority();
        let (mut turn, mut goes_on, mut quick_runs) = (Turn { job, place, due }, true, 0);
        turn.send();
        while goes_on && quick_runs < PROBATION {
            thread::sleep(turn.due.saturating_duration_since(Instant::now()));
            let before = thread_time();
            goes_on = turn.run();
            turn.send();
            quick_runs = if thread_time().saturating_sub(before) > SLOW { 0 } else { quick_runs + 1 };
        }
        let mut state = lock(&self.state);
        state.set_aside -= 1;
        state.put_back(turn, goes_on);
    }

    fn watch(&'static self) {
        let mut state = lock(&self.state);
        let mut look = (Instant::now(), process_time());
        while !state.is_stopped {
            let (last_look, used) = std::mem::replace(&mut look, (Instant::now(), process_time()));
            // If the process has hardly had the processor, a busy worker is merely waiting for it. No other worker is
            // started then, since that would wait as well.
            let has_computed = look.1.zip(used).is_none_or(|(now, before)| now > before + SLOW / 2);
            if has_computed {
                state.crew.lower_stuck(HUNG);
            }
            state.crew.mark_stuck(|since, thread| {
                since < last_look && (has_computed || since.elapsed() > BLOCKED && !thread.is_runnable())
            });
            // If the system has no thread to spare, the next round asks again.
            let _ = self.hire(&mut state);
            state = self.sleep(state, SLOW);
        }
    }

    /// Sleeps for up to `time`. If there are no jobs, it sleeps until one is added.
    fn sleep<'a>(&self, state: MutexGuard<'a, State>, time: Duration) -> MutexGuard<'a, State> {
        if state.free.len() == state.jobs.len() {
            return self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        self.changed.wait_timeout(state, time).unwrap_or_else(PoisonError::into_inner).0
    }
}

pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name(name.into()).stack_size(STACK_BYTES).spawn(work).map(drop)
}

impl State {
    fn take_unsent(&mut self, now: Instant) -> Option<Vec<Turn>> {
        let has_work = self.queue.peek().is_some_and(|Reverse((due, _))| *due <= now);
        self.unsent.take_if(|(since, _)| !has_work || now - *since > SEND_DELAY).map(|(_, turns)| turns)
    }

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
            self.send();
            // The job is dropped here, outside the lock, because dropping a job may add other jobs.
            self.job = Box::new(Done);
        }
        let behind = (self.due.elapsed().as_nanos() / FRAME.as_nanos()) as u32;
        self.due += FRAME * if behind > MAX_BEHIND { behind } else { 1 };
        goes_on
    }

    fn send(&mut self) {
        // What is left unsent goes with the next run.
        let _ = catch_unwind(AssertUnwindSafe(|| self.job.send()));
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

    #[test]
    fn a_job_that_computes_for_long_moves_to_its_own_thread() {
        let clock: &Clock = Box::leak(Box::new(Clock::new()));
        clock.start(1).unwrap();
        let (ran, runs) = channel();
        clock.add(move || {
            let start = thread_time();
            while thread_time() < start + 5 * SLOW {}
            ran.send(thread::current().name() == Some("slow frames")).is_ok()
        });
        assert!(runs.iter().take(100).any(|is_aside| is_aside));
        assert_eq!(clock.set_aside(), 1);
        clock.stop();
    }
}
