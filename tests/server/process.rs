//! Starts a game's program, and watches it as an operator would.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use rulec_runtime::Game;
use serde_json::Value;

/// Only a test that would otherwise hang waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);
/// The game, and then the program's arguments, a line each.
const COMMAND: &str = "RULEC_TEST_COMMAND";

pub fn game(name: &str) -> &'static Game {
    match name {
        "answers" => &crate::commands_answers::GAME,
        "bomber" => &crate::examples_bomber::GAME,
        "relay" => &crate::commands_relay::GAME,
        "planted" => &crate::planted::GAME,
        _ => &crate::commands_parlour::GAME,
    }
}

#[test]
#[ignore = "the other tests start this as the game's program"]
fn program() {
    let Ok(command) = env::var(COMMAND) else { return };
    let mut words = command.lines();
    let game = game(words.next().unwrap());
    std::process::exit(rulec_host::execute(game, words, &mut io::stdout(), &mut io::stderr()).into());
}

/// Runs a command that ends by itself, and gives its status, stdout and stderr.
pub fn execute(name: &str, words: &[&str]) -> (u8, String, String) {
    let (mut out, mut err) = (Vec::new(), Vec::new());
    let status = rulec_host::execute(game(name), words, &mut out, &mut err);
    (status, String::from_utf8(out).unwrap(), String::from_utf8(err).unwrap())
}

pub struct Server {
    child: Child,
    pub address: String,
    log: Receiver<String>,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Server {
    pub fn start(flags: &str) -> Server {
        Server::spawn(&mut Server::command("", &format!("parlour serve {flags}"), &[]))
    }

    /// `shell` runs first, in the process that becomes the program. `more` are words that may hold spaces.
    pub fn command(shell: &str, words: &str, more: &[&str]) -> Command {
        let words = words.split_whitespace().chain(more.iter().copied()).chain(["--listen", "127.0.0.1:0"]);
        let mut command = Command::new("sh");
        command.args(["-c", &format!("{shell}\nexec \"$@\""), "sh"]).arg(env::current_exe().unwrap());
        command.args(["--exact", "process::program", "--ignored", "--nocapture", "--quiet"]);
        command.env(COMMAND, words.collect::<Vec<_>>().join("\n")).env_remove("AGONES_SDK_HTTP_PORT");
        command.env_remove("RULEC_API_KEY").env("NO_PROXY", "127.0.0.1").env("no_proxy", "127.0.0.1");
        command
    }

    pub fn spawn(command: &mut Command) -> Server {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (lines, log) = channel();
        let stderr = BufReader::new(child.stderr.take().unwrap());
        thread::spawn(move || stderr.lines().map_while(Result::ok).try_for_each(|line| lines.send(line)));
        let mut stdout = BufReader::new(child.stdout.as_mut().unwrap()).lines().map_while(Result::ok);
        let address = stdout.find_map(|line| Some(line.strip_prefix("Listening on http://")?.to_owned()));
        let address = address.unwrap_or_else(|| panic!("it did not start: {:?}", Vec::from_iter(&log)));
        Server { child, address, log }
    }

    pub fn get(&self, path: &str) -> Response {
        self.request("GET", path, "", "")
    }

    /// Each of `headers` ends with CRLF.
    pub fn request(&self, method: &str, path: &str, headers: &str, body: &str) -> Response {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let head = format!(
            "Host: {}\r\nConnection: close\r\nContent-Length: {}\r\n{headers}",
            self.address,
            body.len()
        );
        stream.write_all(format!("{method} {path} HTTP/1.1\r\n{head}\r\n{body}").as_bytes()).unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Response { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub fn metric(&self, name: &str) -> Option<f64> {
        self.get("/metrics")
            .body
            .lines()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.parse().ok())
    }

    #[track_caller]
    pub fn await_metric(&self, name: &str, value: f64) {
        let started = Instant::now();
        while self.metric(name) != Some(value) {
            assert!(started.elapsed() < PATIENCE, "{name} stays at {:?}", self.metric(name));
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// Skips to the next such line of the log, all of which must be JSON.
    #[track_caller]
    pub fn await_log(&self, event: &str) -> Value {
        loop {
            let line = self.log.recv_timeout(PATIENCE).expect("the event is logged");
            let line: Value = serde_json::from_str(&line).expect(&line);
            assert!(line["time"].is_string() && line["level"].is_string(), "{line}");
            if line["event"] == event {
                return line;
            }
        }
    }

    /// Kills it as `kill -9` does, and gives the rest of its log.
    pub fn kill(mut self) -> String {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
        Vec::from_iter(&self.log).join("\n")
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        let started = Instant::now();
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                return status.code();
            }
            assert!(started.elapsed() < PATIENCE, "it does not exit");
            thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
