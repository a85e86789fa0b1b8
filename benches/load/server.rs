//! The server under load: a process on a core of its own, and its metrics.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::clients::PATIENCE;

pub struct Server {
    child: Child,
    pub address: SocketAddr,
    _state: Option<TempDir>,
}

/// In the server's order.
pub struct Metrics(Vec<(String, f64)>);

/// Allows this process a file for each client, and gives a core for the server and one for the clients.
#[cfg(target_os = "linux")]
pub fn prepare() -> Result<[usize; 2]> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let maximum = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum })?;
    let allowed = rustix::thread::sched_getaffinity(None)?;
    let mut cores = (0..rustix::thread::CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core));
    Ok(cores.next_back().zip(cores.next()).context("the benchmark needs two cores")?.into())
}

#[cfg(not(target_os = "linux"))]
pub fn prepare() -> Result<[usize; 2]> {
    anyhow::bail!("the benchmark needs Linux")
}

/// The processor time that the clients have used.
pub fn own_time() -> Duration {
    #[cfg(target_os = "linux")]
    return rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime).try_into().unwrap_or_default();
    #[cfg(not(target_os = "linux"))]
    Duration::ZERO
}

/// This thread, and what it starts.
fn pin_to(core: usize) -> Result<()> {
    #[cfg(target_os = "linux")]
    {
        let mut cores = rustix::thread::CpuSet::new();
        cores.set(core);
        rustix::thread::sched_setaffinity(None, &cores)?;
    }
    Ok(())
}

impl Server {
    pub fn start(
        mut command: Command,
        state: Option<TempDir>,
        [own_core, clients_core]: [usize; 2],
    ) -> Result<Server> {
        pin_to(own_core)?;
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut child = child.with_context(|| format!("cannot start {}", command.get_program().display()))?;
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().context("it has a stdout")?).read_line(&mut line)?;
        let address = line.trim().strip_prefix("Listening on http://").context("the server did not start")?;
        let server = Server { address: address.parse()?, child, _state: state };
        pin_to(clients_core)?;
        Ok(server)
    }

    pub fn metrics(&self) -> Result<Metrics> {
        let mut stream = TcpStream::connect(self.address)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.write_all(b"GET /metrics HTTP/1.0\r\n\r\n")?;
        let mut text = String::new();
        stream.read_to_string(&mut text)?;
        let samples = text.lines().filter_map(|line| line.split_once(' '));
        Ok(Metrics(samples.filter_map(|(name, value)| Some((name.into(), value.parse().ok()?))).collect()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Metrics {
    /// Gives 0 for what the baseline does not count.
    pub fn get(&self, name: &str) -> f64 {
        self.0.iter().find(|sample| sample.0 == name).map_or(0.0, |sample| sample.1)
    }

    /// Each finite bound in seconds, and its sample's name.
    pub fn lateness_buckets(&self) -> impl Iterator<Item = (f64, &str)> {
        self.0.iter().filter_map(|(name, _)| {
            let bound =
                name.strip_prefix("rulec_frame_lateness_seconds_bucket{le=\"")?.strip_suffix("\"}")?;
            Some((bound.parse().ok().filter(|bound: &f64| bound.is_finite())?, &**name))
        })
    }
}
