//! Makes the runtime's description of a game from one that the front end has accepted.

use std::sync::Arc;

use indexmap::IndexSet;
use rulec_runtime::private::findings::Findings;
use rulec_runtime::private::{
    self as runtime, Arr, Compiled, Constant, Constants, Container, Entry, Heap, Parameter, Schema, TABLES,
    Value, names,
};
use rulec_runtime::{EntryPoint, Game};

use super::{Global, Interpreted, Place, Rules};
use crate::front;
use crate::image::{self, Storage};
use crate::ir::{FunctionId, GlobalId, Guest, Program};
use crate::machine::{Code, Purpose, assemble_functions};
use crate::view_files::ViewFiles;

/// `tests` are the functions that will be run besides the entry points.
pub(crate) fn load(
    accepted: front::AcceptedGame,
    file_names: [&str; 2],
    tests: &[FunctionId],
    view: &ViewFiles,
) -> Interpreted {
    let front::AcceptedGame { text, source, mut program, constants, top_level_console, .. } = accepted;
    let entries: Vec<_> = EntryPoint::ALL.iter().map(|&entry| function_of(entry, &program)).collect();
    let guests = std::mem::take(&mut program.guests);
    let roots = entries.iter().flatten().chain(tests).copied().chain(guests.iter().map(|guest| guest.bot));
    let (code, routines) = assemble_functions(&program.functions, roots, Purpose::Match);
    let start_up = program.start_up.as_ref().map(|start_up| {
        let (code, mut routines) =
            assemble_functions(&program.functions, [start_up.function], Purpose::TopLevel);
        (code, routines[start_up.function.0].take().expect("a root is assembled"))
    });

    let literals =
        literals_of([&code].into_iter().chain(start_up.as_ref().map(|(code, _)| code)), &constants);
    let mut heap = Heap::new(Arc::new(Schema::new(literals, TABLES)), &[]);
    let values =
        image::fill(&mut heap, &constants, |_| Storage::Plain, |text, heap| heap.intern(text, 0).ok());
    let mut places: Vec<_> = values.iter().copied().map(Place::Constant).collect();
    for (index, global) in (0..).zip(program.start_up.iter().flat_map(|it| &it.variables)) {
        places[global.0] = Place::Variable(runtime::Variable(Arr(heap.words().len() as u32), index));
    }

    let rules: &Rules = Box::leak(Box::new(Rules {
        entries: entries.iter().map(|id| routines[(*id)?.0].clone()).collect(),
        globals: program
            .globals
            .iter()
            .cloned()
            .zip(places)
            .map(|(name, place)| Global { name, place })
            .collect(),
        file_names: file_names.map(str::to_owned),
        guests,
        code,
        routines,
        start_up,
        source,
    }));
    let mut blank = Compiled::interpreted(|entry| Some(program.functions[entries[entry as usize]?.0].line));
    let entry_of = |guest: &Guest| Entry { line: program.functions[guest.bot.0].line, ..blank.rules.bot };
    blank.rules.guest_bots = Vec::from_iter(rules.guests.iter().map(entry_of)).leak();
    let compiled = Compiled {
        checked_rules: Some(blank.rules),
        guests: Vec::from_iter(rules.guests.iter().map(describe_guest)).leak(),
        file_name: &rules.file_names[0],
        source: text.leak(),
        literals,
        image: heap.words().to_vec().leak(),
        meta: program.meta().map_or(Value::MISSING, |GlobalId(index)| values[index]),
        first_overflow: constants.first_overflow,
        start_up: start_up_of(&program),
        interpreter: Some(rules),
        view_files: Vec::from_iter(
            view.0.clone().into_iter().map(|(name, content)| (&*name.leak(), &*content.leak())),
        )
        .leak(),
        ..blank
    };
    Interpreted { rules, game: Box::leak(Box::new(Game::of(Findings::NONE, compiled))), top_level_console }
}

fn describe_guest(guest: &'static Guest) -> runtime::Guest {
    let file = guest.file.as_ref().map(|file| runtime::GuestFile {
        name: &file.name,
        source: &file.text,
        lines_before: file.lines_before,
        opponents: (file.opponents.as_ref())
            .map(|all| &*Vec::from_iter(all.iter().map(|(name, rating)| (&**name, *rating))).leak()),
    });
    runtime::Guest { slot: &guest.slot, file }
}

fn function_of(entry: EntryPoint, program: &Program) -> Option<FunctionId> {
    match entry {
        EntryPoint::Setup => Some(program.entries.setup),
        EntryPoint::Tick => Some(program.entries.tick),
        EntryPoint::Bot => Some(program.entries.bot),
        EntryPoint::VisualState => program.entries.visual_state,
        EntryPoint::Controls => program.entries.controls,
        _ => None,
    }
}

/// Every string in the code and in the top-level values, once each, but for those that the runtime has itself.
fn literals_of<'game>(
    codes: impl Iterator<Item = &'game Code>,
    constants: &'game Constants,
) -> &'static [&'static str] {
    let text_of =
        |constant: &'game Constant| if let Constant::String(text) = constant { Some(&**text) } else { None };
    let mut texts: IndexSet<&str> = names::TEXTS.iter().copied().collect();
    texts.extend(codes.flat_map(Code::strings).chain(constants.globals.iter().filter_map(text_of)));
    for container in &constants.containers {
        match container {
            Container::Array(items) => texts.extend(items.iter().filter_map(text_of)),
            Container::Object(fields) => {
                texts.extend(fields.iter().flat_map(|(key, value)| [Some(&**key), text_of(value)]).flatten());
            }
        }
    }
    Vec::from_iter(texts.into_iter().skip(names::TEXTS.len()).map(|text| &*text.to_owned().leak())).leak()
}

fn start_up_of(program: &Program) -> Option<runtime::StartUp> {
    let start_up = program.start_up.as_ref()?;
    let parameters =
        start_up.parameters.iter().map(|(name, kind)| Parameter { name: name.clone().leak(), kind: *kind });
    Some(runtime::StartUp {
        parameters: Vec::from_iter(parameters).leak(),
        variables: start_up.variables.len(),
        meta: program.meta().and_then(|meta| program.variable(meta)).map(|index| index as i64),
        prepaid: start_up.prepaid,
        define: Entry { line: 1, call: runtime::interpret_start_up },
    })
}
