//! Works out which entry point each instance runs under, and by which calls it is reached.

use std::collections::HashSet;

use super::Subject;
use super::switches::Switches;
use crate::ir::{FunctionId, Line};
use crate::typed::{Instance, Operation, walk_block};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Entry {
    Setup,
    Tick,
    Bot,
    VisualState,
    Controls,
}

impl Entry {
    pub fn name(self) -> &'static str {
        match self {
            Entry::Setup => "setup",
            Entry::Tick => "tick",
            Entry::Bot => "bot",
            Entry::VisualState => "visualState",
            Entry::Controls => "controls",
        }
    }

    /// Whether it may make the calls that change the match.
    pub fn runs_the_match(self) -> bool {
        matches!(self, Entry::Setup | Entry::Tick)
    }
}

#[derive(Clone, Copy)]
struct Call {
    callee: FunctionId,
    line: Line,
}

#[derive(Clone, Copy)]
pub(super) struct Route {
    pub entry: Entry,
    /// The first and the last call on the way here: the one in the entry point, and the one that calls this instance.
    /// It is `None` for the entry point itself.
    calls: Option<(Call, Call)>,
    /// Whether every way here depends on a switch (see `switches.rs`).
    pub is_switched: bool,
}

pub(super) struct Routes {
    /// The route to each instance. An instance that runs only at start-up has none.
    by_instance: Vec<Option<Route>>,
    /// The functions that `setup` or `tick` runs.
    of_the_match: HashSet<FunctionId>,
    pub switches: Switches,
}

impl Routes {
    pub fn of(subject: Subject) -> Routes {
        // Finding the switches needs to know which entry point runs each function, so the calls are first followed
        // without them.
        let mut routes =
            Routes { by_instance: Vec::new(), of_the_match: HashSet::new(), switches: Switches::default() };
        routes.follow_calls(subject);
        let of_the_match = routes.all(subject).filter(|(_, _, route)| route.entry.runs_the_match());
        routes.of_the_match = of_the_match.map(|(_, instance, _)| instance.function).collect();
        let mut switches = Switches::default();
        for (_, instance, route) in routes.all(subject).filter(|(_, it, _)| !routes.is_of_the_match(it)) {
            walk_block(&instance.body, &mut |expression| switches.note(subject, route.entry, expression));
        }
        routes.switches = switches;
        routes.follow_calls(subject);
        routes
    }

    fn follow_calls(&mut self, subject: Subject) {
        let (instances, entries) = (&subject.game.instances, &subject.game.entries);
        let mut found: Vec<Option<Route>> = vec![None; instances.len()];
        for (id, entry) in [
            (Some(entries.setup), Entry::Setup),
            (Some(entries.tick), Entry::Tick),
            (Some(entries.bot), Entry::Bot),
            (entries.visual_state, Entry::VisualState),
            (entries.controls, Entry::Controls),
        ] {
            id.inspect(|id| found[id.0] = Some(Route { entry, calls: None, is_switched: false }));
        }
        // Callers come last, so each instance has its route by the time that it is visited.
        for (index, instance) in instances.iter().enumerate().rev() {
            let Some(route) = found[index] else { continue };
            let is_shared = self.is_of_the_match(instance);
            self.switches.walk(
                subject,
                route.entry,
                is_shared,
                instance,
                &mut |expression, _, is_switched| {
                    let Operation::Call(callee) = expression.operation else { return };
                    let is_switched = is_switched || route.is_switched;
                    if found[callee.0].is_none_or(|earlier| earlier.is_switched && !is_switched) {
                        let last = Call { callee: instances[callee.0].function, line: expression.line };
                        let first = route.calls.map_or(last, |(first, _)| first);
                        found[callee.0] = Some(Route { calls: Some((first, last)), is_switched, ..route });
                    }
                },
            );
        }
        self.by_instance = found;
    }

    /// Each instance that an entry point reaches, with its index. Callees come first.
    pub fn all<'game>(
        &self,
        subject: Subject<'game>,
    ) -> impl Iterator<Item = (usize, &'game Instance, Route)> {
        let pairs = subject.game.instances.iter().zip(&self.by_instance).enumerate();
        pairs.filter_map(|(index, (instance, route))| Some((index, instance, (*route)?)))
    }

    /// Whether `setup` or `tick` runs the same function.
    pub fn is_of_the_match(&self, instance: &Instance) -> bool {
        self.of_the_match.contains(&instance.function)
    }
}

impl Route {
    /// The advice, and for a place in a helper a line that says how it is reached.
    pub fn help(self, subject: Subject, advice: &str) -> String {
        let Some((first, last)) = self.calls else { return advice.into() };
        let name = |call: Call| &subject.program.functions[call.callee.0].name;
        let mut help = format!(
            "{advice}\n`{}` gets here by calling `{}` on line {}",
            self.entry.name(),
            name(first),
            first.line
        );
        if last.callee != first.callee {
            help += &format!(", which leads to the call of `{}` on line {}", name(last), last.line);
        }
        help
    }
}
