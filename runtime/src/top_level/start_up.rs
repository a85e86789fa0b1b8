//! Runs the part of the top level that depends on parameters, once for each set of their values. The heap that this
//! leaves becomes the image with which every match begins. See "Top-level constants" in docs/architecture.md.

use super::{check_meta, freeze};
use crate::budget::Budget;
use crate::compiled::{Compiled, Entry, Parameter, ParameterKind, StartUp};
use crate::context::Context;
use crate::error::Error;
use crate::fault::{ErrorKind, GameError, Line, Result};
use crate::guest::SourceLine;
use crate::heap::{Access, Heap};
use crate::number::EXACT;
use crate::prepared::Prepared;
use crate::value::{Arr, Operand, Value};
use crate::wording::{closest, shortened};

/// Marks a variable whose declaration has not run yet. It is the word of `g`, which no top-level variable can hold.
const UNDEFINED: Value = Value::G;
const SHOWN_CHARACTERS: usize = 60;

/// A top-level value that is computed at start-up, given as an array and an index. All such values are in one array,
/// which lies right after the static image, so generated code knows its position.
#[derive(Clone, Copy)]
pub struct Variable(pub Arr, pub i64);

impl Variable {
    #[inline(always)]
    pub fn get(self, heap: &impl Access) -> Value {
        self.0.item(self.1, heap)
    }

    /// Reads the variable while the top level is still running, when its declaration may not have run yet.
    pub fn get_early(self, name: &str, line: Line, heap: &mut Heap) -> Result<Value> {
        match self.get(heap) {
            UNDEFINED => {
                Err(heap.fail(ErrorKind::Type, line, format!("{name} is used before its declaration")))
            }
            value => Ok(value),
        }
    }

    pub fn define(self, value: impl Operand, heap: &mut Heap) {
        self.0.put(self.1, value, heap);
    }
}

/// What start-up has computed. It replaces the image, `meta` and `first_overflow` of the `Compiled` game, and adds
/// to its literals.
pub(crate) struct Computed {
    pub image: Vec<i64>,
    /// The strings that were made, in the order of their ids.
    pub literals: Vec<String>,
    pub meta: Value,
    pub first_overflow: Option<Line>,
}

impl StartUp {
    /// Runs start-up with the `given` names and values of parameters. `bare` is the game prepared from its static
    /// image alone.
    ///
    /// It runs with strict integers first, to learn whether and where the top level overflows. If it does, it runs
    /// again without them.
    pub(crate) fn run(
        &self,
        compiled: &Compiled,
        bare: &'static Prepared,
        given: &[(&str, &str)],
    ) -> std::result::Result<Computed, Error> {
        let (mut first_overflow, mut is_strict) = (compiled.first_overflow, true);
        let (mut cx, mut variables) = loop {
            let mut cx = Context::for_top_level(bare);
            cx.intern_every_join();
            cx.guards.strict_integers = is_strict;
            let values = self.read(given, &mut cx)?;
            match self.define(&values, &mut cx).map_err(|stop| cx.take_error(stop)) {
                Ok(variables) => break (cx, variables),
                Err(error) if error.kind == ErrorKind::Overflow => {
                    first_overflow = Some(first_overflow.unwrap_or(error.line).min(error.line));
                    is_strict = false;
                }
                Err(error) => return Err(refusal(given, reason_for(&error, compiled, &cx))),
            }
        };
        let literals = cx.made_strings();
        let meta_in =
            |variables: Arr, heap: &Heap| self.meta.map_or(compiled.meta, |at| variables.item(at, heap));
        if self.meta.is_some() {
            let constants = freeze(&[Some(meta_in(variables, &cx))], &cx, None);
            if let Some(fault) =
                check_meta(&constants, &constants.globals[0]).iter().find(|it| !it.is_tolerated)
            {
                return Err(refusal(given, fault.title.clone()));
            }
        }
        // Drop the garbage. The array of variables is the first thing after the static image and the only root, so
        // it stays at the position that generated code expects.
        cx.collect(|collector| collector.keep_array(&mut variables));
        Ok(Computed { image: cx.words().to_vec(), literals, meta: meta_in(variables, &cx), first_overflow })
    }

    fn define(&self, given: &[Value], cx: &mut Context) -> Result<Arr> {
        let Entry { line, call } = self.define;
        let values = (0..self.variables).map(|index| given.get(index).copied().unwrap_or(UNDEFINED));
        let variables = Arr::from_values(values, line, cx)?;
        let mut budget = Budget::default();
        budget.spend(self.prepaid);
        call(&mut budget, cx)?;
        budget.check(line, cx).map(|()| variables)
    }

    /// Parses the given texts into one value for each parameter, which is missing if the parameter was not given.
    fn read(&self, given: &[(&str, &str)], heap: &mut Heap) -> std::result::Result<Vec<Value>, Error> {
        let mut values = vec![Value::MISSING; self.parameters.len()];
        for &(name, text) in given {
            let refuse = |reason: &str| refusal(&[(name, text)], reason.to_owned());
            let index = self.parameters.iter().position(|parameter| parameter.name == name);
            let index = index.ok_or_else(|| no_such_parameter(name, text, self.parameters))?;
            if !values[index].is_missing() {
                return Err(refuse("it is set twice"));
            }
            values[index] = match self.parameters[index].kind {
                ParameterKind::Number => (text.parse::<i64>().ok())
                    .filter(|number| (1 - EXACT..EXACT).contains(number))
                    .ok_or_else(|| refuse("it takes an integer within ±(2^53 − 1)"))?
                    .value(),
                ParameterKind::Boolean => {
                    text.parse::<bool>().map_err(|_| refuse("it takes true or false"))?.value()
                }
                ParameterKind::String => {
                    heap.intern(text, 1).map_err(|_| refuse("the text is too long"))?.value()
                }
            };
        }
        Ok(values)
    }
}

/// The language has no `throw`, so a game refuses a value by reading `null["the reason"]`, which fails on any engine.
fn reason_for(error: &GameError, compiled: &Compiled, heap: &Heap) -> String {
    let SourceLine { file, number, text } = compiled.source_line(error.line);
    if text.contains("null[") && heap.failed_key.is_string() {
        return heap.text(heap.failed_key.as_string()).to_owned();
    }
    let whose = file.map(|name| format!(" of {name}")).unwrap_or_default();
    format!("the top level{whose} stops: {}", GameError { line: number, ..error.clone() })
}

pub(crate) fn no_such_parameter(name: &str, text: &str, parameters: &[Parameter]) -> Error {
    let guess = closest(name, parameters.iter().map(|parameter| parameter.name));
    let guess = guess.map(|meant| format!("; did you mean {meant}?")).unwrap_or_default();
    refusal(&[(name, text)], format!("the game was not built with that parameter{guess}"))
}

fn refusal(given: &[(&str, &str)], reason: String) -> Error {
    let pairs = given.iter().map(|(name, text)| shortened(&format!("{name}={text}"), SHOWN_CHARACTERS));
    Error::Parameters { given: pairs.collect::<Vec<_>>().join(", "), reason }
}
