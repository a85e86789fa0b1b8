//! The moves that a player has sent for frames that the server has yet to play.

use std::collections::VecDeque;

use rulec_web::device::Report;
use rulec_web::fixed::{Move, Moves};
use rulec_web::predictor::MAX_LEAD;

use crate::serve::protocol::close::Close;

const MAX_EARLINESS: u64 = 3 * MAX_LEAD;
const MAX_LATENESS: u64 = 300;
const MAX_WAITING_MOVES: usize = 1024;

/// One seat's moves that no frame has taken yet, each with the frame that it is meant for.
#[derive(Default)]
pub struct Queue {
    waiting: VecDeque<(u64, Move)>,
    latest_frame: u64,
}

impl Queue {
    /// A new queue. If there is a `first` report, it is due in the next frame.
    pub fn of(first: Option<Report>) -> Queue {
        Queue {
            waiting: first.map(|report| (0, Move::Report(report))).into_iter().collect(),
            latest_frame: 0,
        }
    }

    /// `now` is the next frame to be played.
    pub fn push(&mut self, frame: u64, sent: Move, now: u64) -> Result<(), Close> {
        let require = |holds: bool, rule| if holds { Ok(()) } else { Err(Close::Untimely(rule)) };
        require(frame <= now + MAX_EARLINESS, "a move is at most 90 frames early")?;
        require(frame + MAX_LATENESS >= now, "a move is at most 300 frames late")?;
        require(frame >= self.latest_frame, "a move's frame is not before that of the last move")?;
        require(self.waiting.len() < MAX_WAITING_MOVES, "at most 1024 moves wait for their frames")?;
        self.latest_frame = frame;
        self.waiting.push_back((frame, sent));
        Ok(())
    }

    /// Gives the seat at `place` those of its moves that belong to `frame`.
    pub fn give(&mut self, moves: &mut Moves, place: usize, frame: u64) {
        let taken = moves.take(place, frame, self.waiting.iter());
        self.waiting.drain(..taken);
    }

    /// Queues a report for the next frame. This is for a client that does not predict, and so names no frame.
    pub fn push_now(&mut self, report: Report) -> Result<(), Close> {
        self.push(0, Move::Report(report), 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_queue_refuses_a_move_that_is_too_late_or_one_too_many() {
        let mut queue = Queue::default();
        let mut push = |frame| queue.push(frame, Move::Report(Report::default()), 1000).is_ok();
        assert_eq!([699, 700].map(&mut push), [false, true]);
        assert_eq!((0..2000).filter(|_| push(1090)).count(), MAX_WAITING_MOVES - 1);
    }
}
