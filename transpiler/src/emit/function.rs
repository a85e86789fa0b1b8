//! Writes one instance as a Rust function, and keeps its variables' names and its operands' order.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::code::{Code, Effects, Form, Repr, number};
use super::loops::Exits;
use super::module::Module;
use super::names::Names;
use crate::ir::{Function, Line, LocalId};
use crate::typed::{Instance, InstanceId, Operation, walk_block};
use crate::types::Type;

pub(super) struct Writer<'write, 'game> {
    pub module: &'write mut Module<'game>,
    pub instance: &'game Instance,
    /// Of the statement being written.
    pub line: Line,
    /// Of the expression being written, so far.
    pub effects: Effects,
    /// The loops around the statement being written.
    pub loops: Vec<Exits<'game>>,
    /// The variables that hold the `Items` of steady arrays.
    pub views: BTreeMap<LocalId, Ident>,
    /// How long some of those are known to be, at least.
    pub lengths: BTreeMap<LocalId, i64>,
    /// For the variable of a loop over `keys`, the index that it came from.
    pub key_places: BTreeMap<LocalId, Ident>,
    function: &'game Function,
    names: Names,
    /// The names in scope, oldest first.
    claimed: Vec<Ident>,
    locals: BTreeMap<LocalId, Ident>,
    assigned: BTreeSet<LocalId>,
}

impl<'write, 'game> Writer<'write, 'game> {
    pub fn new(module: &'write mut Module<'game>, id: InstanceId) -> Self {
        let instance = &module.game.instances[id.0];
        let function = &module.program.functions[instance.function.0];
        let (mut names, mut assigned) = (Names::default(), BTreeSet::new());
        walk_block(&instance.body, &mut |expression| match expression.operation {
            Operation::Call(callee) => names.avoid(&module.function_names[callee.0]),
            Operation::Assign(local) => drop(assigned.insert(local)),
            _ => {}
        });
        Writer {
            module,
            instance,
            function,
            names,
            assigned,
            line: function.line,
            effects: Effects::empty(),
            loops: Vec::new(),
            views: BTreeMap::new(),
            lengths: BTreeMap::new(),
            key_places: BTreeMap::new(),
            claimed: Vec::new(),
            locals: BTreeMap::new(),
        }
    }

    /// All of the function that follows its name.
    pub fn signature_and_body(mut self) -> TokenStream {
        let mut parameters: Vec<_> =
            (0..self.function.parameters).map(|index| self.declare(LocalId(index))).collect();
        for &parameter in &self.instance.steady_parameters {
            let name = self.view(parameter);
            parameters.push(quote!(#name: rt::Items));
        }
        parameters.extend(self.instance.takes_tally().then(|| quote!(budget: &mut Tally)));
        let tally = self.instance.keeps_tally().then(|| quote!(let budget = &mut Tally::default();));
        let result = self.module.rust_type(self.result_repr());
        let body = self.body();
        quote!((#(#parameters,)* cx: &mut Context) -> Result<#result> { #tally #body })
    }

    pub fn repr(&self, ty: &Type) -> Repr {
        Repr::of(ty, self.module.classes)
    }

    pub fn result_repr(&self) -> Repr {
        Repr::of_result(&self.instance.result, self.module.classes)
    }

    pub fn local_repr(&self, local: LocalId) -> Repr {
        self.repr(&self.instance.locals[local.0])
    }

    pub fn local(&self, local: LocalId) -> Code {
        Code { effects: Effects::READS_LOCAL, ..Code::atom(self.local_repr(local), &self.locals[&local]) }
    }

    pub fn local_name(&self, local: LocalId) -> &'game str {
        match self.instance.field_locals.get(&local) {
            Some(&field) => self.module.game.texts.text(field),
            None => self.function.locals.get(local.0).map_or("row", String::as_str),
        }
    }

    /// Brings a local into scope, and gives its pattern.
    pub fn pattern(&mut self, local: LocalId) -> TokenStream {
        let name = self.temporary(self.local_name(local));
        self.locals.insert(local, name.clone());
        if self.assigned.contains(&local) { quote!(mut #name) } else { quote!(#name) }
    }

    /// The same, with the type.
    pub fn declare(&mut self, local: LocalId) -> TokenStream {
        let (pattern, ty) = (self.pattern(local), self.module.rust_type(self.local_repr(local)));
        quote!(#pattern: #ty)
    }

    /// Names the variable that holds the `Items` of a steady array.
    pub fn view(&mut self, local: LocalId) -> Ident {
        let name = self.temporary(&format!("{}_items", self.local_name(local)));
        self.views.insert(local, name.clone());
        name
    }

    pub fn temporary(&mut self, wanted: &str) -> Ident {
        let name = self.names.claim_outside(wanted, &self.module.constant_names);
        self.claimed.push(name.clone());
        name
    }

    /// Frees the names that `write` claims.
    pub fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.claimed.len();
        let written = write(self);
        self.claimed.drain(outer..).for_each(|name| self.names.release(&name));
        written
    }

    /// Gives the code the effects of all that `write` wrote.
    pub fn tracked(&mut self, write: impl FnOnce(&mut Self) -> Code) -> Code {
        let outer = std::mem::take(&mut self.effects);
        let mut code = write(self);
        code.effects |= self.effects;
        self.effects = outer | code.effects;
        code
    }

    /// The last arguments of a runtime operation that may fail on this line.
    pub fn at(&mut self, line: Line) -> TokenStream {
        self.effects |= Effects::FAILS;
        let line = number(line);
        quote!(#line, cx)
    }

    /// Moves the chosen operands into variables, so that they can be repeated, or run before all that is left.
    /// Whatever must run before one of those moves too. Gives the `let` statements.
    pub fn hoist(&mut self, operands: &mut [Code], is_chosen: impl Fn(usize, &Code) -> bool) -> TokenStream {
        let mut later = Effects::empty();
        let mut hoisted = Vec::new();
        for (index, operand) in operands.iter().enumerate().rev() {
            if is_chosen(index, operand) && operand.form == Form::Compound
                || operand.effects.must_precede(later)
            {
                later |= operand.effects;
                hoisted.push(index);
            }
        }
        let mut statements = TokenStream::new();
        for index in hoisted.into_iter().rev() {
            let name = self.temporary("value");
            let repr = operands[index].repr;
            let value = std::mem::replace(&mut operands[index], Code::atom(repr, &name));
            statements.extend(quote!(let #name = #value;));
        }
        statements
    }

    /// Lets the operand at `tested` be tested where it stands: JavaScript runs all the operands first, and so
    /// would report an error in a later one.
    pub fn hoist_failures_after(&mut self, operands: &mut [Code], tested: Option<usize>) -> TokenStream {
        self.hoist(operands, |index, operand| {
            tested.is_some_and(|tested| index > tested) && operand.effects.contains(Effects::FAILS)
        })
    }

    /// Makes the operands exactly `count`, as a call does: missing fills in, and extra ones only run.
    pub fn fit(&mut self, operands: &mut Vec<Code>, count: usize) -> TokenStream {
        let statements = self.hoist(operands, |index, operand| index >= count && operand.effects.matter());
        operands.resize_with(count, Code::missing);
        statements
    }
}
