//! The stored expectations, and what must agree with them. tests/oracle/compare.mjs is the same rules.

use std::{fmt, fs};

use serde::Deserialize;
use serde_json::{Map, Value};

const VERSION: u32 = 1;

#[derive(Deserialize)]
struct File {
    version: u32,
    runs: Vec<Expectation>,
}

/// What the oracle gave for one command line.
#[derive(Deserialize)]
pub struct Expectation {
    pub command: String,
    result: Map<String, Value>,
    /// The digest of each frame's line, with spaces between.
    frames: String,
}

#[derive(Debug, PartialEq)]
pub enum Difference {
    NotJson { line: usize },
    Frame(u64),
    FrameCount { expected: usize, got: usize },
    Result { field: String, expected: String, got: String },
    Status(u8),
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotJson { line } => write!(formatter, "line {line} of the output is not a JSON object"),
            Self::Frame(frame) => write!(formatter, "frame {frame} differs"),
            Self::FrameCount { expected, got } => write!(formatter, "expected {expected} frames, got {got}"),
            Self::Result { field, expected, got } => {
                write!(formatter, "the result's {field} should be {expected:.100}, but is {got:.100}")
            }
            Self::Status(status) => write!(formatter, "the exit status is {status}"),
        }
    }
}

impl Expectation {
    /// `name` is a file of tests/expected/, such as `runs/order`.
    pub fn all_of(name: &str) -> Vec<Self> {
        let path = format!("tests/expected/{name}.json");
        let text =
            fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}; run `npm run expect`"));
        let file: File = serde_json::from_str(&text).unwrap_or_else(|error| panic!("{path}: {error}"));
        assert!(file.version == VERSION && !file.runs.is_empty(), "{path} is stale; run `npm run expect`");
        file.runs
    }

    pub fn check(&self, status: u8, output: &str) -> Result<(), Difference> {
        let lines =
            output.lines().zip(1..).map(|(text, line)| parse(text).ok_or(Difference::NotJson { line }));
        let mut frames = lines.collect::<Result<Vec<_>, _>>()?;
        let result = frames.pop().ok_or(Difference::NotJson { line: 1 })?;
        self.check_frames(frames)?;
        self.check_result(result)?;
        let expected_status = u8::from(self.result.contains_key("error"));
        if status == expected_status { Ok(()) } else { Err(Difference::Status(status)) }
    }

    fn check_frames(&self, frames: Vec<Map<String, Value>>) -> Result<(), Difference> {
        let (expected, got) = (self.frames.split_whitespace().count(), frames.len());
        for (frame, digest) in frames.into_iter().map(Value::Object).zip(self.frames.split_whitespace()) {
            if format!("{:06x}", crc32fast::hash(canonical(&frame).as_bytes()) & 0xff_ffff) != digest {
                return Err(Difference::Frame(frame["frame"].as_u64().unwrap_or_default()));
            }
        }
        if expected == got { Ok(()) } else { Err(Difference::FrameCount { expected, got }) }
    }

    fn check_result(&self, mut result: Map<String, Value>) -> Result<(), Difference> {
        if self.command.starts_with("sim") {
            result.retain(|field, _| self.result.contains_key(field));
        }
        // The message is free, and so is the place where a limit was met.
        if let Some(Value::Object(error)) = result.get_mut("error") {
            let is_limit = error.get("kind").is_some_and(|kind| kind == "budget" || kind == "memory");
            error.retain(|field, _| field == "kind" || (field == "line" && !is_limit));
        }
        for field in self.result.keys().chain(result.keys()) {
            let [expected, got] = [&self.result, &result]
                .map(|line| line.get(field).map_or_else(|| "absent".to_owned(), canonical));
            if expected != got {
                return Err(Difference::Result { field: field.clone(), expected, got });
            }
        }
        Ok(())
    }
}

fn parse(line: &str) -> Option<Map<String, Value>> {
    let mut deserializer = serde_json::Deserializer::from_str(line);
    // A trace nests up to 500 deep.
    deserializer.disable_recursion_limit();
    let object = Map::deserialize(&mut deserializer).ok()?;
    deserializer.end().ok().map(|()| object)
}

/// JSON without spaces, with keys in the order of their bytes and numbers as JavaScript prints them.
fn canonical(value: &Value) -> String {
    match value {
        Value::Number(number) => ryu_js::Buffer::new().format(number.as_f64().unwrap_or(f64::NAN)).to_owned(),
        Value::Array(items) => format!("[{}]", items.iter().map(canonical).collect::<Vec<_>>().join(",")),
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_by_key(|&(key, _)| key);
            let fields =
                fields.into_iter().map(|(key, item)| format!("{}:{}", Value::from(&**key), canonical(item)));
            format!("{{{}}}", fields.collect::<Vec<_>>().join(","))
        }
        _ => value.to_string(),
    }
}
