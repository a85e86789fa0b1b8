//! What `bench` found, for a person to read.

use std::io::{self, Write};

use super::batch::Batch;
use super::measured::{Comparison, Measured, Moment, Profile, Rival, SlowPlace, Spending, Timing, Unit};
use crate::players::{self, Entrant};
use crate::text::{counted, excerpt, game_error, grouped, printable};

const FRAME_SECONDS: f64 = 1.0 / 30.0;
const SHOWN_FUNCTIONS: usize = 10;
const SHOWN_LINES: usize = 15;
const SHOWN_PLACES: usize = 5;
const QUOTED_LINES: usize = 3;
const QUOTED_CHARACTERS: usize = 90;

pub fn write(measured: &Measured, batch: &Batch, out: &mut dyn Write) -> io::Result<()> {
    let [first, second] = batch.entrants.map(|entrant| match entrant {
        Entrant::Monkey => entrant.spell(),
        _ => players::describe(entrant.player(), batch.game),
    });
    let (matches, ticks) = (counted(batch.matches, "match"), counted(measured.ticks, "tick"));
    writeln!(out, "{matches} from seed {}, {first} against {second}: {ticks}", batch.settings.seed)?;
    if let Some(first) = &measured.first_error {
        let (failed, error) = (counted(measured.errors, "match"), game_error(batch.game, &first.error));
        writeln!(out, "\nAn error stopped {failed}, first with {}: {error}", moment(&first.at))?;
    }
    let mut page = Page { out, source: batch.game.source().lines().collect() };
    measured.timing.iter().try_for_each(|timing| page.timing(timing, measured.heap_bytes))?;
    page.memory_warning(measured)?;
    page.budget(&measured.budget)?;
    measured.profile.iter().try_for_each(|profile| page.profile(profile, batch))?;
    page.slow_places(&measured.slow_places)?;
    page.rivals(&measured.against)?;
    measured.baseline.iter().try_for_each(|comparison| page.comparison(comparison))
}

struct Page<'page> {
    out: &'page mut dyn Write,
    source: Vec<&'static str>,
}

impl Page<'_> {
    /// `alignment` has `<` or `>` for each column.
    fn table(
        &mut self,
        title: &str,
        alignment: &str,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> io::Result<()> {
        let rows: Vec<_> = rows.into_iter().collect();
        let width = |column: usize| {
            rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max()
        };
        writeln!(self.out, "\n{title}")?;
        for row in &rows {
            let cells = row.iter().zip(alignment.chars()).enumerate().map(|(column, (cell, side))| {
                let width = width(column).unwrap_or(0);
                if side == '<' { format!("  {cell:<width$}") } else { format!("  {cell:>width$}") }
            });
            writeln!(self.out, "{}", cells.collect::<String>().trim_end())?;
        }
        Ok(())
    }

    fn quote(&self, line: u32) -> String {
        let text = self.source.get(line.saturating_sub(1) as usize).map_or("", |text| text.trim());
        rulec_runtime::private::wording::shortened(text, QUOTED_CHARACTERS)
    }

    fn timing(&mut self, timing: &Timing, heap_bytes: usize) -> io::Result<()> {
        let speeds =
            [(timing.ticks_per_second, "ticks a second"), (timing.matches_per_second, "matches a second")];
        let rows = speeds.map(|(speed, what)| vec![figure(speed, Unit::Count), what.into()]);
        self.table("Speed on one thread, as in `sim`", "><", rows)?;

        let total: f64 = timing.parts.iter().map(|part| part.seconds).sum();
        let rows = timing.parts.iter().map(|part| {
            let mean = format!("{} a call", figure(part.mean(), Unit::Seconds));
            vec![part.name.clone(), share(part.seconds, total), mean, counted(part.calls, "call")]
        });
        self.table("Time, when each frame is also viewed", "<>>>", rows)?;

        let mut memory = vec![vec!["heap, at most".into(), figure(heap_bytes as f64, Unit::Bytes)]];
        if let Some(frames) = &timing.frames {
            let row = |name: &str, seconds, place: String| {
                vec![name.into(), figure(seconds, Unit::Seconds), share(seconds, FRAME_SECONDS), place]
            };
            let rows = [
                row("median", frames.median, String::new()),
                row("99th percentile", frames.p99, String::new()),
                row("worst", frames.worst, moment(&frames.worst_at)),
            ];
            self.table("A frame, of the 33 ms that it has", "<>><", rows)?;
            memory
                .push(vec!["a snapshot, saved and restored".into(), figure(frames.snapshot, Unit::Seconds)]);
        }
        self.table("Memory", "<>", memory)
    }

    fn memory_warning(&mut self, measured: &Measured) -> io::Result<()> {
        if !measured.server_memory.is_near {
            return Ok(());
        }
        let [heap, limit] = [measured.heap_bytes, measured.server_memory.limit]
            .map(|bytes| figure(bytes as f64, Unit::Bytes));
        writeln!(
            self.out,
            "\nWarning: the heap reached {heap}, and `serve` ends a match that needs more than {limit}.\n  \
             Make or keep less, or give `serve` a larger --max-memory."
        )
    }

    fn budget(&mut self, budget: &Spending) -> io::Result<()> {
        // A call that is over the budget is stopped, so there is no telling how much it wanted.
        let row = |name: &str, spent, place| match spent > budget.limit {
            true => vec![name.into(), "too much".into(), ">100%".into(), place],
            false => vec![name.into(), grouped(spent), share(spent as f64, budget.limit as f64), place],
        };
        let calls = budget.costliest.iter().map(|call| row(&call.entry, call.spent, moment(&call.at)));
        let top_level = row("top level", budget.top_level, "once, on a budget of its own".into());
        let title = format!(
            "The costliest call, of the {} statements and calls that it may run",
            grouped(budget.limit)
        );
        self.table(&title, "<>><", calls.chain([top_level]))
    }

    fn profile(&mut self, profile: &Profile, batch: &Batch) -> io::Result<()> {
        let of_all = |spent: u64| vec![share(spent as f64, profile.spent as f64), grouped(spent)];
        let rows = profile.functions.iter().take(SHOWN_FUNCTIONS).map(|function| {
            let name = format!("{} (line {})", excerpt(&function.name), function.line);
            [of_all(function.spent), vec![counted(function.calls, "call"), name]].concat()
        });
        self.table("Budget by function, without those that it calls", ">>><", rows)?;

        let rows = profile.lines.iter().take(SHOWN_LINES);
        let rows: Vec<_> = rows
            .map(|cost| {
                [of_all(cost.spent), vec![format!("{} |", cost.line), self.quote(cost.line)]].concat()
            })
            .collect();
        self.table("Budget by line", ">>><", rows)?;

        if profile.never_ran.is_empty() {
            return writeln!(self.out, "\nEvery line ran.");
        }
        let rows: Vec<_> =
            stretches(profile).map(|(lines, first)| vec![format!("{lines} |"), self.quote(first)]).collect();
        let title = format!(
            "Never ran: {} of {}",
            grouped(profile.never_ran.len() as u64),
            counted(profile.counted_lines.len() as u64, "line")
        );
        self.table(&title, "><", rows)?;
        if !batch.entrants.contains(&Entrant::Monkey) {
            writeln!(self.out, "  To reach the code that reads a person's input, add --p1 monkey.")?;
        }
        Ok(())
    }

    fn slow_places(&mut self, places: &[SlowPlace]) -> io::Result<()> {
        if places.is_empty() {
            return writeln!(self.out, "\nNo slow places: nothing here kept a dynamic representation.");
        }
        writeln!(self.out, "\nSlow places, most important first")?;
        for (place, number) in places.iter().take(SHOWN_PLACES).zip(1..) {
            writeln!(self.out, "  {number}. {}\n     {}", place.reason, place.advice)?;
            for &line in place.lines.iter().take(QUOTED_LINES) {
                writeln!(self.out, "     {line:>4} |  {}", self.quote(line))?;
            }
            if place.lines.len() > QUOTED_LINES {
                writeln!(
                    self.out,
                    "          and {}",
                    counted((place.lines.len() - QUOTED_LINES) as u64, "more line")
                )?;
            }
        }
        if places.len() > SHOWN_PLACES {
            writeln!(self.out, "  --json lists {} more.", places.len() - SHOWN_PLACES)?;
        }
        Ok(())
    }

    fn rivals(&mut self, rivals: &[Rival]) -> io::Result<()> {
        if rivals.is_empty() {
            return Ok(());
        }
        let rows = rivals.iter().map(|rival| {
            let verdict =
                if rival.difference.is_some() { "with OTHER results" } else { "with the same results" };
            let ratio = format!("{} times as long", figure(rival.ratio, Unit::Count));
            vec![printable(&rival.engine), figure(rival.seconds, Unit::Seconds), ratio, verdict.into()]
        });
        self.table("The same matches on an engine, warm and without the checks", "<>><", rows)
    }

    fn comparison(&mut self, comparison: &Comparison) -> io::Result<()> {
        let rows = comparison.changes.iter().map(|change| {
            let percent = match change.after / change.before {
                _ if change.after == change.before => "same".into(),
                ratio if ratio.is_finite() => format!("{:+.1}%", 100.0 * (ratio - 1.0)),
                _ => String::new(),
            };
            let [before, after] = [change.before, change.after].map(|value| figure(value, change.unit));
            vec![change.name.clone(), before, "->".into(), after, percent]
        });
        self.table("Since the baseline", "<><>>", rows)?;
        comparison.note.iter().try_for_each(|note| writeln!(self.out, "  {note}"))
    }
}

/// The ranges of lines that never ran, each as a label and its first line. Such lines form one range if no line that
/// ran lies between them.
fn stretches(profile: &Profile) -> impl Iterator<Item = (String, u32)> {
    let is_idle = |line: &u32| profile.never_ran.binary_search(line).is_ok();
    let stretches = profile.counted_lines.chunk_by(move |a, b| is_idle(a) == is_idle(b));
    stretches.filter(move |lines| is_idle(&lines[0])).map(|lines| match lines {
        [first, .., last] => (format!("{first}-{last}"), *first),
        _ => (lines[0].to_string(), lines[0]),
    })
}

fn moment(Moment { seed, frame }: &Moment) -> String {
    format!("--seed {seed}, frame {frame}")
}

fn share(part: f64, whole: f64) -> String {
    match 100.0 * part / whole.max(f64::MIN_POSITIVE) {
        percent if 0.0 < percent && percent < 0.05 => "<0.1%".into(),
        percent => format!("{percent:.1}%"),
    }
}

/// Formats a value with its unit, to three significant digits or as a whole number.
fn figure(value: f64, unit: Unit) -> String {
    let scales: &[(f64, &str)] = match unit {
        Unit::Count => &[(1.0, "")],
        Unit::Seconds => &[(1e-9, " ns"), (1e-6, " µs"), (1e-3, " ms"), (1.0, " s")],
        Unit::Bytes => &[(1.0, " bytes"), (1024.0, " KiB"), (1024.0 * 1024.0, " MiB")],
    };
    let (scale, name) = scales.iter().rfind(|(scale, _)| value >= *scale).unwrap_or(&scales[0]);
    match value / scale {
        scaled if scaled >= 100.0 || scaled.fract() == 0.0 => {
            format!("{}{name}", grouped(scaled.round() as u64))
        }
        scaled if scaled >= 10.0 => format!("{scaled:.1}{name}"),
        scaled => format!("{scaled:.2}{name}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_takes_the_unit_that_suits_it() {
        let figures = [
            (0.0, Unit::Seconds),
            (1.2345e-5, Unit::Seconds),
            (2.5, Unit::Seconds),
            (1536.0, Unit::Bytes),
            (1234.5, Unit::Count),
        ];
        assert_eq!(
            figures.map(|(value, unit)| figure(value, unit)),
            ["0 ns", "12.3 µs", "2.50 s", "1.50 KiB", "1,235"]
        );
    }
}
