//! What the server asks of the operating system. Where a system lacks something, the server does without.

use std::time::Duration;

#[cfg(unix)]
use rustix::time::{ClockId, clock_gettime};

/// A handle by which another thread can read this thread's state and lower its priority. It works only on Linux.
#[derive(Clone, Copy)]
pub struct Thread(#[cfg(target_os = "linux")] rustix::process::Pid);

impl Thread {
    pub fn current() -> Thread {
        Thread(
            #[cfg(target_os = "linux")]
            rustix::thread::gettid(),
        )
    }

    /// Whether it is known to be running, or waiting for nothing but a processor.
    pub fn is_runnable(self) -> bool {
        #[cfg(target_os = "linux")]
        return std::fs::read_to_string(format!("/proc/self/task/{}/stat", self.0.as_raw_nonzero()))
            .is_ok_and(|status| status.rsplit_once(") ").is_some_and(|(_, rest)| rest.starts_with('R')));
        #[cfg(not(target_os = "linux"))]
        false
    }

    /// Lowers the thread's priority permanently, since raising it again would need privileges.
    pub fn lower_priority(self) {
        #[cfg(target_os = "linux")]
        if let Ok(niceness) = rustix::process::getpriority_process(Some(self.0)) {
            // If this is refused, the thread shares the processor as an equal.
            let _ = rustix::process::setpriority_process(Some(self.0), niceness + 10);
        }
    }
}

/// The processor time of this thread, or else the time on the clock.
pub fn thread_time() -> Duration {
    #[cfg(unix)]
    return clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default();
    #[cfg(not(unix))]
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default()
}

pub fn process_time() -> Option<Duration> {
    #[cfg(unix)]
    return clock_gettime(ClockId::ProcessCPUTime).try_into().ok();
    #[cfg(not(unix))]
    None
}

pub fn resident_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let size = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(size.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

/// Raises the limit on open files toward `wanted`. Returns the limit if it is still lower than that.
pub fn allow_files(wanted: u64) -> Option<u64> {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        let current = current.filter(|&current| current < wanted)?;
        let raised = maximum.map_or(wanted, |maximum| maximum.min(wanted));
        let is_raised = setrlimit(Resource::Nofile, Rlimit { current: Some(raised), maximum }).is_ok();
        Some(if is_raised { raised } else { current }).filter(|&limit| limit < wanted)
    }
    #[cfg(not(unix))]
    {
        let _ = wanted;
        None
    }
}

/// A request to stop.
#[derive(PartialEq)]
pub enum Signal {
    Terminate,
    Interrupt,
}

pub struct Signals {
    #[cfg(unix)]
    listeners: [tokio::signal::unix::Signal; 2],
}

impl Signals {
    pub fn listen() -> std::io::Result<Signals> {
        #[cfg(unix)]
        {
            use tokio::signal::unix::{SignalKind, signal};
            // With a handler, a file that outgrows `ulimit -f` fails to write instead of ending the process.
            drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
            Ok(Signals { listeners: [signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?] })
        }
        #[cfg(not(unix))]
        Ok(Signals {})
    }

    pub async fn next(&mut self) -> Signal {
        #[cfg(unix)]
        {
            let [terminate, interrupt] = &mut self.listeners;
            tokio::select! {
                _ = terminate.recv() => Signal::Terminate,
                _ = interrupt.recv() => Signal::Interrupt,
            }
        }
        #[cfg(not(unix))]
        {
            let _ = tokio::signal::ctrl_c().await;
            Signal::Interrupt
        }
    }
}
