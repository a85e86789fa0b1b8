//! Advice for methods, constructors and classes: top-level functions that take the object as `self`.

use super::{Arguments, Lowerer, NOT_QUOTED};
use crate::front::lower::inside::{Body, parts_of};
use crate::front::lower::scope::Binding;
use std::collections::{HashMap, HashSet};
use swc_ecma_ast as ast;

const AS_A_CONSTRUCTOR: &str =
    "starts with `const self = {};`, has `self` in place of each `this`, and ends with `return self;`";

/// What an assignment gives to a function or to the objects that it makes.
#[derive(Clone, Copy)]
pub(in crate::front::lower) enum Target<'a> {
    /// `Owner.prototype`
    Prototype(&'a str),
    /// `Owner.prototype.name`
    Shared(&'a str, &'a str),
    /// `Owner.name`
    Static(&'a str, &'a str),
}

impl<'a> Target<'a> {
    pub fn of(assignment: &'a ast::AssignExpr) -> Option<Self> {
        let member =
            assignment.left.as_simple()?.as_member().filter(|_| assignment.op == ast::AssignOp::Assign)?;
        let name = member.prop.as_ident()?.sym.as_str();
        Some(match &*member.obj {
            ast::Expr::Ident(owner) if name == "prototype" => Self::Prototype(&owner.sym),
            ast::Expr::Ident(owner) => Self::Static(&owner.sym, name),
            ast::Expr::Member(inner) if inner.prop.is_ident_with("prototype") => {
                Self::Shared(&inner.obj.as_ident()?.sym, name)
            }
            _ => return None,
        })
    }
}

/// The methods that the top level defines, so that a call gets the same advice as the definition.
#[derive(Default)]
pub(in crate::front::lower) struct OwnMethods<'a> {
    /// For each method's name, the constructors or classes that define it.
    shared: HashMap<&'a str, Vec<&'a str>>,
    statics: HashSet<(&'a str, &'a str)>,
    /// The functions that the author has already converted from methods. `deckDraw(self)` is listed under `Draw`.
    converted: HashMap<&'a str, &'a str>,
}

impl<'a> OwnMethods<'a> {
    pub fn note(&mut self, statement: &'a ast::Stmt) {
        if let Some(ast::FnDecl { ident, function, .. }) = statement.as_decl().and_then(ast::Decl::as_fn_decl)
            && function
                .params
                .first()
                .and_then(|first| first.pat.as_ident())
                .is_some_and(|it| it.id.sym == "self")
            && super::is_short(ident)
        {
            let name = ident.sym.as_str();
            self.converted.extend(name.match_indices(char::is_uppercase).map(|(at, _)| (&name[at..], name)));
        }
        if let Some(declaration) = statement.as_decl().and_then(ast::Decl::as_class) {
            for method in declaration.class.body.iter().filter_map(ast::ClassMember::as_method) {
                let (owner, Some(name)) = (declaration.ident.sym.as_str(), method.key.as_ident()) else {
                    continue;
                };
                match method.is_static {
                    true => _ = self.statics.insert((owner, &name.sym)),
                    false => self.shared.entry(&name.sym).or_default().push(owner),
                }
            }
        }
        let Some(assignment) = statement.as_expr().and_then(|it| it.expr.as_assign()) else { return };
        match (Target::of(assignment), parts_of(&assignment.right)) {
            (Some(Target::Shared(owner, name)), Some(_)) => self.shared.entry(name).or_default().push(owner),
            (Some(Target::Static(owner, name)), Some(_)) => _ = self.statics.insert((owner, name)),
            _ => {}
        }
    }

    pub fn is_shared(&self, name: &str) -> bool {
        self.shared.contains_key(name)
    }
}

/// `deckDraw`, for the method `draw` of `Deck`.
fn function_name(owner: &str, method: &str) -> String {
    let [mut owner, mut method] = [owner, method].map(|name| name.chars().take(super::LONGEST_QUOTE));
    let start: String = owner.next().into_iter().flat_map(char::to_lowercase).collect();
    start
        .chars()
        .chain(owner)
        .chain(method.next().into_iter().flat_map(char::to_uppercase))
        .chain(method)
        .collect()
}

fn after(first: &str, others: &str) -> String {
    if others.is_empty() { first.into() } else { format!("{first}, {others}") }
}

impl Lowerer<'_> {
    pub(super) fn call_with_receiver(
        &self,
        function: &str,
        receiver: &ast::Expr,
        arguments: &Arguments,
    ) -> String {
        let receiver = if receiver.is_this() { "self" } else { self.item(receiver) };
        format!("{function}({})", after(receiver, &self.items(arguments)))
    }

    /// Whether the top level gives the receiver a function of this name, or did so before the author followed the
    /// advice.
    pub(in crate::front::lower) fn is_static(&self, receiver: &ast::Expr, name: &str) -> bool {
        let Some(owner) = receiver.as_ident() else { return false };
        let is_converted = || {
            let function = self.scopes.find(&function_name(&owner.sym, name));
            self.is_function(owner) && function.is_some_and(|it| matches!(it.binding, Binding::Function(_)))
        };
        self.own_methods.statics.contains(&(&owner.sym, name)) || is_converted()
    }

    pub(super) fn for_own_method(
        &self,
        receiver: &ast::Expr,
        name: &str,
        arguments: &Arguments,
    ) -> Option<String> {
        if let Some(owner) = receiver.as_ident().filter(|_| self.is_static(receiver, name)) {
            let function = function_name(&owner.sym, name);
            return Some(format!(
                "write `{function}({})`, once that is a top-level function",
                self.items(arguments)
            ));
        }
        let call = |owner| self.call_with_receiver(&function_name(owner, name), receiver, arguments);
        let Some(owners) = self.own_methods.shared.get(name) else {
            let function = self.own_methods.converted.get(&*function_name("", name))?;
            let call = self.call_with_receiver(function, receiver, arguments);
            return Some(format!("write `{call}`, if that function is the method for this kind of value"));
        };
        Some(match owners[..] {
            [first, second, ..] => format!(
                "write `{}` or `{}` or the like, whichever fits the value, once those are top-level \
                 functions. If it can be of several kinds, give it a field such as `kind`, and choose with \
                 `if`",
                call(first),
                call(second)
            ),
            [owner] => {
                format!("write `{}`, once the method of `{owner}` is a top-level function", call(owner))
            }
            [] => return None,
        })
    }

    /// For a method's definition. `owner` is the constructor, if there is one.
    pub(in crate::front::lower) fn for_definition(
        &self,
        owner: Option<&str>,
        name: &str,
        parameters: &[&ast::Pat],
    ) -> String {
        let function = owner.map_or(name.into(), |owner| function_name(owner, name));
        let parameters = self.items(parameters);
        format!(
            "write `function {function}({}) {{ ... }}` at the top level, with `self` in place of each \
             `this`. Call it as `{function}({})`, in place of `value.{name}({parameters})`",
            after("self", &parameters),
            after("value", &parameters),
        )
    }

    pub(in crate::front::lower) fn for_target(&self, target: Target, value: &ast::Expr) -> String {
        match (target, parts_of(value)) {
            (Target::Shared(owner, name), Some((parameters, _))) => {
                self.for_definition(Some(owner), name, &parameters)
            }
            (Target::Static(owner, name), Some((parameters, _))) => format!(
                "write `function {}({}) {{ ... }}`, and call that in place of `{owner}.{name}`",
                function_name(owner, name),
                self.items(&parameters)
            ),
            (Target::Static(owner, name), None) => format!(
                "write `const {} = {};`, and use that in place of `{owner}.{name}`. Keep it in `g.state` \
                 if it changes",
                function_name(owner, name),
                self.item(value)
            ),
            (Target::Shared(_, "constructor"), _) => "remove it: nothing is inherited".into(),
            (Target::Shared(_, name), None)
                if let Some(function) = value.as_ident().filter(|it| self.is_function(it)) =>
            {
                format!(
                    "remove it, give `{0}` a first parameter `self` in place of `this`, and write \
                     `{0}(value)` for `value.{name}()`",
                    function.sym
                )
            }
            (Target::Shared(owner, name), None) => format!(
                "write `self.{name} = {};` in `{owner}`, where it makes the object. Each object then has a \
                 value of its own, which `keys` lists",
                self.item(value)
            ),
            (Target::Prototype(_), _) if value.is_object() => {
                "make each method a top-level function, with a first parameter `self` in place of `this`, \
                 and write `name(value)` for `value.name()`"
                    .into()
            }
            (Target::Prototype(owner), _) => format!(
                "remove it: nothing is inherited. Start `{owner}` from the other kind's object, as in \
                 `const self = Parent();`, and pass it to that kind's functions"
            ),
        }
    }

    /// For an arrow or a function expression, with the name of the variable that it is given to.
    pub(in crate::front::lower) fn for_function(&self, function: &ast::Expr, name: Option<&str>) -> String {
        let (parameters, body) = parts_of(function).unwrap_or((vec![], Body::Block(&[])));
        let body = match body {
            Body::Value(value) => format!("return {};", self.item(value)),
            Body::Block(_) => NOT_QUOTED.into(),
        };
        let code = format!("function {}({}) {{ {body} }}", name.unwrap_or("name"), self.items(&parameters));
        match name {
            Some(_) if self.scopes.is_outermost() => format!("write `{code}`"),
            Some(_) => format!("write `{code}` at the top level. {}", Self::PASS_VARIABLES),
            None => format!(
                "write `{code}` at the top level, and call it by its name: a function cannot be stored or \
                 passed. {}",
                Self::PASS_VARIABLES
            ),
        }
    }

    pub(in crate::front::lower) const PASS_VARIABLES: &'static str =
        "Pass it the variables that it uses, and have it return those that it assigns";

    pub(in crate::front::lower) fn for_this(&self) -> String {
        match self.inside.name {
            Some(name) if name.starts_with(char::is_uppercase) => {
                format!("change `{name}` so that it {AS_A_CONSTRUCTOR}. Then call it without `new`")
            }
            _ => format!(
                "take the object as a parameter `self`, and write that in place of each `this`. A function \
                 that is called with `new` {AS_A_CONSTRUCTOR} instead"
            ),
        }
    }

    pub(in crate::front::lower) fn for_new(&self, new: &ast::NewExpr) -> String {
        let (name, arguments) =
            (self.text_of(&new.callee), self.items(new.args.as_deref().unwrap_or_default()));
        format!("write `{name}({arguments})`, once `{name}` is a function that {AS_A_CONSTRUCTOR}")
    }

    pub(in crate::front::lower) fn for_class(&self, name: &str, class: &ast::Class) -> String {
        let constructor = class.body.iter().find_map(ast::ClassMember::as_constructor);
        let parameters = constructor.map(|it| self.items(&it.params)).unwrap_or_default();
        let start =
            class.super_class.as_ref().map_or("{}".into(), |parent| format!("{}(...)", self.text_of(parent)));
        let mut help = format!(
            "write `function {name}({parameters}) {{ const self = {start}; ... return self; }}` for the \
             fields and the constructor, with `self` in place of each `this`, and call it without `new`"
        );
        let methods = class.body.iter().filter_map(ast::ClassMember::as_method).filter(|it| !it.is_static);
        if let Some((method, key)) = methods.filter_map(|it| Some((it, it.key.as_ident()?))).next() {
            let parameters = after("self", &self.items(&method.function.params));
            help += &format!(
                ". Make each method a top-level function too, as in `function {}({parameters}) {{ ... }}`",
                function_name(name, &key.sym)
            );
        }
        help
    }
}
