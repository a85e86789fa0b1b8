//! A command that listens on loopback, and plain HTTP to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

/// Only a test that would otherwise hang waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Served {
    child: Child,
    pub address: String,
}

impl Served {
    pub fn start(command: &mut Command) -> Served {
        let mut child = command
            .args(["--listen", "127.0.0.1:0"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map_while(Result::ok);
        let address = lines.find_map(|line| Some(line.strip_prefix("Listening on http://")?.to_owned()));
        Served { address: address.unwrap_or_else(|| panic!("{command:?} did not start")), child }
    }

    /// `head` is the first line and the headers, each with its line end. Gives the status, the headers and the body.
    pub fn request(&self, head: &str, body: &str) -> (u16, String, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        write!(stream, "{head}Content-Length: {}\r\nConnection: close\r\n\r\n{body}", body.len()).unwrap();
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        (head[9..12].parse().unwrap(), head.into(), body.into())
    }

    /// `None` unless the status is 200.
    pub fn get(&self, path: &str) -> Option<String> {
        let (status, _, body) =
            self.request(&format!("GET {path} HTTP/1.1\r\nHost: {}\r\n", self.address), "");
        (status == 200).then_some(body)
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: &Value) -> Value {
        let (_, _, text) =
            self.request(&format!("POST {path} HTTP/1.1\r\nHost: {}\r\n", self.address), &body.to_string());
        serde_json::from_str(&text).expect(&text)
    }

    /// Asks again until the JSON at `path` is as wanted.
    #[track_caller]
    pub fn await_json(&self, path: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let began = Instant::now();
        loop {
            let value = serde_json::from_str(&self.get(path).expect(path)).expect("it is JSON");
            if is_wanted(&value) {
                return value;
            }
            assert!(began.elapsed() < PATIENCE, "{path} stays {value}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
