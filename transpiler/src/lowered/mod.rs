//! The lowered IR: a game as simple instructions, which the passes rewrite and `emit/` prints.
//!
//! Nothing is left for the printer to decide. Statements run in the order in which they stand. An instruction's
//! operands are variables or constants, so each temporary has a variable. Each [`Op`] names the tests that it makes.
//! For example, `total += unit.hp`, where `unit` may be `null`, becomes:
//!
//! ```text
//! %3: Object = Expect(Object) unit%1, "hp"
//! %4: Number = Field(hp) %3
//! %5: Number = Arithmetic(Add, Range) total%2, %4
//! total%2 := %5
//! ```
//!
//! An [`Operand`] also carries a *claim*: the values that it may have at that place. A claim can be narrower than its
//! variable's type. After the first line above, for example, a use of `unit` may claim that it is not `null`. An
//! operation that leaves out a test relies on the claims of its operands, so the verifier checks that earlier code
//! has shown each claim to be true.

mod display;
mod effects;
mod op;
pub(crate) mod proofs;
mod repr;
mod verify;
mod walk;

pub(crate) use display::display;
pub(crate) use effects::Writes;
pub(crate) use op::*;
pub(crate) use repr::Repr;
use rulec_runtime::private::{self as runtime, Operand as _, Str, Unpacked, Value, number};
#[cfg(test)]
pub(crate) use verify::tests::complaint;
pub(crate) use verify::verify;
pub(crate) use walk::*;

use crate::ir::{FunctionId, GlobalId, Line};
use crate::layout::Classes;
use crate::typed::TypedGame;
pub(crate) use crate::types::ByTruth;
use crate::types::{Interval, Kinds, Type};

/// What lowering, a pass or the verifier may look at besides the function at hand.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'game> {
    pub game: &'game TypedGame,
    pub classes: &'game Classes,
    /// The finished functions, by their `InstanceId`. They include all that the function at hand calls.
    pub functions: &'game [Function],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct VariableId(pub usize);

/// Names a loop or a labelled block, for the jumps out of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Label(pub usize);

pub(crate) struct Function {
    /// The function of game.js that this is a copy of.
    pub origin: FunctionId,
    pub name: String,
    pub line: Line,
    pub variables: Vec<Variable>,
    pub label_count: usize,
    pub parameters: Vec<VariableId>,
    /// Extra parameters that the pass `slices` adds. Each holds the view (`Repr::Items`) of the ordinary parameter at
    /// this index, which is an array that the function cannot resize.
    pub view_parameters: Vec<(VariableId, usize)>,
    /// `None` if the function always gives missing.
    pub result: Option<Repr>,
    /// The type that each argument must have had if the result is truthy, and if it is falsy.
    pub shown: ByTruth<Vec<Type>>,
    pub body: Block,
    /// The most loops that can be around a call of this function. It is `None` for code that runs so seldom that
    /// optimising it is not worth the build time.
    pub loop_depth: Option<usize>,
    /// How many places call it.
    pub call_count: usize,
    pub is_inlined: bool,
    /// The part of a call's cost that the caller spends, after the call.
    pub base_cost: i64,
    /// The most steps that a call takes outside the parts that check the budget.
    pub unchecked_work: f64,
    pub garbage: Garbage,
    pub summary: Summary,
}

/// An estimate of how many words of the heap some code allocates, and how much of the budget it spends, summed over
/// all its paths. It leaves out the loops that run the collector, and those whose garbage the budget limits.
#[derive(Default, Clone, Copy)]
pub(crate) struct Garbage {
    pub words: f64,
    pub cost: f64,
}

/// What callers need to know of a finished function.
#[derive(Default)]
pub(crate) struct Summary {
    pub writes: Writes,
    pub uses_budget: bool,
    pub may_collect: bool,
    /// How much code a call adds to its caller if it is inlined, as the passes measure it.
    pub size: usize,
    /// How much an inlined call adds to the code that rustc must optimise as one piece. See `outline::weight`.
    pub build_weight: usize,
}

#[derive(Debug, Clone)]
pub(crate) struct Variable {
    /// What the printer calls it. Names may repeat.
    pub name: String,
    pub repr: Repr,
    /// All that it may ever hold.
    pub ty: Type,
    pub role: Role,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// The compiler made it. If it is used once, the printer may write its value in place of its name.
    Temporary,
    /// A variable of the game that is never assigned.
    Fixed,
    /// Only this kind may be the target of an `Assign`.
    Assigned,
}

/// One use of a value.
#[derive(Debug, Clone)]
pub(crate) struct Operand {
    pub source: Source,
    /// The representation in which this use takes the value. The conversion to it costs nothing and makes no test, so
    /// the claim must justify it.
    pub repr: Repr,
    /// The values that it may have here.
    pub claim: Type,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    /// The variable is read when the statement runs, so the operand sees any assignment before that.
    Variable(VariableId),
    /// A value that is not an array or an object, as the 64-bit word that encodes it.
    Constant(i64),
    /// A top-level constant.
    Global(GlobalId, Repr),
}

#[derive(Debug, Clone)]
pub(crate) struct Instruction {
    /// The variables that it defines. A call that gives a vector defines two, and the others at most one.
    pub results: Vec<VariableId>,
    pub op: Op,
    pub operands: Vec<Operand>,
    /// The line that an error here reports.
    pub line: Line,
}

pub(crate) type Block = Vec<Statement>;

#[derive(Debug, Clone)]
pub(crate) struct Statement {
    /// Where the statement of game.js that this is a part of starts.
    pub line: Line,
    pub kind: Kind,
}

#[derive(Debug, Clone)]
pub(crate) enum Kind {
    Run(Instruction),
    Assign(VariableId, Operand),
    /// If there is a `result`, each arm that reaches its end gives the value with a `Yield`.
    If {
        result: Option<VariableId>,
        test: Operand,
        then: Block,
        otherwise: Block,
    },
    Yield(Operand),
    Loop(Box<Loop>),
    /// A block that a `Break` can leave.
    Labelled(Label, Block),
    /// A block that rustc compiles as a function of its own. Of the variables that it defines, only the `outputs`
    /// stay in scope after it.
    Apart {
        body: Block,
        outputs: Vec<VariableId>,
    },
    Break(Label),
    Continue(Label),
    Return(Option<Operand>),
    /// No run gets here, because what came before always fails.
    Unreachable,
}

#[derive(Debug, Clone)]
pub(crate) struct Loop {
    pub label: Label,
    pub head: Head,
    pub body: Block,
    /// The most iterations that there can be. It may be infinite.
    pub trips: f64,
    /// What the variables that the loop assigns hold at the start of each iteration. An entry for the index of a
    /// count also covers the value that ends the count.
    pub invariants: Vec<(VariableId, Type)>,
}

#[derive(Debug, Clone)]
pub(crate) enum Head {
    /// Only a jump ends the loop.
    Forever,
    /// Counts by 1, between bounds that are read once. If `is_unrolled`, they are constants.
    Count { index: VariableId, from: Operand, to: Operand, is_unrolled: bool },
    /// Goes through a `range` with any step. `bounds` has the first number, the limit and the step. If they are not
    /// valid for `range`, the loop fails on `line` before it starts.
    Steps { index: VariableId, bounds: [Operand; 3], line: Line },
    /// Goes through the items of an array literal, which is never made.
    List { item: VariableId, items: Vec<Operand> },
}

impl Function {
    pub fn add_variable(&mut self, name: &str, repr: Repr, ty: Type, role: Role) -> VariableId {
        self.variables.push(Variable { name: name.into(), repr, ty, role });
        VariableId(self.variables.len() - 1)
    }

    pub fn add_temporary(&mut self, repr: Repr, ty: Type) -> VariableId {
        self.add_variable("value", repr, ty, Role::Temporary)
    }

    pub fn add_label(&mut self) -> Label {
        self.label_count += 1;
        Label(self.label_count - 1)
    }

    /// A use of the variable that claims no more than its type.
    pub fn operand(&self, id: VariableId) -> Operand {
        Operand { source: Source::Variable(id), repr: self[id].repr, claim: self[id].ty.clone() }
    }

    /// The representation in which a source holds its value.
    pub fn repr_of(&self, source: Source) -> Repr {
        match source {
            Source::Variable(id) => self[id].repr,
            Source::Constant(word) => Operand::constant(Value::from_word(word)).repr,
            Source::Global(_, repr) => repr,
        }
    }

    /// Whether the function takes its caller's `Tally`, the running count of the budget, as a parameter. An inlined
    /// function does.
    pub fn takes_tally(&self) -> bool {
        self.summary.uses_budget && self.is_inlined
    }

    /// Whether the function has a `Tally` of its own, which it settles when it returns.
    pub fn keeps_tally(&self) -> bool {
        self.summary.uses_budget && !self.is_inlined
    }
}

impl std::ops::Index<VariableId> for Function {
    type Output = Variable;

    fn index(&self, id: VariableId) -> &Variable {
        &self.variables[id.0]
    }
}

impl std::ops::IndexMut<VariableId> for Function {
    fn index_mut(&mut self, id: VariableId) -> &mut Variable {
        &mut self.variables[id.0]
    }
}

impl Operand {
    /// An operand for a constant, which must not be an array or an object.
    pub fn constant(value: impl runtime::Operand) -> Operand {
        let value = value.value();
        let claim: Type = match value.unpack() {
            Unpacked::Number(word) => Interval::point(number::decode(word)).into(),
            Unpacked::String(text) => text.into(),
            Unpacked::Boolean(truth) => Type::boolean(truth, !truth),
            Unpacked::Null => Kinds::NULL.into(),
            Unpacked::Api => if value == Value::G { Kinds::G } else { Kinds::M }.into(),
            Unpacked::Missing => Kinds::MISSING.into(),
            Unpacked::Array(_) | Unpacked::Object(_) => unreachable!("a container is no constant"),
        };
        Operand { source: Source::Constant(value.word()), repr: Repr::stored(&claim), claim }
    }

    /// The one value of a type, if it has just one and that is not `g` or `m`.
    pub fn only_value_of(ty: &Type) -> Option<Operand> {
        let value = match (ty.as_string(), ty.numbers.as_point()) {
            _ if !ty.is_single() || ty.has(Kinds::API) => return None,
            (Some(text), _) => Str::value(text),
            (_, Some(point)) => number::encode(point).value(),
            _ if ty.has(Kinds::BOOLEAN) => ty.has(Kinds::TRUE).value(),
            _ if ty.has(Kinds::NULL) => Value::NULL,
            _ => Value::MISSING,
        };
        Some(Operand::constant(value))
    }

    pub fn variable(&self) -> Option<VariableId> {
        if let Source::Variable(id) = self.source { Some(id) } else { None }
    }

    pub fn is(&self, variable: VariableId) -> bool {
        self.source == Source::Variable(variable)
    }

    /// The same use, in another representation.
    pub fn taken_as(&self, repr: Repr) -> Operand {
        Operand { repr, ..self.clone() }
    }

    /// The same source with another claim. A `Value` is taken in the simplest representation that the claim allows.
    pub fn claiming(&self, claim: Type) -> Operand {
        let repr = if self.repr == Repr::Value { Repr::stored(&claim) } else { self.repr };
        Operand { source: self.source, repr, claim }
    }
}

impl Instruction {
    pub fn new(
        results: impl IntoIterator<Item = VariableId>,
        op: Op,
        operands: Vec<Operand>,
        line: Line,
    ) -> Self {
        Instruction { results: results.into_iter().collect(), op, operands, line }
    }

    pub fn result(&self) -> Option<VariableId> {
        if let [only] = self.results[..] { Some(only) } else { None }
    }

    /// The view of the array in the first operand, if the instruction has been given one. A view holds where an
    /// array's items are and how many there are, and is always the last operand.
    pub fn view(&self) -> Option<&Operand> {
        self.operands.last().filter(|last| last.repr == Repr::Items && self.op.can_take_view())
    }

    pub fn at(self, line: Line) -> Statement {
        Statement { line, kind: Kind::Run(self) }
    }
}
