//! Checks one sound of `meta.sounds`.

const MOST_NUMBERS: usize = 21;
const LONGEST_SECONDS: f64 = 5.0;
/// The position and default of ZzFX's attack, sustain, release, delay and decay.
const DURATIONS: [(usize, f64); 5] = [(3, 0.0), (4, 0.0), (5, 0.1), (16, 0.0), (18, 0.0)];
/// Decimal fractions that add up to exactly the limit can exceed it as doubles.
const ROUNDING: f64 = 1e-9;

/// Says what is wrong, in words that follow the sound's name. An error refuses the game. `Ok(Some(..))` is only a
/// warning, since games that have such a sound were accepted before and must stay so.
pub(super) fn check(sound: &str) -> Result<Option<String>, String> {
    match sound.trim() {
        "" | "@" => Err("has no name".into()),
        list if list.starts_with('[') => check_list(list),
        // ZzFX's own page offers a sound as a call, `zzfx(...[,,925])`, and people paste all of it.
        call if call.contains("zzfx(") || call.contains("[,") => Ok(Some(
            "has more than the list itself, from `[` to `]`, and so is taken for a file's name".into(),
        )),
        _ => Ok(None),
    }
}

fn check_list(list: &str) -> Result<Option<String>, String> {
    let inside = list[1..].strip_suffix(']').ok_or("has no `]` at its end")?.trim_end();
    // As in JavaScript, a last comma adds no item.
    let items = inside.strip_suffix(',').unwrap_or(inside).split(',');
    let count = items.clone().count();
    if count > MOST_NUMBERS {
        return Err(format!("has {count} numbers, and may have {MOST_NUMBERS}"));
    }
    let number = |(index, item): (usize, &str)| match item.trim() {
        "" => Ok(None),
        digits => match digits.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Some(number)),
            _ => Err(format!("has something other than a number as item {}", index + 1)),
        },
    };
    let numbers: Vec<Option<f64>> = items.enumerate().map(number).collect::<Result<_, _>>()?;
    let duration =
        |&(index, default): &(usize, f64)| numbers.get(index).copied().flatten().unwrap_or(default);
    let seconds: f64 = DURATIONS.iter().map(duration).sum();
    if seconds > LONGEST_SECONDS + ROUNDING {
        let seconds = (seconds * 1000.0).round() / 1000.0;
        return Err(format!(
            "lasts {seconds} s, and may last {LONGEST_SECONDS} s (attack + decay + sustain + release + delay)"
        ));
    }
    let negative = DURATIONS.iter().find(|item| duration(item) < 0.0);
    Ok(negative.map(|(index, _)| format!("has a negative duration as item {}", index + 1)))
}
