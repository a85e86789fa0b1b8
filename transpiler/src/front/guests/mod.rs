//! Adds guests to a game: the `bot` of another file, or a copy of the game's own that has constants of its own.
//!
//! A guest's functions and globals are appended to the game's, and its top level runs after the game's. From there
//! on it is one program with several `bot`s, which is inferred and optimised as any other.

mod renumber;
mod sharing;

use std::collections::BTreeSet;

use rulec_runtime::private::{Constant, Constants, Container};

use super::{Unit, accept_unit, parameters};
use crate::diagnostics::{Diagnostics, Fault};
use crate::evaluate::evaluate;
use crate::ir::{Expression, ExpressionKind, FunctionId, GlobalId, Guest, GuestFile, LocalId, StatementKind};
use crate::options::Options;
use renumber::Renumbering;

/// Adds the guests to `unit`, which is the game that was accepted from `bytes`.
pub(super) fn link(
    unit: &mut Unit,
    file_name: &str,
    bytes: &[u8],
    options: &Options,
) -> Result<(), Diagnostics> {
    let prefixes = options.parameters.iter().filter_map(|name| Some(name.split_once(':')?.0));
    let slots: BTreeSet<&str> = prefixes.chain(options.guests.keys().map(String::as_str)).collect();
    if slots.is_empty() {
        return Ok(());
    }
    let game_alone = accept_unit(file_name, bytes, false)?;
    let game_wide = options.parameters.iter().map(String::as_str).filter(|name| !name.contains(':'));
    for slot in slots {
        let file = options.guests.get(slot);
        let (name, bytes) = file.map_or((file_name, bytes), |(name, bytes)| (name, bytes));
        let mut guest = accept_unit(name, bytes, false)?;
        let own: BTreeSet<&str> =
            options.parameters.iter().filter_map(|name| name.strip_prefix(slot)?.strip_prefix(':')).collect();
        let faults = Vec::from_iter(own.iter().filter_map(|name| fault_of_parameter(name, slot, &guest)));
        if !faults.is_empty() {
            return Err(Diagnostics::new(name, &guest.game.source, faults));
        }
        // A guest from another file keeps its constants as written. A copy of the game's own `bot` takes the game's
        // value of each parameter that is not set for the copy itself.
        let followed =
            BTreeSet::from_iter(game_wide.clone().filter(|name| file.is_none() && !own.contains(name)));
        let changed = own.iter().copied().chain(game_wide.clone()).filter(|name| !followed.contains(name));
        let shared = sharing::shared_globals(&game_alone, &guest, &changed.collect());
        let file = file.map(|_| describe(name, &guest));
        let bot = append(unit, &mut guest, slot, (&shared, &followed), file.is_some());
        let file = file.map(|file| GuestFile { lines_before: bot.1, ..file });
        unit.game.program.guests.push(Guest { slot: slot.into(), bot: bot.0, file });
    }
    let mut faults = vec![];
    let evaluated = evaluate(&unit.game.source, &unit.code(), &mut faults);
    (unit.game.constants, unit.game.top_level_spent) = (evaluated.constants, evaluated.spent);
    if faults.is_empty() {
        return Ok(());
    }
    // Each top level has already run alone without an error, so a failure here can only come from a limit that they
    // share.
    let title = "the top levels of the game and its guests together pass the budget or the memory of one";
    Err(Diagnostics::new(file_name, &unit.game.source, vec![Fault::new(0..0, title, "seat fewer guests")]))
}

fn fault_of_parameter(name: &str, slot: &str, guest: &Unit) -> Option<Fault> {
    match parameters::find(name, guest) {
        Ok((global, _)) if sharing::can_reach_bot(global, guest) => None,
        Ok((global, _)) => Some(Fault::new(
            guest.global_spans[global.0].clone(),
            format!("`{slot}:{name}` would change nothing, because `bot` never reads `{name}`"),
            format!("the rules are the same for both seats: set `{name}` without `{slot}:`"),
        )),
        Err(fault) => Some(fault),
    }
}

fn describe(name: &str, guest: &Unit) -> GuestFile {
    let Constants { globals, containers, .. } = &guest.game.constants;
    let container =
        |value: &Constant| if let Constant::Container(at) = value { Some(&containers[*at]) } else { None };
    let field = |object: &Constant, wanted: &str| match container(object)? {
        Container::Object(fields) => fields.iter().find(|(key, _)| **key == *wanted).map(|(_, value)| value),
        Container::Array(_) => None,
    };
    let opponent = |(place, item): (usize, &Constant)| {
        let name = if let Some(Constant::String(name)) = field(item, "name") {
            name.to_string()
        } else {
            String::new()
        };
        let rating =
            if let Some(&Constant::Number(rating)) = field(item, "rating") { Some(rating) } else { None };
        (name, rating.unwrap_or_else(|| rulec_runtime::private::default_rating(place)))
    };
    let list = guest.game.program.meta().and_then(|meta| container(field(&globals[meta.0], "opponents")?));
    let opponents = match list {
        Some(Container::Array(items)) => Some(items.iter().enumerate().map(opponent).collect()),
        _ => None,
    };
    GuestFile { name: name.into(), text: guest.game.text.clone(), lines_before: 0, opponents }
}

/// Moves the guest's code into `unit`. Returns the guest's `bot`, and how many lines come before its file. For each of
/// the guest's globals, `shared` has the game's global that replaces it, if any. The globals named in `followed` take
/// the game's values.
fn append(
    unit: &mut Unit,
    guest: &mut Unit,
    slot: &str,
    (shared, followed): (&[Option<GlobalId>], &BTreeSet<&str>),
    has_file: bool,
) -> (FunctionId, u32) {
    let (bytes, lines) = if has_file { unit.game.source.append(&guest.game.source) } else { (0, 0) };
    let (program, names) = (&mut unit.game.program, &guest.game.program.globals);
    let earlier_globals = program.globals.len();
    let mut place = |(index, name): (usize, &String)| {
        shared[index].unwrap_or_else(|| {
            let span = &guest.global_spans[index];
            unit.global_spans.push(span.start + bytes..span.end + bytes);
            program.globals.push(format!("{slot}:{name}"));
            GlobalId(program.globals.len() - 1)
        })
    };
    let globals: Vec<GlobalId> = names.iter().enumerate().map(&mut place).collect();

    // The first locals of a top level are its globals. So the temporaries of both top levels are renumbered to come
    // after the added globals.
    let added = &program.globals[earlier_globals..];
    let locals = &mut unit.top_level.locals;
    locals.splice(earlier_globals..earlier_globals, added.iter().cloned());
    let local = |LocalId(id)| LocalId(if id < earlier_globals { id } else { id + added.len() });
    Renumbering { local: &local, global: &|id| id, functions: 0, lines: 0, bytes: 0 }
        .block(&mut unit.top_level.body);
    let first_temporary = locals.len();
    locals.extend(guest.top_level.locals.drain(names.len()..));

    let functions = program.functions.len();
    let moved = Renumbering { local: &|id| id, global: &|id| globals[id.0], functions, lines, bytes };
    let local =
        |LocalId(id)| LocalId(globals.get(id).map_or_else(|| id - names.len() + first_temporary, |it| it.0));
    Renumbering { local: &local, ..moved }.block(&mut guest.top_level.body);
    for mut statement in guest.top_level.body.drain(..) {
        let StatementKind::Let(declarators) = &mut statement.kind else { continue };
        declarators.retain(|(local, _)| local.0 >= earlier_globals);
        for (local, value) in declarators.iter_mut() {
            let name = &program.globals[local.0][slot.len() + 1..];
            if let Some(index) =
                program.globals.iter().position(|it| it == name).filter(|_| followed.contains(name))
            {
                let games =
                    Box::new(Expression::implied(value.line, ExpressionKind::Global(GlobalId(index))));
                let written =
                    std::mem::replace(value, Expression::implied(value.line, ExpressionKind::Array(vec![])));
                value.kind = ExpressionKind::Then(Box::new(written), games);
            }
        }
        if !declarators.is_empty() {
            unit.top_level.body.push(statement);
        }
    }
    for mut function in guest.game.program.functions.drain(..) {
        function.line += lines;
        moved.block(&mut function.body);
        program.functions.push(function);
    }
    (FunctionId(guest.game.program.entries.bot.0 + functions), lines)
}
