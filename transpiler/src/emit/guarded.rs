//! Writes one range test for a whole expression, such as `x * x + z * z`, in place of one for each operator.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use rulec_runtime::private::Layout;

use super::code::{Code, Repr, number};
use super::function::Writer;
use crate::api::Builtin;
use crate::ir::Arithmetic;
use crate::passes::Pass;
use crate::typed::{Expression, Operation};
use crate::types::{Interval, Kinds};

/// A tighter test would fail for ordinary numbers.
const MIN_BITS: u32 = 22;
const MAX_BITS: u32 = 51;
const MAX_OPERATORS: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Node {
    Operator(Arithmetic),
    /// `div` of another node, by a divisor that cannot be 0.
    Quotient,
    Leaf,
}

#[derive(Default)]
struct Tree<'tree> {
    leaves: Vec<&'tree Expression>,
    operators: usize,
}

impl Tree<'_> {
    /// Whether a leaf computes with a local that only an operator so far, by not failing, shows to be present.
    fn vouches_for(&self, leaf: &Expression) -> bool {
        let mut doubtful =
            self.leaves.iter().filter(|it| it.ty.has(Kinds::MISSING)).filter_map(|it| it.as_local());
        leaf.as_local().is_none() && doubtful.any(|local| leaf.mentions(local))
    }
}

impl Writer<'_, '_> {
    pub fn guarded(&mut self, root: &Expression) -> Option<Code> {
        let mut tree = Tree::default();
        if !self.module.passes.has(Pass::Guards)
            || !self.gather(root, MAX_OPERATORS, &mut tree)
            || tree.operators < 2
        {
            return None;
        }
        let bits = (MIN_BITS..=MAX_BITS).rev().find(|&bits| bounds(root, bits).is_some())?;
        let mut leaves: Vec<_> = (tree.leaves.iter())
            .map(|leaf| {
                let code = self.expression(leaf);
                self.operand(code)
            })
            .collect();
        let statements = self.hoist(&mut leaves, |_, _| true);
        let mut tested: Vec<_> = (leaves.iter().zip(&tree.leaves))
            .filter(|(_, leaf)| !leaf.ty.is_number() || !leaf.ty.numbers.is_inside(window(bits)))
            .map(|(code, _)| self.convert(code.clone(), Repr::Value))
            .collect();
        tested.dedup_by_key(|code| code.tokens.to_string());
        let (quick, careful) = self.both_ways(root, &mut leaves.into_iter());
        let bits = number(bits);
        let choice = quote!(if rt::fit(#bits, [#(#tested),*]) { #quick } else { #careful });
        Some(Code::new(Repr::Number, choice).after(statements))
    }

    /// Fails for a tree that is too large, or has a leaf that cannot run ahead of the operators before it.
    fn gather<'tree>(&self, expression: &'tree Expression, room: usize, tree: &mut Tree<'tree>) -> bool {
        if node(expression) == Node::Leaf {
            let may_run_early =
                tree.operators == 0 || self.only_reads(expression) && !tree.vouches_for(expression);
            tree.leaves.push(expression);
            return may_run_early;
        }
        let is_whole =
            room > 0 && expression.operands.iter().all(|operand| self.gather(operand, room - 1, tree));
        tree.operators += 1;
        is_whole && tree.operators <= MAX_OPERATORS
    }

    /// Whether it cannot fail, and changes nothing.
    fn only_reads(&self, expression: &Expression) -> bool {
        let (Operation::Get, [target, key]) = (&expression.operation, &expression.operands[..]) else {
            return expression.is_inert();
        };
        let classes = self.module.classes;
        let is_field = target.ty.is_object()
            && key.operation == Operation::Literal
            && classes.of(&target.ty).is_some_and(|class| classes[class].layout != Layout::Table);
        let is_item = target.ty.is_array() && key.ty.is_number();
        (is_field || is_item) && self.only_reads(target) && self.only_reads(key)
    }

    /// With Rust's own operators, and with JavaScript's.
    fn both_ways(
        &mut self,
        expression: &Expression,
        leaves: &mut impl Iterator<Item = Code>,
    ) -> (TokenStream, TokenStream) {
        let (symbol, function) = match node(expression) {
            Node::Leaf => {
                let leaf = leaves.next().expect("each leaf has its code").typed();
                let quick = self.convert(leaf.clone(), Repr::Number);
                return (quote!(#quick), quote!(#leaf));
            }
            Node::Operator(Arithmetic::Add) => (quote!(+), "add_slowly"),
            Node::Operator(Arithmetic::Subtract) => (quote!(-), "sub_slowly"),
            Node::Operator(_) => (quote!(*), "mul_slowly"),
            Node::Quotient => (quote!(/), "div"),
        };
        let [(a, careful_a), (b, careful_b)] =
            [0, 1].map(|side| self.both_ways(&expression.operands[side], leaves));
        let (function, at) = (format_ident!("{function}"), self.at(expression.line));
        (quote!((#a #symbol #b)), quote!(rt::#function(#careful_a, #careful_b, #at)?))
    }
}

fn node(expression: &Expression) -> Node {
    let [left, right] = &expression.operands[..] else { return Node::Leaf };
    if !expression.ty.is_number() {
        return Node::Leaf;
    }
    if expression.operation == Operation::Builtin(Builtin::Div) {
        let is_joined = right.ty.is_plain_divisor() && matches!(operator_node(left), Node::Operator(_));
        return if is_joined { Node::Quotient } else { Node::Leaf };
    }
    let Some(operator) = expression.sum_or_product() else { return Node::Leaf };
    let is_simple =
        |side: &Expression| side.ty.has_numbers() && !side.ty.has_strings() && !side.ty.has_references();
    let is_exact = left.ty.is_number()
        && right.ty.is_number()
        && [expression, left, right].iter().all(|it| it.ty.numbers.is_safe());
    if is_simple(left) && is_simple(right) && !is_exact { Node::Operator(operator) } else { Node::Leaf }
}

/// Does not look through a chain of `div`.
fn operator_node(expression: &Expression) -> Node {
    if matches!(expression.operation, Operation::Binary(_)) { node(expression) } else { Node::Leaf }
}

fn window(bits: u32) -> Interval {
    let limit = (1u64 << bits) as f64;
    Interval::new(-limit, limit - 1.0)
}

/// The result's, if every step is exact when the leaves pass the test.
fn bounds(expression: &Expression, bits: u32) -> Option<Interval> {
    let side = |index: usize| bounds(&expression.operands[index], bits);
    let result = match node(expression) {
        Node::Leaf => expression.ty.numbers.meet(window(bits)),
        Node::Operator(operator) => side(0)?.arithmetic(operator, side(1)?),
        Node::Quotient => side(0)?.quotient(side(1)?),
    };
    (!result.is_empty() && result.is_safe()).then_some(result)
}
