//! The Agones lifecycle: ready, health and shutdown, over the sidecar's HTTP interface.

use std::io;
use std::net::Ipv4Addr;
use std::time::Duration;

use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use super::{Server, routes};
use crate::failure::{Failure, Result};

const PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";
/// Agones expects a sign of health every 5 s, unless it is told otherwise.
const HEALTH_PERIOD: Duration = Duration::from_secs(2);
const RETRY_PERIOD: Duration = Duration::from_millis(500);
const CALL_TIMEOUT: Duration = Duration::from_secs(2);
const SHUTDOWN_TRIES: u32 = 3;

#[derive(Clone, Copy)]
pub struct Sidecar {
    port: u16,
}

impl Sidecar {
    pub fn from_environment() -> Result<Sidecar> {
        let port = std::env::var(PORT_VARIABLE).ok().and_then(|port| port.parse().ok());
        let cause = format!("--agones needs the sidecar's port in {PORT_VARIABLE}, which Agones sets");
        port.map(|port| Sidecar { port }).ok_or(Failure::Refusal(cause))
    }

    /// Never ends. The sidecar may start after the server, or restart, so a failure is logged once and retried.
    pub async fn attend(self, server: &Server) {
        let (mut is_ready, mut is_failing) = (false, false);
        loop {
            // A server that is draining must not be offered for new matches.
            let path = if is_ready || server.is_draining() { "/health" } else { "/ready" };
            if !routes::is_playing_matches(server) {
                sleep(RETRY_PERIOD).await;
                continue;
            }
            let result = self.post(path).await;
            match &result {
                Ok(()) if path == "/ready" => server.log.info("agones_ready", json!({})),
                Err(error) if !is_failing => complain(server, path, error),
                _ => {}
            }
            is_failing = result.is_err();
            is_ready |= result.is_ok();
            sleep(if is_failing || path == "/ready" { RETRY_PERIOD } else { HEALTH_PERIOD }).await;
        }
    }

    pub async fn shut_down(self, server: &Server) {
        for _ in 0..SHUTDOWN_TRIES {
            match self.post("/shutdown").await {
                Ok(()) => return,
                Err(error) => complain(server, "/shutdown", &error),
            }
            sleep(RETRY_PERIOD).await;
        }
    }

    async fn post(self, path: &str) -> io::Result<()> {
        let request = format!(
            "POST {path} HTTP/1.1\r\nHost: localhost:{}\r\nContent-Type: application/json\r\n\
             Content-Length: 2\r\nConnection: close\r\n\r\n{{}}",
            self.port
        );
        let call = async {
            let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).await?;
            stream.write_all(request.as_bytes()).await?;
            let mut status = String::new();
            BufReader::new(stream.take(1024)).read_line(&mut status).await?;
            match status.split(' ').nth(1) {
                Some(code) if code.starts_with('2') => Ok(()),
                _ => Err(io::Error::other(format!("the sidecar answered {:?}", status.trim_end()))),
            }
        };
        timeout(CALL_TIMEOUT, call).await?
    }
}

fn complain(server: &Server, path: &str, error: &io::Error) {
    server.log.warn("agones_failed", json!({ "path": path, "message": error.to_string() }));
}
