//! Whole-program inference: finds what every expression may be.
//!
//! Locals are followed statement by statement, and narrowed by tests. The heap is described by sites, without
//! regard to time. Each instance of a function is walked again whenever something that it read has grown, in a
//! fixed order, until nothing grows; its last walk is its typed body.

mod accumulators;
mod api;
mod array_methods;
mod builtins;
mod call_sites;
mod compared;
mod conditions;
mod expressions;
mod fills;
mod flow;
mod host;
mod in_place;
mod lenient;
mod loops;
mod operators;
mod properties;
mod specialise;
mod state;
mod statements;
mod top_level;
mod walker;

use std::collections::{BTreeSet, HashMap};

use crate::ir::{FunctionId, Program};
use crate::passes::Passes;
use crate::typed::{self, Instance, InstanceId, Mode, Operation, Statement, TypedGame};
use crate::types::{ByTruth, Cell, Kinds, Site, SiteId, Texts, Type};
use host::Host;
pub(crate) use host::seats;
use lenient::Leniency;
pub(crate) use lenient::{LenientGame, infer_leniently};
use rulec_runtime::private::Constants;
use walker::{Memory, Walked, Walker};

pub(crate) fn infer(program: &Program, constants: &Constants, passes: &Passes) -> TypedGame {
    let mut inference = Inference::new(program, constants, passes);
    let (entries, state) = inference.run_entries();
    if let Some(meta) = program.meta() {
        inference.constant_type(&constants.globals[meta.0]);
    }
    let mut game = inference.finish(entries, state);
    game.compared_joins = compared::compared_joins(&game);
    call_sites::survey(&mut game);
    game
}

struct Inference<'game> {
    program: &'game Program,
    constants: &'game Constants,
    passes: &'game Passes,
    /// For each function, whether every call gets an instance of its own.
    is_copied: Vec<bool>,
    host: Host,
    /// The items of each stand for the value of a variable of start-up.
    variables: Vec<SiteId>,
    sites: Sites,
    texts: Texts,
    container_sites: Vec<Option<SiteId>>,
    contexts: Vec<Context>,
    shared: HashMap<(FunctionId, Mode), InstanceId>,
    /// Only an inference for warnings has this.
    leniency: Option<Leniency<'game>>,
}

/// An instance while it is being inferred.
struct Context {
    function: FunctionId,
    mode: Mode,
    /// The instance of the entry point that first led here.
    entry: InstanceId,
    is_shared: bool,
    parameters: Vec<Cell>,
    result: Cell,
    /// What each argument was, by whether the call's result is truthy.
    shown: ByTruth<Vec<Cell>>,
    state: state::StateUse,
    callers: BTreeSet<InstanceId>,
    memory: Memory,
    locals: Vec<Type>,
    body: Vec<Statement>,
}

/// The sites, and who must be walked again when one grows.
#[derive(Default)]
struct Sites {
    all: Vec<Site>,
    readers: Vec<BTreeSet<InstanceId>>,
    stale: BTreeSet<InstanceId>,
}

impl Sites {
    fn add(&mut self, site: Site) -> SiteId {
        self.all.push(site);
        self.readers.push(BTreeSet::new());
        SiteId(self.all.len() - 1)
    }

    fn read(&mut self, site: SiteId, reader: InstanceId) -> &Site {
        self.readers[site.0].insert(reader);
        &self.all[site.0]
    }

    /// `change` says whether it changed anything.
    fn update(&mut self, site: SiteId, change: impl FnOnce(&mut Site) -> bool) {
        if change(&mut self.all[site.0]) {
            self.stale.extend(&self.readers[site.0]);
        }
    }
}

impl<'game> Inference<'game> {
    fn new(program: &'game Program, constants: &'game Constants, passes: &'game Passes) -> Self {
        let mut sites = Sites::default();
        Inference {
            program,
            constants,
            passes,
            is_copied: specialise::copied_functions(program, passes),
            host: Host::new(&mut sites),
            variables: host::variables(program, &mut sites),
            sites,
            texts: Texts::new(),
            container_sites: vec![None; constants.containers.len()],
            contexts: Vec::new(),
            shared: HashMap::new(),
            leniency: None,
        }
    }

    fn instantiate(&mut self, function: FunctionId, mode: Mode, is_shared: bool) -> InstanceId {
        let id = InstanceId(self.contexts.len());
        let parameters = vec![Cell::default(); self.program.functions[function.0].parameters];
        self.contexts.push(Context {
            function,
            mode,
            entry: id,
            is_shared,
            shown: ByTruth { truthy: parameters.clone(), falsy: parameters.clone() },
            parameters,
            result: Cell::default(),
            state: Default::default(),
            callers: BTreeSet::new(),
            memory: Memory::default(),
            locals: Vec::new(),
            body: Vec::new(),
        });
        self.sites.stale.insert(id);
        id
    }

    fn instantiate_for(&mut self, caller: InstanceId, function: FunctionId, is_shared: bool) -> InstanceId {
        let id = self.instantiate(function, self.contexts[caller.0].mode, is_shared);
        self.contexts[id.0].entry = self.contexts[caller.0].entry;
        id
    }

    /// The instance for a call that has none yet.
    fn callee(&mut self, caller: InstanceId, function: FunctionId) -> InstanceId {
        let mode = self.contexts[caller.0].mode;
        if self.is_copied[function.0] {
            return self.instantiate_for(caller, function, false);
        }
        if let Some(&id) = self.shared.get(&(function, mode)) {
            return id;
        }
        let id = self.instantiate_for(caller, function, true);
        self.shared.insert((function, mode), id);
        id
    }

    /// Gives the result. Nothing calls itself, so the callee can be walked at once.
    fn call(&mut self, id: InstanceId, arguments: &[Type], state: &Type) -> Type {
        let context = &mut self.contexts[id.0];
        if context.absorb_state(state) {
            self.sites.stale.insert(id);
        }
        let missing = Kinds::MISSING.into();
        for (index, parameter) in context.parameters.iter_mut().enumerate() {
            let argument = arguments.get(index).unwrap_or(&missing);
            if if context.is_shared { parameter.absorb(argument) } else { parameter.absorb_exactly(argument) }
            {
                self.sites.stale.insert(id);
            }
        }
        self.settle(id);
        self.contexts[id.0].result.ty.clone()
    }

    fn settle(&mut self, id: InstanceId) {
        while !self.has_given_up() && self.sites.stale.remove(&id) {
            let Walked { result, arguments, state, reach } = Walker::walk(self, id);
            let context = &mut self.contexts[id.0];
            let mut grew = context.result.absorb_exactly(&result) | context.absorb_exit(&state, reach);
            let cells = context.shown.truthy.iter_mut().chain(&mut context.shown.falsy);
            for (cell, ty) in cells.zip(arguments.truthy.iter().chain(&arguments.falsy)) {
                grew |= cell.absorb_exactly(ty);
            }
            if grew {
                self.sites.stale.extend(&context.callers);
            }
        }
    }

    /// Keeps the instances that the entry points reach, callees first.
    fn finish(mut self, entries: typed::Entries, state: Type) -> TypedGame {
        let mut instances = Vec::new();
        let mut renumbered = HashMap::new();
        let mut keep = |id| keep_instance(id, &mut self.contexts, &mut renumbered, &mut instances);
        let entries = typed::Entries {
            setup: keep(entries.setup),
            tick: keep(entries.tick),
            bot: keep(entries.bot),
            guest_bots: entries.guest_bots.into_iter().map(&mut keep).collect(),
            visual_state: entries.visual_state.map(&mut keep),
            controls: entries.controls.map(&mut keep),
            start_up: entries.start_up.map(&mut keep),
        };
        TypedGame {
            instances,
            entries,
            sites: self.sites.all,
            host: self.host.sites,
            container_sites: self.container_sites,
            texts: self.texts,
            state,
            compared_joins: BTreeSet::new(),
        }
    }
}

fn keep_instance(
    id: InstanceId,
    contexts: &mut [Context],
    renumbered: &mut HashMap<InstanceId, InstanceId>,
    instances: &mut Vec<Instance>,
) -> InstanceId {
    if let Some(&kept) = renumbered.get(&id) {
        return kept;
    }
    let mut body = std::mem::take(&mut contexts[id.0].body);
    typed::walk_block_mut(&mut body, &mut |expression| {
        if let Operation::Call(callee) = &mut expression.operation {
            *callee = keep_instance(*callee, contexts, renumbered, instances);
        }
    });
    let context = &mut contexts[id.0];
    renumbered.insert(id, InstanceId(instances.len()));
    instances.push(Instance {
        function: context.function,
        mode: context.mode,
        parameters: context.parameters.iter().map(|cell| cell.ty.clone()).collect(),
        locals: std::mem::take(&mut context.locals),
        shown: context.shown.as_ref().map(|cells| cells.iter().map(|cell| cell.ty.clone()).collect()),
        result: context.result.ty.clone(),
        body,
        call_count: 0,
        loop_depth: None,
    });
    InstanceId(instances.len() - 1)
}
