//! Spreads numbered work over threads, and hands back the results in the order of the numbers.
//!
//! Wherever the receiver stops, it has seen exactly a prefix of the work.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// How many batches are queued for each thread. It is enough that no thread waits for the one that hands them out.
const QUEUED_PER_THREAD: usize = 3;

pub struct Schedule {
    pub numbers: Range<u64>,
    pub threads: usize,
    /// About how long a batch should take.
    pub batch_time: Duration,
    /// The most numbers in one batch.
    pub max_batch: u64,
    /// How many batches each thread may finish ahead of a slow one. It bounds the memory.
    pub max_ahead: usize,
    /// No batch crosses a multiple of this, so the receiver can stop at any such multiple.
    pub stride: u64,
}

type Finished<Output> = thread::Result<(Range<u64>, Duration, Option<Output>)>;

impl Schedule {
    /// Runs the work. Each thread makes a worker, which returns `None` to end the run. A worker should do so as soon as
    /// the flag that it is given is set.
    pub fn run<Output: Send, Worker: FnMut(Range<u64>, &AtomicBool) -> Option<Output>>(
        self,
        new_worker: impl Fn() -> Worker + Sync,
        mut receive: impl FnMut(Output) -> ControlFlow<()>,
    ) {
        let is_over = AtomicBool::new(false);
        let (jobs, queue) = mpsc::channel();
        let (outbox, finished) = mpsc::channel();
        let queue = Mutex::new(queue);
        let serve = |outbox: Sender<Finished<Output>>| {
            let mut worker = None;
            while let Some(batch) = queue.lock().ok().and_then(|queue| queue.recv().ok()) {
                let work = || timed(worker.get_or_insert_with(&new_worker), batch, &is_over);
                if outbox.send(panic::catch_unwind(AssertUnwindSafe(work))).is_err() {
                    break;
                }
            }
        };
        thread::scope(|scope| {
            // If the system refuses to start a thread, the other threads do its share.
            let spawn = |outbox| thread::Builder::new().spawn_scoped(scope, move || serve(outbox)).ok();
            let wanted = if self.threads > 1 { self.threads } else { 0 };
            let threads = std::iter::repeat_n(outbox, wanted).map_while(spawn).count();
            let mut dealer = Dealer { schedule: Schedule { threads: threads.max(1), ..self }, size: 1 };
            if threads > 0 {
                dealer.deal_to_threads(jobs, finished, receive);
                return is_over.store(true, Relaxed);
            }
            let mut worker = new_worker();
            while let Some((batch, time, Some(output))) =
                dealer.next().map(|batch| timed(&mut worker, batch, &is_over))
                && receive(output).is_continue()
            {
                dealer.learn(&batch, time);
            }
        });
    }
}

fn timed<Output>(
    worker: &mut impl FnMut(Range<u64>, &AtomicBool) -> Option<Output>,
    batch: Range<u64>,
    is_over: &AtomicBool,
) -> (Range<u64>, Duration, Option<Output>) {
    let began = Instant::now();
    let output = worker(batch.clone(), is_over);
    (batch, began.elapsed(), output)
}

/// Cuts the numbers into batches that take about [`Schedule::batch_time`].
struct Dealer {
    schedule: Schedule,
    size: u64,
}

impl Dealer {
    fn next(&mut self) -> Option<Range<u64>> {
        let Schedule { numbers, threads, max_batch, stride, .. } = &mut self.schedule;
        // Batches shrink toward the end, so that no thread is left to finish alone.
        let fair_share = (numbers.end - numbers.start).div_ceil(2 * *threads as u64);
        let size = self.size.min(fair_share).min(*max_batch).min(*stride - numbers.start % *stride);
        numbers.start += size;
        (size > 0).then(|| numbers.start - size..numbers.start)
    }

    fn learn(&mut self, batch: &Range<u64>, time: Duration) {
        let size = (batch.end - batch.start) as f64;
        self.size = (size * self.schedule.batch_time.div_duration_f64(time).min(4.0)).max(1.0) as u64;
    }

    fn deal_to_threads<Output>(
        &mut self,
        jobs: Sender<Range<u64>>,
        finished: Receiver<Finished<Output>>,
        mut receive: impl FnMut(Output) -> ControlFlow<()>,
    ) {
        let (threads, mut due) = (self.schedule.threads, self.schedule.numbers.start);
        let (mut unfinished, mut ahead) = (0, BTreeMap::new());
        loop {
            while unfinished < threads * QUEUED_PER_THREAD
                && ahead.len() < threads * self.schedule.max_ahead
                && self.next().is_some_and(|batch| jobs.send(batch).is_ok())
            {
                unfinished += 1;
            }
            let Some(result) = (unfinished > 0).then(|| finished.recv().ok()).flatten() else { return };
            let (batch, time, output) = result.unwrap_or_else(|panic| panic::resume_unwind(panic));
            unfinished -= 1;
            self.learn(&batch, time);
            ahead.insert(batch.start, (batch.end, output));
            while let Some((end, output)) = ahead.remove(&due) {
                if output.is_none_or(|output| receive(output).is_break()) {
                    return;
                }
                due = end;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;

    use super::*;

    const MAX_AHEAD: usize = 8;

    fn batches(threads: usize, work: impl Fn(&Range<u64>) -> bool + Sync) -> Vec<Range<u64>> {
        let mut received = Vec::new();
        Schedule {
            numbers: 3..5000,
            threads,
            batch_time: Duration::from_millis(10),
            max_batch: 7,
            max_ahead: MAX_AHEAD,
            stride: 10,
        }
        .run(
            || |batch, _: &AtomicBool| work(&batch).then_some(batch),
            |batch| {
                received.push(batch);
                ControlFlow::Continue(())
            },
        );
        received
    }

    #[test]
    fn batches_come_in_order_and_meet_every_stride() {
        for threads in [1, 2, 9] {
            let batches = batches(threads, |_| true);
            assert!(batches.iter().all(|batch| batch.start / 10 == (batch.end - 1) / 10));
            assert!(batches.into_iter().flatten().eq(3..5000));
        }
    }

    #[test]
    fn a_worker_that_stops_leaves_a_prefix() {
        for threads in [1, 4] {
            assert!(batches(threads, |batch| !batch.contains(&1000)).into_iter().flatten().eq(3..1000));
        }
    }

    #[test]
    fn threads_do_not_run_far_ahead_of_a_slow_batch() {
        let finished = AtomicUsize::new(0);
        batches(2, |batch| {
            if batch.start == 3 {
                thread::sleep(Duration::from_millis(100));
                assert!(finished.load(Relaxed) <= 2 * (MAX_AHEAD + QUEUED_PER_THREAD));
            }
            finished.fetch_add(1, Relaxed);
            true
        });
    }
}
