//! The data of one inference: it makes the instances, and in the end turns them into the typed game.

use std::collections::{BTreeSet, HashMap};

use rulec_runtime::private::Constants;

use super::context::{Context, Memory};
use super::host::{self, Host};
use super::leniency::Leniency;
use super::sites::Sites;
use super::specialise;
use crate::ir::{FunctionId, Program};
use crate::passes::Passes;
use crate::typed::{self, Instance, InstanceId, Mode, Operation, TypedGame};
use crate::types::{ByTruth, Cell, SiteId, Texts, Type};

/// All that is known so far of the whole game.
pub(super) struct Inference<'game> {
    pub program: &'game Program,
    pub constants: &'game Constants,
    pub passes: &'game Passes,
    /// For each function, whether every call gets an instance of its own.
    pub is_copied: Vec<bool>,
    pub host: Host,
    /// For each variable of start-up, the site of an imaginary array whose one item is the variable's value. Using a
    /// site means that the variable's readers are walked again when its type grows.
    pub variables: Vec<SiteId>,
    pub sites: Sites,
    pub texts: Texts,
    /// The site of each top-level array and object, once some code has reached it.
    pub container_sites: Vec<Option<SiteId>>,
    /// The instances so far, by their `InstanceId`.
    pub contexts: Vec<Context>,
    /// For each function that is not copied for every call, the instance that its callers in one mode share.
    pub shared: HashMap<(FunctionId, Mode), InstanceId>,
    /// This is `None` except in an inference for warnings.
    pub leniency: Option<Leniency<'game>>,
}

impl<'game> Inference<'game> {
    pub fn new(program: &'game Program, constants: &'game Constants, passes: &'game Passes) -> Self {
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

    pub fn instantiate(&mut self, function: FunctionId, mode: Mode, is_shared: bool) -> InstanceId {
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

    pub fn instantiate_for(
        &mut self,
        caller: InstanceId,
        function: FunctionId,
        is_shared: bool,
    ) -> InstanceId {
        let id = self.instantiate(function, self.contexts[caller.0].mode, is_shared);
        self.contexts[id.0].entry = self.contexts[caller.0].entry;
        id
    }

    /// Finds or makes the instance for a call that is met for the first time.
    pub fn callee(&mut self, caller: InstanceId, function: FunctionId) -> InstanceId {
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

    /// Makes the typed game. It keeps only the instances that the entry points reach, and puts callees before
    /// callers.
    pub fn finish(mut self, entries: typed::Entries, state: Type) -> TypedGame {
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
