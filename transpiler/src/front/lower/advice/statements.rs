//! Advice for refused statements and parameters.

use super::Lowerer;
use swc_ecma_ast as ast;

impl Lowerer<'_> {
    pub(in crate::front::lower) fn for_switch(&self, switch: &ast::SwitchStmt) -> String {
        let value = if super::is_plain(&switch.discriminant) {
            self.operand(&switch.discriminant)
        } else {
            "value".into()
        };
        let case = switch
            .cases
            .iter()
            .find_map(|case| case.test.as_ref())
            .map_or("1".into(), |test| self.operand(test));
        format!(
            "write `if ({value} === {case}) {{ ... }} else if (...) {{ ... }} else {{ ... }}`. Remove each \
             `break`, which would leave a loop around it. A case without a `break` runs on into the next, \
             so repeat that code"
        )
    }

    pub(in crate::front::lower) fn for_do(&self, repeat: &ast::DoWhileStmt) -> String {
        let first = self.free_name("isFirst", self.text_of(repeat));
        format!(
            "write `for (let {first} = true; {first} || {}; {first} = false) {{ ... }}`",
            self.operand(&repeat.test)
        )
    }

    /// The heading of a `for...of` loop over `list`, for a loop whose variable is `head`.
    pub(in crate::front::lower) fn for_loop_head(&self, head: &ast::ForHead, list: &str) -> String {
        let code = match head {
            ast::ForHead::VarDecl(declaration) => {
                let word = if declaration.kind == ast::VarDeclKind::Const { "const" } else { "let" };
                let name = declaration.decls.first().map_or("key", |first| self.text_of(&first.name));
                format!("for ({word} {name} of {list}) {{ ... }}")
            }
            ast::ForHead::Pat(pattern)
                if pattern.as_ident().is_some_and(|it| self.scopes.find(&it.id.sym).is_none()) =>
            {
                format!("for (const {} of {list}) {{ ... }}", self.text_of(pattern))
            }
            _ => {
                let target = self.text_of(head);
                let item = self.free_name("item", target);
                format!("for (const {item} of {list}) {{ {target} = {item}; ... }}")
            }
        };
        self.write(&code, "")
    }

    pub(in crate::front::lower) fn for_for_in(&self, each: &ast::ForInStmt) -> String {
        self.for_loop_head(&each.left, &format!("@keys({})", self.item(&each.right)))
    }

    pub(in crate::front::lower) fn for_for_of(&self, each: &ast::ForOfStmt) -> String {
        self.for_loop_head(&each.left, self.item(&each.right))
    }

    pub(in crate::front::lower) fn for_default(&self, parameter: &ast::AssignPat) -> String {
        let (name, value) = (self.text_of(&parameter.left), self.item(&parameter.right));
        let opening = format!(
            "write `{name}`, and start the function with `if (@isMissing({name})) {{ {name} = {value}; }}`"
        );
        self.explain(&opening, "", "")
    }

    /// For a statement at the top level. `assigned` is a top-level name that it assigns to.
    pub(in crate::front::lower) fn for_stray_statement(&self, assigned: Option<&str>) -> String {
        match assigned {
            Some(name) => format!(
                "compute `{name}` in a function that returns it, and declare it with the result: `const \
                 {name} = {}();`. What changes during a match belongs in `g.state`",
                self.free_name("compute", "")
            ),
            None => {
                let [function, result] = ["prepare", "prepared"].map(|name| self.free_name(name, ""));
                format!(
                    "write `function {function}() {{ ... }} const {result} = {function}();` around it. It \
                     then runs once, before any match, and may still fill the top-level values. What needs \
                     `g` belongs in `setup`"
                )
            }
        }
    }
}
