//! Tells when a quiet socket has something to read, so that it need not be asked 30 times a second.
//!
//! A socket's *bell* is a flag that is set when it has data. This suits a board game, whose players send something only
//! every few seconds. It is implemented only for Linux; elsewhere every socket is read in every frame.

#[cfg(target_os = "linux")]
pub use linux::Doorbells;
#[cfg(not(target_os = "linux"))]
pub use others::Doorbells;

#[cfg(target_os = "linux")]
mod linux {
    use std::mem::MaybeUninit;
    use std::net::TcpStream;
    use std::os::fd::{AsRawFd, OwnedFd};
    use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
    use std::time::Instant;

    use rustix::event::Timespec;
    use rustix::event::epoll::{self, CreateFlags, EventData, EventFlags};

    /// A socket with a higher number gets no bell.
    const MAX_FILES: usize = 1 << 18;
    /// The system is asked at most once in so many microseconds.
    const PERIOD: u64 = 500;
    const EVENTS_AT_ONCE: usize = 256;

    pub struct Doorbells {
        epoll: Option<OwnedFd>,
        /// Whether each bell has rung, indexed by the socket's file descriptor.
        have_rung: Box<[AtomicBool]>,
        epoch: Instant,
        /// When the system was last asked, in periods since the epoch.
        asked: AtomicU64,
    }

    impl Doorbells {
        pub fn new() -> Doorbells {
            let have_rung = (0..MAX_FILES).map(|_| false.into()).collect();
            Doorbells {
                epoll: epoll::create(CreateFlags::CLOEXEC).ok(),
                have_rung,
                epoch: Instant::now(),
                asked: 0.into(),
            }
        }

        /// Gives the socket a bell that rings only once. It rings at once if the socket has data, or else when data
        /// comes or the socket closes.
        pub fn arm(&self, socket: &TcpStream) -> Option<usize> {
            let (epoll, bell) = (self.epoll.as_ref()?, socket.as_raw_fd() as usize);
            self.have_rung.get(bell)?.store(false, Relaxed);
            let (data, flags) = (EventData::new_u64(bell as u64), EventFlags::IN | EventFlags::ONESHOT);
            epoll::modify(epoll, socket, data, flags)
                .or_else(|_| epoll::add(epoll, socket, data, flags))
                .ok()?;
            Some(bell)
        }

        pub fn has_rung(&self, bell: usize, now: Instant) -> bool {
            let period = (now - self.epoch).as_micros() as u64 / PERIOD;
            if self.asked.load(Relaxed) < period && self.asked.swap(period, Relaxed) < period {
                self.listen();
            }
            self.have_rung[bell].load(Relaxed)
        }

        #[inline(never)]
        fn listen(&self) {
            let mut room = [const { MaybeUninit::uninit() }; EVENTS_AT_ONCE];
            while let Some(Ok((events, _))) =
                self.epoll.as_ref().map(|it| epoll::wait(it, &mut room, Some(&Timespec::default())))
            {
                events.iter().for_each(|event: &epoll::Event| {
                    self.have_rung[{ event.data }.u64() as usize].store(true, Relaxed)
                });
                if events.len() < EVENTS_AT_ONCE {
                    return;
                }
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod others {
    pub struct Doorbells;

    impl Doorbells {
        pub fn new() -> Doorbells {
            Doorbells
        }

        pub fn arm(&self, _: &std::net::TcpStream) -> Option<usize> {
            None
        }

        pub fn has_rung(&self, _: usize, _: std::time::Instant) -> bool {
            true
        }
    }
}
