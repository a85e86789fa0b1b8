//! Listens, and serves HTTP with bounds on what a connection may hold.

use std::io::{self, Write};
use std::net::{SocketAddr, ToSocketAddrs};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper::{HeaderMap, Request, header};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::os::Signals;
use crate::failure::{Failure, Result};
use crate::text::excerpt;

/// Connections that are not WebSockets, or not yet. More wait to be accepted.
pub const MAX_PLAIN_CONNECTIONS: usize = 1024;
const BACKLOG: u32 = 4096;
/// Left alone, the system would queue megabytes for each client that does not read.
const SEND_BUFFER_BYTES: u32 = 128 << 10;
const MAX_HEADER_BYTES: usize = 32 << 10;
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
/// A connection is asked to finish after this long, and dropped after twice that.
const LIFETIME: Duration = Duration::from_secs(60);

pub struct Listening {
    pub runtime: Runtime,
    pub listener: TcpListener,
    pub address: SocketAddr,
    pub signals: Signals,
}

impl Listening {
    /// Starts to listen for connections and for signals.
    pub fn start(address: &str) -> Result<Listening> {
        let refuse = |error| Failure::Refusal(format!("cannot start the server: {error}"));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(refuse)?;
        let (listener, address) = bind(&runtime, address, "--listen")?;
        let signals = runtime.block_on(async { Signals::listen() }).map_err(refuse)?;
        Ok(Listening { runtime, listener, address, signals })
    }
}

pub fn announce(address: SocketAddr, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "Listening on http://{address}")?;
    out.flush()
}

/// `flag` is the one that gave the address.
pub fn bind(runtime: &Runtime, address: &str, flag: &str) -> Result<(TcpListener, SocketAddr)> {
    let bound = || {
        let (address, _entered) =
            (address.to_socket_addrs()?.next().ok_or(io::ErrorKind::AddrNotAvailable)?, runtime.enter());
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows, `SO_REUSEADDR` would let another program take the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
        socket.bind(address)?;
        let listener = socket.listen(BACKLOG)?;
        listener.local_addr().map(|address| (listener, address))
    };
    bound().map_err(|error: io::Error| {
        let cure = match error.kind() {
            io::ErrorKind::AddrInUse => format!("; choose another port with {flag}, or port 0 for any"),
            io::ErrorKind::InvalidInput => "; write HOST:PORT, as in 127.0.0.1:8080 or 0.0.0.0:8080".into(),
            _ => String::new(),
        };
        Failure::Refusal(format!("cannot listen on {}: {error}{cure}", excerpt(address)))
    })
}

/// Never ends. Each request has its peer's address as an extension.
pub async fn accept(listener: TcpListener, router: Router, failed: impl Fn(io::Error)) {
    let places = Arc::new(Semaphore::new(MAX_PLAIN_CONNECTIONS));
    while let Ok(place) = Arc::clone(&places).acquire_owned().await {
        match listener.accept().await {
            Ok((stream, peer)) => {
                let connection = converse(stream, peer, router.clone());
                tokio::spawn(async move { (connection.await, place) });
            }
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                // Most likely the process has run out of file descriptors, so trying again at once would not help.
                failed(error);
                sleep(Duration::from_millis(250)).await;
            }
        }
    }
}

async fn converse(stream: TcpStream, peer: SocketAddr, router: Router) {
    // It fails only if the client has gone already.
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer);
        router.call(request)
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT).max_buf_size(MAX_HEADER_BYTES);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service).with_upgrades());
    if timeout(LIFETIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(LIFETIME, connection).await;
    }
}

/// Returns the request's origin if pages from there may not connect. A client that sends no origin is not a browser,
/// and is allowed.
pub fn foreign_origin(headers: &HeaderMap, allowed: &[String]) -> Option<String> {
    let text = |name| Some(String::from_utf8_lossy(headers.get(name)?.as_bytes()).to_ascii_lowercase());
    let origin = text(header::ORIGIN)?;
    let is_own =
        origin.split_once("://").is_some_and(|(_, host)| Some(host) == text(header::HOST).as_deref());
    let is_allowed = allowed.iter().any(|allowed| allowed == "*" || *allowed == origin);
    (!is_own && !is_allowed).then(|| excerpt(&origin))
}
