//! The command `tune`: searches for values of constants that meet goals, and confirms them on fresh seeds.

mod answer;
mod search;
mod space;
mod trials;

use std::io::Write;
use std::time::Instant;

use rulec_runtime::Game;

use super::flags::TuneFlags;
use super::output::analysis::summarise;
use super::output::document::{self, Document};
use super::output::summary::figures_of;
use super::output::{notes, terminal};
use super::values::Scalar;
use super::watch::{Interrupts, rounds_bar};
use crate::caller::{Caller, shell_words};
use crate::failure::{Result, Status, tell};
use crate::json::write_line;
use crate::text::{counted, excerpt};
use answer::{Answer, Verdict};
use space::{Choice, Space};
use trials::{Stop, Trials};

pub fn tune(
    game: &'static Game,
    flags: &TuneFlags,
    caller: &Caller,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Result<Status> {
    let (interrupts, began) = (Interrupts::catch(caller), Instant::now());
    let mut trials = Trials::new(game, flags, caller, &interrupts)?;
    let mut space = Space::new(&flags.vary, trials.seed);
    trials.progress = rounds_bar(caller.is_process, search::rounds(&space) as u64 + 1);
    let choice = match search::best(&mut space, &mut trials) {
        Ok(choice) => Some(choice),
        Err(Stop::Interrupted) => trials.leader.clone(),
        Err(Stop::Failed(failure)) => return Err(failure),
    };
    let Some(choice) = choice else {
        trials.progress.finish_and_clear();
        tell(err, "note: interrupted before the first round had ended");
        return Ok(Status::Interrupted);
    };
    let constants = trials.constants(Some(&choice));
    let mut confirmed = trials.confirm(&constants)?;
    // The game as written may not start at all with the constants of --set.
    let as_written = trials.confirm(&trials.constants(None)).ok().map(|results| trials.figures(&results));
    trials.progress.finish_and_clear();
    let interrupted = interrupts.has_come();
    if interrupted {
        confirmed.clear();
    }

    let (tuned, (candidates, refusals)) = (trials.figures(&confirmed), trials.tried());
    let verdicts = |goal| {
        Verdict::of(
            goal,
            as_written.as_ref().map(|all| Trials::read_by(goal, all)),
            Trials::read_by(goal, &tuned),
        )
    };
    let goals = Vec::from_iter(flags.goal.iter().filter(|_| !interrupted).flat_map(verdicts));
    let words = constants.iter().flat_map(|(name, value)| ["--set".into(), format!("{name}={value}")]);
    let answer = Answer {
        parameters: flags
            .vary
            .iter()
            .map(|range| (&*range.name, Scalar::of_word(&constants[&range.name])))
            .collect(),
        flags: shell_words(&Vec::from_iter(words)),
        met: !interrupted && goals.iter().all(|verdict| verdict.met == Some(true)),
        goals,
        confirmation: confirmed
            .first()
            .map(|results| serde_json::json!(summarise(results, game.file_name(), caller).points[0])),
        seed: trials.seed.to_string(),
        rounds: trials.rounds,
        candidates,
        matches: trials.matches,
        interrupted,
        seconds: began.elapsed().as_secs_f64(),
    };
    let mut document = Document {
        headline: answer.headline(space.size()),
        tables: Vec::new(),
        failures: Vec::new(),
        notes: Vec::new(),
    };
    document.tables.extend((!interrupted).then(|| answer.table(flags.matches.get())));
    for summary in confirmed.iter().map(|results| summarise(results, game.file_name(), caller)) {
        document.failures.extend(document::failures(&summary, game));
        document.notes.extend(notes::of(&summary));
    }
    document.notes.extend(refusals.first().map(|first| {
        format!(
            "the game refused {}, the first with: {}",
            counted(refusals.len() as u64, "combination"),
            excerpt(first)
        )
    }));
    if interrupted {
        document
            .notes
            .push("interrupted; these are the best values so far, and nothing has confirmed them".into());
    } else if !answer.met {
        document.notes.extend(at_their_ends(&space, &choice));
    }
    if flags.json {
        write_line(&answer, out)?;
        out.flush()?;
        document.notes.iter().for_each(|note| tell(err, format_args!("note: {note}")));
    } else {
        terminal::write(&document, out)?;
        writeln!(out, "\n{}", answer.flags)?;
        out.flush()?;
    }
    if interrupted {
        Ok(Status::Interrupted)
    } else {
        flags.gates.check(&[(String::new(), figures_of(&answer))], err)
    }
}

/// Names the constants for which a wider range might do better.
fn at_their_ends(space: &Space, choice: &Choice) -> Option<String> {
    let ranges = space.axes.iter().zip(choice).filter(|(axis, _)| axis.is_numeric && axis.values.len() > 2);
    let at_end = ranges.filter(|&(axis, &place)| place == 0 || place + 1 == axis.values.len());
    let names = Vec::from_iter(at_end.map(|(axis, _)| excerpt(&axis.name)));
    (!names.is_empty()).then(|| {
        format!("a wider range may do better for what has ended on an edge of its own: {}", names.join(", "))
    })
}
