//! What inference keeps for each instance between its walks.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::ir::{FunctionId, LocalId};
use crate::typed::{InstanceId, Mode, Statement};
use crate::types::{ByTruth, Cell, JoinId, SiteId, Type};

/// An instance while it is being inferred.
pub(super) struct Context {
    pub function: FunctionId,
    pub mode: Mode,
    /// The instance of the entry point that first led here.
    pub entry: InstanceId,
    /// Whether several calls use this instance. Otherwise it is a copy for one call.
    pub is_shared: bool,
    pub parameters: Vec<Cell>,
    pub result: Cell,
    /// What a call shows of its arguments: the type that each must have had if the result is truthy, and if it is
    /// falsy. For example, a true result of `inside(row, col)` may show that `row` is from 0 to 7.
    pub shown: ByTruth<Vec<Cell>>,
    pub state: StateUse,
    pub callers: BTreeSet<InstanceId>,
    pub memory: Memory,
    pub locals: Vec<Type>,
    pub body: Vec<Statement>,
}

impl Context {
    /// Adds the state with which a call starts. Returns whether the instance must be walked again.
    pub fn absorb_state(&mut self, state: &Type) -> bool {
        let is_first = self.state.at_entry.ty.is_never();
        self.state.at_entry.absorb(state) && (is_first || self.state.reach > Reach::Ignores)
    }

    /// Adds the state that a walk ended with, and what it did to the state. Returns whether the callers must be
    /// walked again.
    pub fn absorb_exit(&mut self, state: &Type, reach: Reach) -> bool {
        let has_grown =
            self.state.at_exit.absorb_exactly(state) && reach > Reach::Ignores || reach > self.state.reach;
        self.state.reach = reach.max(self.state.reach);
        has_grown
    }
}

/// How an instance uses `g.state`. Each field only ever grows.
#[derive(Default)]
pub(super) struct StateUse {
    /// What the state may be when a call starts.
    pub at_entry: Cell,
    /// What the state may be when a call ends.
    pub at_exit: Cell,
    pub reach: Reach,
}

/// The most that an instance or its callees do to `g.state`.
#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    /// Neither the instance nor its callees look at the state, so it need not be walked again when that grows.
    #[default]
    Ignores,
    /// The instance or its callees may read the state and add keys to it.
    Reads,
    /// The instance or its callees may assign another value to `g.state`.
    Replaces,
}

/// What an instance keeps from one walk to the next.
#[derive(Default)]
pub(super) struct Memory {
    /// The instance that each call goes to.
    pub callees: HashMap<Node, InstanceId>,
    /// The site of each expression that makes an array or an object.
    pub sites: HashMap<Node, SiteId>,
    /// For each loop, the types with which locals come back to its head from the end of an iteration.
    pub carried: HashMap<Node, Vec<(LocalId, Type)>>,
    pub accumulators: HashMap<LocalId, Accumulator>,
}

/// What is known of a local that may be a sum or a counter.
#[derive(Default)]
pub(super) struct Accumulator {
    /// The values that the local is given other than by a step, such as the 0 in `let sum = 0`.
    pub starts: Cell,
    /// What one step may add to the local.
    pub steps: Cell,
    /// The assignments that step the local, such as `sum += x`.
    pub stepping_assignments: HashSet<Node>,
}

/// Identifies a node of the IR by its address. Addresses differ from run to run, but a `Node` is only used for
/// looking things up, never for ordering them, so the output stays the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Node(usize);

impl Node {
    pub fn as_join(self) -> JoinId {
        JoinId(self.0)
    }

    pub fn of<T>(node: &T) -> Node {
        Node(std::ptr::from_ref(node).addr())
    }
}
