//! Prints one function's signature, and names its variables.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::folding::Folded;
use super::module::Module;
use super::names::Names;
use super::statements::Target;
use crate::ir::Line;
use crate::lowered::{Function, Kind, Op, Role, VariableId, walk, walk_instructions};

pub(super) struct Printer<'print, 'game> {
    pub module: &'print mut Module<'game>,
    pub function: &'game Function,
    /// For each variable, how many times the printed code names it.
    pub uses: Vec<usize>,
    /// The latest line that a comment has quoted.
    pub line: Line,
    /// The temporaries whose values wait to be printed where they are used, oldest first.
    pub waiting: Vec<Folded>,
    /// The loops, labelled blocks and parts around the statement being printed, outermost first.
    pub targets: Vec<Target>,
    /// The variables that are read back after a collection.
    reloaded: BTreeSet<VariableId>,
    names: Names,
    /// The variables in scope, oldest first.
    scope: Vec<VariableId>,
    identifiers: BTreeMap<VariableId, Ident>,
}

impl<'print, 'game> Printer<'print, 'game> {
    pub fn new(module: &'print mut Module<'game>, function: &'game Function) -> Self {
        let (mut names, mut uses, mut reloaded) = (Names::default(), function.use_counts(), BTreeSet::new());
        walk_instructions(&function.body, &mut |instruction| {
            if let Op::Call(callee) = instruction.op {
                names.avoid(&module.function_names[callee.0]);
            }
            if matches!(instruction.op, Op::Reload | Op::Refresh) {
                reloaded.extend(instruction.operands[0].variable());
            }
            // An instruction that has a view may print only the view and not the array. Counting an extra use keeps
            // the array's value from waiting to be folded into an operand that is never printed.
            if let Some(array) =
                instruction.view().and(instruction.operands.first()).and_then(|it| it.variable())
            {
                uses[array.0] += 1;
            }
        });
        walk(&function.body, &mut |statement| {
            if let Kind::Apart { outputs, .. } = &statement.kind {
                outputs.iter().for_each(|output| uses[output.0] += 1);
            }
        });
        let (waiting, targets, scope, identifiers) = Default::default();
        Printer {
            module,
            function,
            uses,
            line: function.line,
            waiting,
            targets,
            reloaded,
            names,
            scope,
            identifiers,
        }
    }

    /// Prints everything that follows the function's name: its parameters, its result's type and its body.
    pub fn signature_and_body(mut self) -> TokenStream {
        let function = self.function;
        let views = function.view_parameters.iter().map(|(view, _)| view);
        let mut parameters: Vec<_> =
            function.parameters.iter().chain(views).map(|&id| self.declaration(id)).collect();
        parameters.extend(function.takes_tally().then(|| quote!(budget: &mut Tally)));
        let tally = function.keeps_tally().then(|| quote!(let budget = &mut Tally::default();));
        let result = function.result.map_or(quote!(()), |repr| self.module.rust_type(repr));
        let body = self.block(&function.body);
        quote!(<const CHECKED: bool>(#(#parameters,)* cx: &mut Cx<CHECKED>) -> Result<#result> { #tally #body })
    }

    pub fn identifier(&self, id: VariableId) -> &Ident {
        &self.identifiers[&id]
    }

    /// Brings a variable into scope, and gives its pattern.
    pub fn pattern(&mut self, id: VariableId) -> TokenStream {
        let name = self.names.claim_outside(&self.function[id].name, &self.module.constant_names);
        self.scope.push(id);
        self.identifiers.insert(id, name.clone());
        if self.function[id].role == Role::Assigned || self.reloaded.contains(&id) {
            quote!(mut #name)
        } else {
            quote!(#name)
        }
    }

    /// Brings a variable into scope, and gives its pattern with its type, as in `mut total: i64`.
    pub fn declaration(&mut self, id: VariableId) -> TokenStream {
        let (pattern, ty) = (self.pattern(id), self.module.rust_type(self.function[id].repr));
        quote!(#pattern: #ty)
    }

    /// Runs `print`, and then frees the names of the variables that it brought into scope.
    pub fn scoped<T>(&mut self, print: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.len();
        let printed = print(self);
        for id in self.scope.split_off(outer) {
            self.names.release(&self.identifiers[&id]);
        }
        printed
    }
}
