//! Advice for the array methods that take a function: a loop that holds the function's own code.

use super::{LONGEST_QUOTE, Lowerer, NOT_QUOTED, has_word, is_plain};
use crate::front::lower::inside::{Body, parts_of};
use crate::front::lower::scope::Binding;
use swc_ecma_ast as ast;

/// A function, as code that can stand in a loop.
struct Callback {
    /// The parameters that it declares.
    names: Vec<String>,
    value: String,
}

impl Callback {
    fn caveat(&self, method: &str) -> &'static str {
        match (self.value == NOT_QUOTED, method) {
            (false, _) => "",
            (true, "forEach") => {
                "The `...` stands for the function's body, with `continue` in place of `return`"
            }
            (true, _) => {
                "The `...` stands for the function's result: move its body to a top-level function, and \
                 call that"
            }
        }
    }

    /// Declares each parameter with its value, unless that is the name itself.
    fn declarations(&self, values: &[&str]) -> String {
        let pairs = self.names.iter().zip(values).filter(|(name, value)| name != *value);
        pairs.map(|(name, value)| format!("const {name} = {value}; ")).collect()
    }

    /// A name that the function's code neither declares nor uses.
    fn free_name(&self, lowerer: &Lowerer, wanted: &str) -> String {
        lowerer.free_name(wanted, &format!("{} {}", self.names.join(" "), self.value))
    }
}

impl Lowerer<'_> {
    /// Turns the function given to an array method into code for a loop. `usual` names the arguments that the method
    /// passes. If the function's parameters are unknown, it is assumed to take the first `fewest` of them.
    fn callback(&self, function: Option<&ast::Expr>, usual: &[&str], fewest: usize) -> Callback {
        let named =
            |count: usize| usual.iter().take(count).map(|name| self.free_name(name, "")).collect::<Vec<_>>();
        let unknown = || Callback { names: named(fewest), value: NOT_QUOTED.into() };
        let Some(function) = function.map(ast::Expr::unwrap_parens) else { return unknown() };
        let Some((parameters, body)) = parts_of(function) else {
            let count =
                match function.as_ident().and_then(|name| self.scopes.find(&name.sym)).map(|it| it.binding) {
                    Some(Binding::Function(id)) => self.arities[id.0],
                    _ => fewest,
                };
            let names = named(count);
            return Callback { value: format!("{}({})", self.operand(function), names.join(", ")), names };
        };
        let names = parameters.iter().take(usual.len()).map(|it| self.text_of(it).to_string()).collect();
        let value = match body {
            Body::Value(value) => self.item(value),
            Body::Block([ast::Stmt::Return(ast::ReturnStmt { arg: Some(value), .. })]) => self.item(value),
            Body::Block(_) => NOT_QUOTED,
        };
        Callback { names, value: value.into() }
    }

    /// A name for the array, and the line that declares it if it needs one.
    fn held(&self, array: &ast::Expr, callback: &Callback) -> (String, String) {
        let text = self.operand(array);
        let is_touched = callback.names.iter().any(|name| has_word(&text, name));
        if is_plain(array) && !is_touched && text.len() < LONGEST_QUOTE / 4 {
            return (text, String::new());
        }
        let name = callback.free_name(self, "items");
        let line = format!("const {name} = {};\n", self.item(array));
        (name, line)
    }

    pub(super) fn for_callback_method(
        &self,
        array: &ast::Expr,
        method: &str,
        arguments: &[&ast::Expr],
    ) -> Option<String> {
        let (name, start, step) = match method {
            "sort" | "toSorted" => return Some(self.for_sort(array, method, arguments.first().copied())),
            "forEach" => ("", "", "VALUE;"),
            "map" => ("mapped", "const NAME = [];", "NAME.push(VALUE);"),
            "flatMap" => ("mapped", "let NAME = [];", "NAME = NAME.concat(VALUE);"),
            "filter" => ("kept", "const NAME = [];", "if (VALUE) { NAME.push(ITEM); }"),
            "find" | "findLast" => ("found", "let NAME;", "if (VALUE) { NAME = ITEM; break; }"),
            "findIndex" | "findLastIndex" => {
                ("found", "let NAME = -1;", "if (VALUE) { NAME = INDEX; break; }")
            }
            "some" => ("any", "let NAME = false;", "if (VALUE) { NAME = true; break; }"),
            "every" => ("all", "let NAME = true;", "if (!(VALUE)) { NAME = false; break; }"),
            "reduce" | "reduceRight" => ("total", "", "NAME = VALUE;"),
            _ => return None,
        };
        let (reduces, function) = (method.starts_with("reduce"), arguments.first().copied());
        let callback = match reduces {
            true => self.callback(function, &["soFar", "item", "index", "list"], 2),
            false => self.callback(function, &["item", "index", "list"], 1),
        };
        let (list, mut lines) = self.held(array, &callback);
        let [result, counter] = [name, "i"].map(|name| callback.free_name(self, name));
        let is_backward = method.contains("Last") || method.ends_with("Right");
        let index = if is_backward { format!("{list}.length - 1 - {counter}") } else { counter.clone() };
        let item = format!("{list}[{index}]");
        let first = match arguments.get(1) {
            Some(first) => self.item(first).into(),
            None if is_backward => format!("{list}[{list}.length - 1]"),
            None => format!("{list}[0]"),
        };
        let start = if reduces { format!("let {result} = {first};") } else { start.replace("NAME", &result) };
        let skipped = usize::from(reduces && arguments.len() < 2);
        let declarations = callback.declarations(&[&*result, &item, &index, &list][usize::from(!reduces)..]);
        let fill = |word: &str| match word {
            "NAME" => result.clone(),
            "VALUE" => callback.value.clone(),
            "ITEM" => item.clone(),
            "INDEX" => index.clone(),
            other => other.into(),
        };
        let step: String = words_and_marks(step).map(fill).collect();
        let each =
            format!("for (const {counter} of @range({skipped}, {list}.length)) {{ {declarations}{step} }}");
        if method == "forEach" {
            return Some(self.write(&(lines.replace('\n', " ") + &each), callback.caveat(method)));
        }
        lines += &format!("{start}\n{each}");
        Some(self.explain(&format!("write `{result}` in place of the call"), callback.caveat(method), &lines))
    }

    /// An insertion sort, which keeps equal items in their order, as JavaScript does.
    fn for_sort(&self, array: &ast::Expr, method: &str, function: Option<&ast::Expr>) -> String {
        let callback = self.callback(function, &["a", "b"], 2);
        let (list, start) = match method {
            "sort" => self.held(array, &callback),
            _ => {
                let copy = callback.free_name(self, "sorted");
                (copy.clone(), format!("const {copy} = [].concat({});\n", self.item(array)))
            }
        };
        let [i, j, at, moved] = ["i", "j", "at", "moved"].map(|name| callback.free_name(self, name));
        let (earlier, later) = (format!("{list}[{at} - 1]"), format!("{list}[{at}]"));
        let (test, caveat) = match function {
            Some(_) => (
                format!("{}if (({}) <= 0)", callback.declarations(&[&earlier, &later]), callback.value),
                callback.caveat(method),
            ),
            None => (
                format!("if (\"\" + {earlier} <= \"\" + {later})"),
                "Like `sort` without a function, it compares text, so 10 comes before 9. To sort by value, \
                 drop both `\"\" +`",
            ),
        };
        let lines = format!(
            "{start}for (const {i} of @range(1, {list}.length)) {{\n  \
             for (const {j} of @range(0, {i})) {{\n    \
             const {at} = {i} - {j};\n    \
             {test} {{ break; }}\n    \
             const {moved} = {later}; {later} = {earlier}; {earlier} = {moved};\n  \
             }}\n\
             }}"
        );
        self.explain(&format!("write `{list}` in place of the call"), caveat, &lines)
    }

    /// For `Array.from(source, function)`, where `length` is that of a source like `{ length: n }`.
    pub(super) fn for_array_from(
        &self,
        source: &ast::Expr,
        length: Option<&ast::Expr>,
        function: &ast::Expr,
        caveat: &str,
    ) -> String {
        let callback = self.callback(Some(function), &["item", "index"], 1);
        let [result, counter] = ["made", "i"].map(|name| callback.free_name(self, name));
        let (start, count, item) = match length {
            Some(length) => (String::new(), self.item(length).into(), "[][0]".into()),
            None => {
                let (list, start) = self.held(source, &callback);
                (start, format!("{list}.length"), format!("{list}[{counter}]"))
            }
        };
        // The first parameter is most often a placeholder such as `_`, and then needs no declaration.
        let unused =
            callback.names.first().filter(|name| length.is_some() && !has_word(&callback.value, name));
        let declarations = callback.declarations(&[unused.unwrap_or(&item), &counter]);
        let lines = format!(
            "{start}const {result} = [];\n\
             for (const {counter} of @range(0, {count})) {{ {declarations}{result}.push({}); }}",
            callback.value
        );
        let caveats: Vec<&str> =
            [callback.caveat("from"), caveat].into_iter().filter(|it| !it.is_empty()).collect();
        self.explain(&format!("write `{result}` in place of the call"), &caveats.join(". "), &lines)
    }
}

/// Splits a pattern so that each word in capitals is a piece of its own.
fn words_and_marks(pattern: &str) -> impl Iterator<Item = &str> {
    let runs = pattern.as_bytes().chunk_by(|a, b| a.is_ascii_uppercase() == b.is_ascii_uppercase());
    runs.filter_map(|run| std::str::from_utf8(run).ok())
}
