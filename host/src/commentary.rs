//! Prints what lets an author follow a match, frame by frame: its `console.log` calls, and the values and effects that
//! the flags choose.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::RangeInclusive;

use clap::Args;
use rulec_runtime::Match;
use rulec_runtime::private::Console;

use crate::failure::{tell, tell_after};
use crate::locale::translated;
use crate::paths::{self, members, parse_path};
use crate::text::{counted, excerpt, printable};

/// The value of `--events` that chooses every effect.
const ALL_EFFECTS: &str = "all";
/// A note lists at most this many names.
const MOST_NAMES: usize = 40;

#[derive(Args)]
#[command(next_help_heading = "Debugging")]
pub struct CommentaryFlags {
    /// Show these values whenever they change: paths such as score.player1, state or entities
    #[arg(long, value_name = "PATH,...", value_delimiter = ',', value_parser = parse_path)]
    print: Vec<String>,
    /// Show the effects that have these names, or all
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    events: Vec<String>,
    /// Show values, effects, console.log and the trace only in these frames: N, FIRST..LAST, FIRST.. or ..LAST
    #[arg(long, value_name = "RANGE", value_parser = parse_frames)]
    frames: Option<RangeInclusive<u64>>,
}

impl CommentaryFlags {
    pub fn wants_effects(&self) -> bool {
        !self.events.is_empty()
    }

    pub fn includes(&self, frame: u64) -> bool {
        self.frames.as_ref().is_none_or(|frames| frames.contains(&frame))
    }
}

fn parse_frames(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let frames = end(first, 0).zip(end(last, u64::MAX)).map(|(first, last)| first..=last);
    let hint = "expected a frame, or a range such as 30..90, 30.. or ..90, which includes both ends";
    frames.filter(|frames| !frames.is_empty() && !text.is_empty()).ok_or(hint)
}

pub struct Commentary<'flags> {
    flags: &'flags CommentaryFlags,
    /// If true, values and effects go to stderr, so that stdout holds nothing but JSON.
    is_stdout_json: bool,
    /// For each path, what was shown last.
    shown: Vec<Option<String>>,
    /// For each path, whether it has ever led to a value.
    was_found: Vec<bool>,
    /// The names of all effects that came in the chosen frames.
    effect_names: BTreeSet<String>,
    has_begun: bool,
}

impl<'flags> Commentary<'flags> {
    pub fn new(flags: &'flags CommentaryFlags, is_stdout_json: bool) -> Self {
        let (shown, was_found) = (vec![None; flags.print.len()], vec![false; flags.print.len()]);
        Commentary {
            flags,
            is_stdout_json,
            shown,
            was_found,
            effect_names: BTreeSet::new(),
            has_begun: false,
        }
    }

    /// `play` has just started, or has just played or failed in `frame`. The first `setup` counts as part of frame 0.
    pub fn follow(
        &mut self,
        play: &mut Match,
        frame: u64,
        out: &mut dyn Write,
        err: &mut dyn Write,
    ) -> io::Result<()> {
        let console = play.take_console();
        if !self.flags.includes(frame) {
            return Ok(());
        }
        self.has_begun = true;
        if !console.calls.is_empty() {
            tell_after(out, err, console_lines(&console, &format!("frame {frame}")));
        }
        for line in self.effects(play).into_iter().chain(self.changes(play)) {
            let line = format!("{}: {}", translated(format_args!("frame {frame}")), printable(&line));
            if self.is_stdout_json { tell_after(out, err, line) } else { writeln!(out, "{line}")? }
        }
        Ok(())
    }

    fn effects(&mut self, play: &Match) -> Vec<String> {
        let mut lines = Vec::new();
        for effect in play.effects().iter().filter(|_| self.flags.wants_effects()) {
            let is_chosen = self.flags.events.iter().any(|name| *name == effect.name || name == ALL_EFFECTS);
            if is_chosen {
                let data = effect.data.as_ref().map(|data| format!(" {data}"));
                lines.push(format!("{}{}", effect.name, data.unwrap_or_default()));
            }
            if self.effect_names.len() < MOST_NAMES || self.flags.events.contains(&effect.name) {
                self.effect_names.insert(effect.name.clone());
            }
        }
        lines
    }

    fn changes(&mut self, play: &Match) -> Vec<String> {
        if self.flags.print.is_empty() {
            return Vec::new();
        }
        let state = play.state();
        let (top, mut lines) = (members(state.as_str()), Vec::new());
        for ((path, shown), was_found) in
            self.flags.print.iter().zip(&mut self.shown).zip(&mut self.was_found)
        {
            let found = paths::find_in_state(&state, &top, path).or_else(|| find_in_entities(play, path));
            *was_found |= found.is_some();
            let value = found.unwrap_or_else(|| "missing".into());
            if shown.as_ref() != Some(&value) {
                lines.push(format!("{path} = {}", shown.insert(value)));
            }
        }
        lines
    }

    /// Says which flags showed nothing, since a mistyped name looks just like a match in which nothing happened.
    pub fn finish(&self, play: &Match, err: &mut dyn Write) {
        if !self.has_begun {
            let length = counted(play.frame(), "frame");
            return tell(
                err,
                format_args!("note: --frames chose nothing, because the match has only {length}"),
            );
        }
        for (path, _) in self.flags.print.iter().zip(&self.was_found).filter(|(_, was_found)| !**was_found) {
            let keys = members(play.state().as_str()).into_iter().map(|(key, _)| key).collect();
            tell(
                err,
                format_args!("note: {} never had a value; the state has {}", excerpt(path), listed(&keys)),
            );
        }
        let is_unseen = |name: &&String| *name != ALL_EFFECTS && !self.effect_names.contains(*name);
        for name in self.flags.events.iter().filter(is_unseen) {
            let seen = listed(&self.effect_names);
            tell(err, format_args!("note: no effect was named {}; those frames had {seen}", excerpt(name)));
        }
    }
}

fn find_in_entities(play: &Match, path: &str) -> Option<String> {
    let path = Some(path.strip_prefix("g.").unwrap_or(path)).filter(|path| path.starts_with("entities"))?;
    let entities: Vec<_> = play.entities().map(|entity| entity.to_string()).collect();
    paths::follow(&[("entities".into(), &format!("[{}]", entities.join(",")))], path)
}

fn listed(names: &BTreeSet<String>) -> String {
    let shown: Vec<_> = names.iter().take(MOST_NAMES).map(|name| excerpt(name)).collect();
    if shown.is_empty() { "none".into() } else { shown.join(", ") }
}

/// One line for each call, as in `frame 12, line 40: text`. A text keeps its own line breaks, so a board can be drawn.
pub fn console_lines(console: &Console, moment: &str) -> String {
    let calls = console.calls.iter().map(|call| {
        let lines: Vec<_> = call.text.split('\n').map(printable).collect();
        format!("{}: {}", translated(format_args!("{moment}, line {}", call.line)), lines.join("\n"))
    });
    let dropped = (console.dropped > 0)
        .then(|| format!("note: {moment} printed too much; {} not shown", counted(console.dropped, "call")));
    calls.chain(dropped.map(translated)).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_of_frames_may_be_open_at_either_end() {
        assert_eq!(
            ["7", "3..9", "3..", "..9"].map(parse_frames),
            [7..=7, 3..=9, 3..=u64::MAX, 0..=9].map(Ok)
        );
        assert!(["", "9..3", "-1", "1..=2", "1,2"].map(parse_frames).iter().all(Result::is_err));
    }
}
