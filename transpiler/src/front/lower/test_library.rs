//! The names that only a file of tests has: `assert`, `assertEqual` and `match`.

use super::Lowerer;
use crate::api::Builtin;
use crate::front::parse::span_of;
use crate::ir::{ExpressionKind, TestCall};
use swc_ecma_ast as ast;

/// A file of tests may not declare these names, because that would change what the game itself does.
const GAMES_OWN: [&str; 4] = ["visualState", "controls", "meta", "console"];

impl<'a> Lowerer<'a> {
    /// Whether this name refers to the test library. The library hides a name that the game declares, but not one that
    /// the tests declare.
    fn is_library(&self, name: &ast::Ident) -> bool {
        self.source.is_in_tests(span_of(name).start)
            && self
                .scopes
                .find(&name.sym)
                .is_none_or(|declared| !self.source.is_in_tests(declared.span.start))
    }

    /// Gives `None` for any other call.
    pub(super) fn test_call(
        &mut self,
        callee: &'a ast::Expr,
        call: &'a ast::CallExpr,
    ) -> Option<ExpressionKind> {
        let name = match callee {
            ast::Expr::Ident(name) if self.is_library(name) => name.sym.to_string(),
            ast::Expr::Member(member)
                if member.obj.as_ident().is_some_and(|it| it.sym == "match" && self.is_library(it)) =>
            {
                format!("match.{}", member.prop.as_ident()?.sym)
            }
            _ => return None,
        };
        match TestCall::ALL.into_iter().find(|known| known.name() == name) {
            Some(known) => {
                Some(ExpressionKind::Test(known, self.arguments(call, "passed to the test library")))
            }
            None if callee.is_member() => {
                let help = "it has `start`, `step`, `effects` and `outcome`; the state is `g.state`";
                self.refuse(span_of(callee), format!("there is no `{name}`"), help);
                Some(self.check_arguments(&call.args))
            }
            None => None,
        }
    }

    pub(super) fn refuse_names_that_change_the_game(&mut self) {
        for name in Builtin::ALL.iter().map(|builtin| builtin.name()).chain(GAMES_OWN) {
            if let Some(span) = self
                .scopes
                .find(name)
                .map(|it| it.span.clone())
                .filter(|it| self.source.is_in_tests(it.start))
            {
                let title =
                    format!("a file of tests cannot declare `{name}`, because the game would use it too");
                self.refuse(span, title, "give it another name");
            }
        }
    }
}
