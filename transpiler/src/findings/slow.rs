//! Finds the code that kept a dynamic representation, with the reason and the cure.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rulec_runtime::private::{Layout, names};

use crate::api::{ArrayMethod, Builtin, Method};
use crate::ir::{Line, Operator};
use crate::layout::{ClassId, Classes};
use crate::typed::{Expression, Operation, Statement, TypedGame};
use crate::types::{Kinds, Type};

/// Guesses of how many times a loop repeats, and of how often an entry point runs in a frame. They only rank the
/// places, so they need not be accurate.
const TRIPS: f64 = 8.0;
const SETUPS: f64 = 0.001;
const VIEWS: f64 = 0.25;
/// A cause that costs little is reported only where it is guessed to run at least this often in a frame.
const OFTEN: f64 = TRIPS * TRIPS;

pub(crate) struct SlowPlace {
    pub kind: &'static str,
    pub reason: String,
    pub advice: &'static str,
    pub cost: u32,
    pub lines: Vec<Line>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Cause {
    /// An object is a hash table. This holds the line of the write that made it one, if that is known.
    TableOfStrings(Option<Line>),
    TableOfNumbers(Option<Line>),
    TableOfManyKeys,
    /// A value may be of several kinds. This holds them as text, such as "a number or a string".
    MixedKinds(String),
    BuiltString,
    ListedKeys,
    ArrayByString,
    Gaps,
    NewArray,
}

/// Finds the game's slow places, and gives the most costly first.
pub(crate) fn slow_places(game: &TypedGame, classes: &Classes) -> Vec<SlowPlace> {
    let runs = vec![0.0; game.instances.len()];
    let mut finder = Finder { game, classes, runs, opening_writes: BTreeMap::new(), found: IndexMap::new() };
    game.walk(&mut |expression| finder.note_opening_write(expression));
    let entries = &game.entries;
    let roots = [
        (Some(entries.setup), SETUPS),
        (Some(entries.tick), 1.0),
        (Some(entries.bot), 2.0),
        (entries.visual_state, VIEWS),
        (entries.controls, VIEWS),
    ];
    roots
        .into_iter()
        .filter_map(|(id, runs)| Some((id?, runs)))
        .for_each(|(id, runs)| finder.runs[id.0] += runs);
    // Callers come last, so each instance has all of its runs by the time that it is visited.
    for (index, instance) in game.instances.iter().enumerate().rev() {
        if finder.runs[index] > 0.0 {
            finder.block(&instance.body, finder.runs[index]);
        }
    }
    let weight =
        |cause: &Cause, lines: &BTreeMap<Line, f64>| f64::from(cause.cost()) * lines.values().sum::<f64>();
    let found =
        finder.found.sorted_by(|a, a_lines, b, b_lines| weight(b, b_lines).total_cmp(&weight(a, a_lines)));
    found
        .map(|(cause, runs)| {
            let mut lines: Vec<_> = runs.keys().copied().collect();
            lines.sort_by(|a, b| runs[b].total_cmp(&runs[a]));
            cause.worded(lines)
        })
        .collect()
}

struct Finder<'game> {
    game: &'game TypedGame,
    classes: &'game Classes,
    /// How often each instance is guessed to run in a frame.
    runs: Vec<f64>,
    /// The line of the first write that gives a class a number or an unknown string as a key. The `bool` is true for
    /// a string.
    opening_writes: BTreeMap<(ClassId, bool), Line>,
    found: IndexMap<Cause, BTreeMap<Line, f64>>,
}

impl Finder<'_> {
    fn note_opening_write(&mut self, expression: &Expression) {
        let (Operation::Set | Operation::SetInPlace, [target, key, ..]) =
            (&expression.operation, &expression.operands[..])
        else {
            return;
        };
        let keys = self.game.texts.keys(&key.ty);
        if let Some(class) = self.classes.of(&target.ty).filter(|_| keys.may_be_number()) {
            let first = self.opening_writes.entry((class, keys.unknown)).or_insert(expression.line);
            *first = expression.line.min(*first);
        }
    }

    fn block(&mut self, block: &[Statement], runs: f64) {
        for statement in block {
            let (head_runs, inner_runs) = match statement {
                _ if statement.is_while_loop() => (runs * TRIPS, runs * TRIPS),
                Statement::Loop(repeated) => (runs, runs * repeated.trips.clamp(1.0, TRIPS)),
                _ => (runs, runs / 2.0),
            };
            let (expressions, blocks) = (statement.expressions(), statement.blocks());
            expressions.into_iter().for_each(|it| it.walk(&mut |part| self.expression(part, head_runs)));
            blocks.into_iter().for_each(|inner| self.block(inner, inner_runs));
        }
    }

    fn expression(&mut self, expression: &Expression, runs: f64) {
        if let Operation::Call(callee) = expression.operation {
            self.runs[callee.0] += runs;
        } else if let Some(cause) =
            self.cause(expression).or_else(|| self.small_cause(expression).filter(|_| runs >= OFTEN))
        {
            *self.found.entry(cause).or_default().entry(expression.line).or_default() += runs;
        }
    }

    fn cause(&self, expression: &Expression) -> Option<Cause> {
        match (&expression.operation, &expression.operands[..]) {
            (
                Operation::Get | Operation::Set | Operation::SetInPlace | Operation::Builtin(Builtin::Has),
                [target, key, ..],
            ) => {
                let is_length = key.ty.as_string() == Some(names::LENGTH);
                let is_array_by_string =
                    target.ty.is_array() && key.ty.has_strings() && key.ty.as_string().is_none();
                (self.table(&target.ty))
                    .or_else(|| mixed_kinds(&target.ty).filter(|_| !is_length))
                    .or(is_array_by_string.then_some(Cause::ArrayByString))
            }
            (Operation::Builtin(Builtin::Keys), _) => Some(Cause::ListedKeys),
            (Operation::Binary(Operator::Equal | Operator::NotEqual), _) => None,
            (Operation::Binary(_), _) if expression.ty.is_string() => {
                expression.ty.as_string().is_none().then_some(Cause::BuiltString)
            }
            (Operation::Binary(_), operands) => operands.iter().find_map(|operand| mixed_kinds(&operand.ty)),
            _ => None,
        }
    }

    fn small_cause(&self, expression: &Expression) -> Option<Cause> {
        let has_gaps = |site| self.game.site(site).numbered.ty.has(Kinds::MISSING);
        match (&expression.operation, &expression.operands[..]) {
            (Operation::Get, [target, key]) if key.ty.has_numbers() => {
                target.ty.arrays.iter().any(has_gaps).then_some(Cause::Gaps)
            }
            (Operation::Array(_), []) => Some(Cause::NewArray),
            (Operation::Method(Method::Array(ArrayMethod::Slice | ArrayMethod::Concat)), _) => {
                Some(Cause::NewArray)
            }
            _ => None,
        }
    }

    fn table(&self, ty: &Type) -> Option<Cause> {
        let class = self.classes.of(ty).filter(|&class| self.classes[class].layout == Layout::Table)?;
        let sites = || self.classes[class].sites.iter().map(|&site| self.game.site(site));
        let write = |is_string| self.opening_writes.get(&(class, is_string)).copied();
        // The keys of a top-level value are all known, even where inference has not kept them apart.
        Some(if sites().any(|site| !site.unknown.ty.is_never() && !site.is_read_only()) {
            Cause::TableOfStrings(write(true))
        } else if sites().any(|site| !site.numbered.ty.is_never()) {
            Cause::TableOfNumbers(write(false))
        } else {
            Cause::TableOfManyKeys
        })
    }
}

/// Booleans, `null` and missing do not count: they cost one comparison.
fn mixed_kinds(ty: &Type) -> Option<Cause> {
    let kinds = [
        (ty.has_numbers(), "a number"),
        (ty.has_strings(), "a string"),
        (!ty.arrays.is_empty(), "an array"),
        (!ty.objects.is_empty(), "an object"),
    ];
    let kinds: Vec<_> = kinds.into_iter().filter(|&(may_be, _)| may_be).map(|(_, name)| name).collect();
    (kinds.len() > 1).then(|| Cause::MixedKinds(kinds.join(" or ")))
}

impl Cause {
    /// A rough cost, relative to the other causes.
    fn cost(&self) -> u32 {
        match self {
            Cause::MixedKinds(_) | Cause::Gaps => 1,
            Cause::TableOfStrings(_) | Cause::TableOfNumbers(_) | Cause::TableOfManyKeys => 3,
            Cause::ListedKeys | Cause::ArrayByString | Cause::NewArray => 5,
            Cause::BuiltString => 10,
        }
    }

    fn worded(&self, lines: Vec<Line>) -> SlowPlace {
        let table = |write: &Option<Line>, keys: &str| match write {
            Some(line) => format!("An object is a hash table, because line {line} gives it {keys}."),
            None => format!("An object is a hash table, because it has {keys}."),
        };
        let (kind, reason, advice) = match self {
            Cause::TableOfStrings(write) => (
                "table",
                table(write, "keys that are only known at run time"),
                "Number the things and keep them in an array, or take the keys from a few string literals.",
            ),
            Cause::TableOfNumbers(write) => {
                ("table", table(write, "numbers as keys"), "Keep the numbers from 0 to 127 and use no other keys beside them, or use an array.")
            }
            Cause::TableOfManyKeys => (
                "table",
                table(&None, "too many keys to give each a fixed place"),
                "Look a thing up once, and keep the result or an index.",
            ),
            Cause::MixedKinds(kinds) => (
                "mixed",
                format!("A value may be {kinds}, so each use tests its kind."),
                "Keep one kind in each variable, key and array. A function that is given several kinds mixes them.",
            ),
            Cause::BuiltString => (
                "string",
                "A string is built at run time, which copies it, and also hashes it if it is ever compared or used as a key.".into(),
                "Use a number as a key or an id, and leave text for people to visualState.",
            ),
            Cause::ListedKeys => (
                "keys",
                "`keys` makes a new array at each call, and its objects must remember the order of their keys.".into(),
                "Loop over a top-level array of the names, or keep the things in an array.",
            ),
            Cause::ArrayByString => (
                "index",
                "An array is indexed by what may be a string, which has to be read as a number.".into(),
                "Loop over `range(0, array.length)`, and keep indexes as numbers.",
            ),
            Cause::Gaps => (
                "gaps",
                "An array may hold missing items, so each item that is read is tested.".into(),
                "Fill the array with `push`, or from index 0 upward. Store only what cannot be missing, such as `a[i] || 0`.",
            ),
            Cause::NewArray => (
                "array",
                "An array is made or copied inside nested loops.".into(),
                "Make it once outside the loops. In a search, play a move and take it back instead of copying the board.",
            ),
        };
        SlowPlace { kind, reason, advice, cost: self.cost(), lines }
    }
}
