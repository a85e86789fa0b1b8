//! Rewrites the printed syntax into the forms that a person would write. Each rewrite means the same in Rust.

use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ExprIf, ExprLoop, ItemFn, Stmt, UnOp};

pub(super) struct Tidy;

fn take(expression: &mut Expr) -> Expr {
    std::mem::replace(expression, Expr::PLACEHOLDER)
}

impl VisitMut for Tidy {
    /// Takes out the parentheses and blocks that splicing left. prettyplease puts back those that precedence needs.
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        while let Expr::Paren(parenthesised) = expression {
            *expression = take(&mut parenthesised.expr);
        }
        visit_mut::visit_expr_mut(self, expression);
        if let Expr::Block(block) = expression
            && block.label.is_none()
            && let [Stmt::Expr(only, None)] = &mut block.block.stmts[..]
        {
            *expression = take(only);
        } else if let Expr::Loop(repeated) = expression
            && let Some(test) = take_exit_test(repeated)
        {
            let mut tidied: syn::ExprWhile = syn::parse_str("while true {}").expect("it is a loop");
            (tidied.label, *tidied.cond) = (repeated.label.take(), test);
            std::mem::swap(&mut tidied.body, &mut repeated.body);
            *expression = Expr::While(tidied);
        }
    }

    /// Turns `else { if ... }` into `else if`. A comment before the inner `if` moves into it.
    fn visit_expr_if_mut(&mut self, branches: &mut ExprIf) {
        self.visit_expr_mut(&mut branches.cond);
        self.visit_block_mut(&mut branches.then_branch);
        let Some((_, otherwise)) = &mut branches.else_branch else { return };
        visit_mut::visit_expr_mut(self, otherwise);
        if let Expr::Block(block) = &mut **otherwise
            && let [comments @ .., Stmt::Expr(Expr::If(_), None)] = &block.block.stmts[..]
            && comments.iter().all(is_comment)
            && let Some(Stmt::Expr(Expr::If(mut inner), _)) = block.block.stmts.pop()
        {
            inner.then_branch.stmts.splice(0..0, std::mem::take(&mut block.block.stmts));
            **otherwise = Expr::If(inner);
        }
    }

    /// Turns a last `return x;` into `x`.
    fn visit_item_fn_mut(&mut self, function: &mut ItemFn) {
        visit_mut::visit_item_fn_mut(self, function);
        if let Some(last) = function.block.stmts.last_mut()
            && let Stmt::Expr(Expr::Return(returned), _) = last
            && let Some(value) = returned.expr.take()
        {
            *last = Stmt::Expr(*value, None);
        }
    }
}

fn is_comment(statement: &Stmt) -> bool {
    matches!(statement, Stmt::Macro(call) if call.mac.path.is_ident("source_line"))
}

/// Takes `if !test { break; }` from the start of a loop, and gives the test.
fn take_exit_test(repeated: &mut ExprLoop) -> Option<Expr> {
    let Some(Stmt::Expr(Expr::If(exit), _)) = repeated.body.stmts.first_mut() else { return None };
    let (Expr::Unary(negation), [Stmt::Expr(Expr::Break(jump), _)], None) =
        (&mut *exit.cond, &exit.then_branch.stmts[..], &exit.else_branch)
    else {
        return None;
    };
    let test =
        (matches!(negation.op, UnOp::Not(_)) && jump.label.is_none()).then(|| take(&mut negation.expr))?;
    repeated.body.stmts.remove(0);
    Some(test)
}
