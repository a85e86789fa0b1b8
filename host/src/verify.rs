//! `rulec verify`: plays a game with the interpreter and as a compiled program, and compares them at every frame.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::num::NonZeroU64;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use clap::Args;
use rulec_runtime::{Game, Outcome};

use crate::arguments::{DEFAULT_MAX_FRAMES, LimitFlags, MatchFlags, flags_of_match};
use crate::audit::Audit;
use crate::caller::Caller;
use crate::failure::{Failure, Result, Status, tell};
use crate::locale::say;
use crate::parameters::{self, SetFlags};
use crate::paths::{follow, members};
use crate::players::Entrant;
use crate::text::{counted, excerpt, file_name};

/// The flags of `rulec verify`.
#[derive(Args)]
#[command(mut_arg("max_frames", |flag| flag.default_value("3600")))]
pub struct VerifyFlags {
    /// How many matches to play, each with the next seed
    #[arg(long, value_name = "N", default_value = "8")]
    matches: NonZeroU64,
    /// Who is player1: cpu:INDEX, cpu:NAME or monkey [default: each CPU and the monkey in turn]
    #[arg(long, value_name = "SEAT")]
    p1: Option<String>,
    /// Who is player2
    #[arg(long, value_name = "SEAT")]
    p2: Option<String>,
    #[command(flatten)]
    play: MatchFlags,
    #[command(flatten)]
    set: SetFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl VerifyFlags {
    /// The constants that both engines must be able to set.
    pub fn parameters(&self) -> Vec<String> {
        self.set.assignments().unwrap_or_default().into_keys().collect()
    }
}

/// `game` is interpreted, and `program` is the same game compiled.
pub fn verify(
    game: &'static Game,
    program: &Path,
    flags: &VerifyFlags,
    caller: &Caller,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Result<Status> {
    let assignments = flags.set.assignments()?;
    let game = parameters::apply(game, &assignments)?;
    let (mut frames, mut first_failure, mut failures) = (0, None, 0);
    for number in 0..flags.matches.get() {
        let entrants = entrants_of(number, game, flags)?;
        let mut settings = flags.play.settings(entrants.map(Entrant::player), &flags.limits);
        settings.seed = settings.seed.wrapping_add(number);
        let mut words = flags_of_match(&settings, entrants.map(Entrant::spell), &assignments);
        if flags.play.max_frames != DEFAULT_MAX_FRAMES {
            words.extend(["--max-frames".into(), flags.play.max_frames.to_string()]);
        }
        let mut audit = Audit::start(game, settings, entrants, flags.play.max_frames)?;
        let mut compiled = Compiled::start(program, &words)?;
        let verdict = compare(&mut audit, &mut compiled);
        if let Verdict::Differs(difference) = verdict {
            let repeat = caller.command_line("run", &words);
            tell(err, format_args!("error: {difference}"));
            tell(
                err,
                format_args!(
                    "This is a bug in rulec. To see each, add --engine native or --engine interpreter to: {repeat} --trace"
                ),
            );
            return Ok(Status::Failed);
        }
        frames += audit.play.frame();
        if matches!(verdict, Verdict::OutOfMemory) || matches!(audit.play.outcome(), Some(Outcome::Error(_)))
        {
            first_failure.get_or_insert(words);
            failures += 1;
        }
    }
    let (matches, frames) = (counted(flags.matches.get(), "match"), counted(frames, "frame"));
    say(out, format_args!("The compiled game and the interpreter agree: {matches} and {frames}"))?;
    if let Some(words) = first_failure {
        let (failures, repeat) = (counted(failures, "match"), caller.command_line("run", &words));
        say(out, format_args!("{failures} stopped with an error of the game's. To see the first: {repeat}"))?;
    }
    Ok(Status::Done)
}

/// Of every four matches, two are between CPUs, and the monkey takes a seat in the others. The CPUs take turns.
fn entrants_of(number: u64, game: &Game, flags: &VerifyFlags) -> Result<[Entrant; 2]> {
    let cpus = game.meta().opponents.as_ref().map_or(1, Vec::len) as u64;
    let cpu = |turn: u64| turn.checked_rem(cpus).map_or(Entrant::Monkey, |index| Entrant::Cpu(index as u32));
    let mut entrants = match number % 4 {
        1 => [Entrant::Monkey, cpu(number / 4)],
        3 => [cpu(number / 4), Entrant::Monkey],
        _ => [cpu(number / 2), cpu(number / 2 + 1)],
    };
    for (entrant, (flag, text)) in entrants.iter_mut().zip([("--p1", &flags.p1), ("--p2", &flags.p2)]) {
        if let Some(text) = text {
            *entrant = Entrant::parse(flag, text, game)?;
        }
    }
    Ok(entrants)
}

/// The compiled program, while it plays one match.
struct Compiled(Child);

impl Compiled {
    fn start(program: &Path, words: &[String]) -> Result<Compiled> {
        let child = Command::new(program)
            .arg("audit")
            .args(words)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .spawn();
        child
            .map(Compiled)
            .map_err(|error| Failure::Refusal(format!("cannot start {}: {error}", file_name(program))))
    }
}

impl Drop for Compiled {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

enum Verdict {
    Agrees,
    /// The engines lay values out differently, so one may run out of memory where the other does not.
    OutOfMemory,
    Differs(String),
}

fn compare(audit: &mut Audit, compiled: &mut Compiled) -> Verdict {
    let mut lines =
        BufReader::new(compiled.0.stdout.as_mut().expect("it is piped")).lines().map_while(|line| line.ok());
    while let Some((frame, interpreted)) = audit.next_line() {
        let place = frame.map_or("in setup".into(), |frame| format!("at frame {frame}"));
        let Some(native) = lines.next() else {
            return Verdict::Differs(format!("the compiled game crashed {place}"));
        };
        let is_out_of_memory =
            |line: &str| follow(&members(line), "error.kind").is_some_and(|kind| kind == r#""memory""#);
        if is_out_of_memory(&native) || is_out_of_memory(&interpreted) {
            return Verdict::OutOfMemory;
        }
        if let Some((path, [native, interpreted])) = first_difference([Some(&native), Some(&interpreted)]) {
            let [path, native, interpreted] = [&path[1..], &native, &interpreted].map(excerpt);
            return Verdict::Differs(format!(
                "the engines differ first {place}: {path} is {native} when compiled, but {interpreted} when interpreted"
            ));
        }
    }
    Verdict::Agrees
}

/// Finds the first difference between two JSON texts. Returns its path, with a dot before each step, and what each text
/// has there. The order of keys does not count as a difference.
fn first_difference(texts: [Option<&str>; 2]) -> Option<(String, [String; 2])> {
    match texts {
        [first, second] if first == second => None,
        [Some(first), Some(second)]
            if ["{", "["].iter().any(|it| first.starts_with(it) && second.starts_with(it)) =>
        {
            let lists = [first, second].map(members);
            let maps = lists
                .each_ref()
                .map(|list| HashMap::<_, _>::from_iter(list.iter().map(|(key, text)| (key, *text))));
            let keys = lists[0].iter().chain(lists[1].iter().filter(|(key, _)| !maps[0].contains_key(key)));
            keys.into_iter().find_map(|(key, _)| {
                let (rest, values) = first_difference(maps.each_ref().map(|map| map.get(key).copied()))?;
                Some((format!(".{key}{rest}"), values))
            })
        }
        _ => Some((String::new(), texts.map(|text| text.unwrap_or("missing").into()))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn difference(first: &str, second: &str) -> Option<String> {
        first_difference([Some(first), Some(second)])
            .map(|(path, [first, second])| format!("{path} {first} {second}"))
    }

    #[test]
    fn values_differ_by_content_and_not_by_the_order_of_keys() {
        assert_eq!(difference(r#"{"a":[{"x":1,"y":2}],"b":0}"#, r#"{"b":0,"a":[{"y":2,"x":1}]}"#), None);
        assert_eq!(difference(r#"{"a":[1,{"x":1}]}"#, r#"{"a":[1,{"x":2}]}"#).unwrap(), ".a.1.x 1 2");
        assert_eq!(difference(r#"{"a":[]}"#, r#"{"a":[null]}"#).unwrap(), ".a.0 missing null");
        assert_eq!(difference(r#"{"a":[]}"#, r#"{"a":{}}"#).unwrap(), ".a [] {}");
    }
}
