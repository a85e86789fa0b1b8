//! An HTTP server on loopback that stands in for a webhook's receiver or for Agones' sidecar.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use serde_json::Value;

use crate::process::PATIENCE;

const MAX_CALLS: usize = 2000;

pub struct Call {
    /// As in `POST /ready`.
    pub line: String,
    pub headers: HashMap<String, String>,
    pub body: String,
}

/// It stops when it is dropped.
pub struct Mock {
    pub port: u16,
    pub calls: Receiver<Call>,
    is_over: Arc<AtomicBool>,
}

impl Call {
    fn read(stream: &TcpStream) -> Option<Call> {
        let mut reader = BufReader::new(stream);
        let head =
            Vec::from_iter((&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()));
        let headers = head
            .iter()
            .filter_map(|line| line.split_once(": "))
            .map(|(name, value)| (name.to_lowercase(), value.to_owned()));
        let headers = HashMap::<_, _>::from_iter(headers);
        let mut body = String::new();
        reader
            .take(headers.get("content-length").map_or(Some(0), |it| it.parse().ok())?)
            .read_to_string(&mut body)
            .ok()?;
        Some(Call { line: head.first()?.replace(" HTTP/1.1", ""), headers, body })
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

impl Mock {
    /// `answer` gives the status and the body, or `None` to leave the caller waiting.
    pub fn start(mut answer: impl FnMut(&Call) -> Option<(u16, Value)> + Send + 'static) -> Mock {
        let (listener, (sender, calls)) = (TcpListener::bind("127.0.0.1:0").unwrap(), channel());
        let mock = Mock { port: listener.local_addr().unwrap().port(), calls, is_over: Arc::default() };
        let is_over = Arc::clone(&mock.is_over);
        thread::spawn(move || {
            let mut hanging = Vec::new();
            for mut stream in
                listener.incoming().flatten().take(MAX_CALLS).take_while(|_| !is_over.load(Relaxed))
            {
                let Some(call) = Call::read(&stream) else { continue };
                match answer(&call).map(|(status, body)| (status, body.to_string())) {
                    Some((status, body)) => {
                        _ = write!(
                            stream,
                            "HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
                            body.len()
                        )
                    }
                    None => hanging.push(stream),
                }
                let _ = sender.send(call);
            }
        });
        mock
    }

    #[track_caller]
    pub fn next(&self) -> Call {
        self.calls.recv_timeout(PATIENCE).expect("the server calls")
    }
}

impl Drop for Mock {
    fn drop(&mut self) {
        self.is_over.store(true, Relaxed);
        let _ = TcpStream::connect(("127.0.0.1", self.port));
    }
}
