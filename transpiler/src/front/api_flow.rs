//! Follows `g` and `m` through variables and arguments, and checks each place that they can reach.
//!
//! The order of statements plays no part: a variable that is ever given `g` may hold it anywhere.

use super::reliance::{Ground, Reliance};
use crate::api::{ApiMethod, ApiProperty, Standing};
use crate::diagnostics::{Fault, closest};
use crate::ir::{Expression, ExpressionKind, FunctionId, LocalId};
use crate::source::{Source, Span};
use std::collections::{HashMap, HashSet};

pub(super) type Variable = (FunctionId, LocalId);

/// What is done with a value.
pub(super) enum Usage {
    /// A use that is not allowed for `g`. The text completes the message after the words "cannot be".
    Escape(&'static str),
    Read(String),
    Write(String),
    ComputedMember,
    Call {
        name: String,
        arguments: usize,
        first_is_string: bool,
        /// The help for a method that only `g` or `m` could have.
        unknown: Option<String>,
    },
}

struct Use {
    variables: Vec<Variable>,
    usage: Usage,
    value: Span,
    /// Where a fault is shown.
    place: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Api {
    G,
    M,
}

#[derive(Default)]
pub(super) struct ApiFlow {
    copies: HashMap<Variable, Vec<Variable>>,
    uses: Vec<Use>,
}

/// Adds the variables whose value `expression` can give unchanged.
pub(super) fn sources(function: FunctionId, expression: &Expression, found: &mut Vec<Variable>) {
    match &expression.kind {
        ExpressionKind::Local(local) => found.push((function, *local)),
        // `g` is truthy, so `&&` never gives it from the left.
        ExpressionKind::Assign(_, value) | ExpressionKind::And(_, value) => sources(function, value, found),
        ExpressionKind::Or(first, second)
        | ExpressionKind::Conditional { then: first, otherwise: second, .. } => {
            sources(function, first, found);
            sources(function, second, found);
        }
        _ => {}
    }
}

impl ApiFlow {
    pub fn copy(&mut self, function: FunctionId, value: &Expression, to: Variable) {
        let mut variables = vec![];
        sources(function, value, &mut variables);
        for from in variables {
            self.copies.entry(from).or_default().push(to);
        }
    }

    pub fn record(&mut self, function: FunctionId, value: (&Expression, Span), usage: Usage, place: Span) {
        let mut variables = vec![];
        sources(function, value.0, &mut variables);
        // Every method call is recorded, because the advice for an unknown method depends on whether its receiver is
        // `g`, which is not known yet.
        if !variables.is_empty() || matches!(usage, Usage::Call { .. }) {
            self.uses.push(Use { variables, usage, value: value.1, place });
        }
    }

    /// `entries` has the first parameter of each entry point, and whether that is `m`.
    pub fn check(
        self,
        source: &Source,
        entries: &[(Variable, bool)],
        faults: &mut Vec<Fault>,
        reliances: &mut Vec<Reliance>,
    ) {
        let holders = [Api::G, Api::M].map(|api| {
            let roots = entries.iter().filter(|&&(_, takes_m)| takes_m == (api == Api::M));
            (api, self.reached_from(roots.map(|&(parameter, _)| parameter).collect()))
        });
        for usage in &self.uses {
            let is_held = |holders: &HashSet<Variable>| usage.variables.iter().any(|it| holders.contains(it));
            let apis: Vec<Api> = holders.iter().filter(|(_, it)| is_held(it)).map(|&(api, _)| api).collect();
            match usage.check(source, &apis) {
                Ok(reliance) => reliances.extend(reliance),
                Err(fault) => faults.push(fault),
            }
        }
    }

    /// The variables in `pending`, and all the variables that may come to hold the value of one of them.
    pub fn reached_from(&self, mut pending: Vec<Variable>) -> HashSet<Variable> {
        let mut reached = HashSet::new();
        while let Some(variable) = pending.pop() {
            if reached.insert(variable) {
                pending.extend(self.copies.get(&variable).into_iter().flatten());
            }
        }
        reached
    }
}

impl Api {
    fn name(self) -> &'static str {
        match self {
            Self::G => "g",
            Self::M => "m",
        }
    }

    fn property(self, name: &str) -> Option<Standing> {
        let property = ApiProperty::named(name)?;
        if self == Self::G { property.standing_on_g() } else { property.standing_on_m() }
    }

    fn method(self, name: &str) -> Option<Standing> {
        let method = ApiMethod::named(name)?;
        if self == Self::G { method.standing_on_g() } else { method.standing_on_m() }
    }

    fn has(self, name: &str) -> bool {
        self.property(name).or(self.method(name)).is_some()
    }

    fn members(self) -> impl Iterator<Item = &'static str> {
        let properties = ApiProperty::ALL.iter().map(|property| property.name());
        properties.chain(ApiMethod::ALL.iter().map(|method| method.name())).filter(move |name| self.has(name))
    }
}

impl Use {
    fn check(&self, source: &Source, apis: &[Api]) -> Result<Option<Reliance>, Fault> {
        let fault = |title: String, help: String| Err(Fault::new(self.place.clone(), title, help));
        let Some(&first) = apis.first() else {
            return match &self.usage {
                Usage::Call { name, unknown: Some(help), .. } => {
                    fault(format!("there is no method `{name}`"), help.clone())
                }
                _ => Ok(None),
            };
        };
        // A helper that serves both `g` and `m` may use the members of either.
        let owner_of = |name: &str| apis.iter().copied().find(|api| api.has(name));
        let subject = match source.quote(self.value.clone(), "...") {
            written if written == first.name() => format!("`{written}`"),
            written => format!("`{written}` can be `{}`, which", first.name()),
        };
        let g = first.name();
        match &self.usage {
            Usage::Escape(what) => fault(
                format!("{subject} cannot be {what}"),
                format!(
                    "keep `{g}` in variables and pass it to your own functions; did you mean `{g}.state`?"
                ),
            ),
            Usage::ComputedMember => fault(
                format!("{subject} cannot be indexed with `[...]`"),
                format!("name the member, as in `{g}.state`"),
            ),
            Usage::Write(name) if name == "state" && !apis.contains(&Api::M) => Ok(None),
            Usage::Write(name) if apis.contains(&Api::M) => {
                fault(format!("`m.{name}` cannot be assigned"), format!("keep it in `m.memo.{name}`"))
            }
            Usage::Write(name) => {
                fault(format!("`g.{name}` cannot be assigned"), format!("keep it in `g.state.{name}`"))
            }
            Usage::Read(name) | Usage::Call { name, .. } => match owner_of(name) {
                Some(api) => self.check_member(api, name),
                None => {
                    fault(format!("{subject} has no member `{name}`"), self.advice_for_unknown(first, name))
                }
            },
        }
    }

    fn check_member(&self, api: Api, name: &str) -> Result<Option<Reliance>, Fault> {
        let member = format!("{}.{name}", api.name());
        let fault = |title: String, help: String| Err(Fault::new(self.place.clone(), title, help));
        let rely = |ground, what, help: &str| {
            Ok(Some(Reliance { span: self.place.clone(), ground, what, help: help.into() }))
        };
        let standing = match (&self.usage, api.method(name), api.property(name)) {
            (Usage::Call { first_is_string: true, .. }, Some(_), _) if name == ApiMethod::Destroy.name() => {
                return rely(Ground::OurApi, "`g.destroy` with an id".into(), "pass the entity itself");
            }
            (Usage::Call { arguments: 8.., .. }, Some(_), _) if name == ApiMethod::RayHit.name() => {
                let help = "start the ray outside the body to skip";
                return rely(Ground::OurApi, "`g.rayHit` with `except`".into(), help);
            }
            (Usage::Call { .. }, Some(standing), _) | (Usage::Read(_), _, Some(standing)) => standing,
            (Usage::Call { .. }, None, _) => {
                return fault(
                    format!("`{member}` is not a function"),
                    format!("write `{member}`, without `(...)`"),
                );
            }
            _ => {
                let parameters = ApiMethod::named(name).map(ApiMethod::parameters).unwrap_or_default();
                let help = format!("call it: `{member}({})`", parameters.join(", "));
                return fault(format!("`{member}` is a function, and cannot be used as a value"), help);
            }
        };
        match standing {
            Standing::Confirmed | Standing::Assumed => Ok(None),
            Standing::Named => rely(Ground::OurSignature, format!("`{member}`"), ""),
            Standing::Ours => rely(Ground::OurApi, format!("`{member}`"), portable_form(api, name)),
        }
    }

    fn advice_for_unknown(&self, api: Api, name: &str) -> String {
        let g = api.name();
        if crate::api::Builtin::named(name).is_some() {
            return format!("`{name}` is a built-in function: write `{name}(...)`, without `{g}.`");
        }
        match (api, closest(name, api.members())) {
            (Api::G, _) if Api::M.has(name) => format!("only `controls` has it, as `m.{name}`"),
            (Api::M, _) if Api::G.has(name) => format!("`controls` has no `g`: use `g.{name}` in `tick`"),
            (_, Some(meant)) => format!("did you mean `{g}.{meant}`?"),
            _ if matches!(self.usage, Usage::Read(_)) => {
                format!("the game's own values are in `{g}.state.{name}`")
            }
            _ => {
                let is_plain_method =
                    |name: &&str| ApiMethod::named(name).is_some_and(|it| !it.needs_physics());
                let methods: Vec<&str> = api.members().filter(is_plain_method).collect();
                format!("its functions include {}", methods.join(", "))
            }
        }
    }
}

fn portable_form(api: Api, name: &str) -> &'static str {
    match (api, name) {
        (Api::M, _) => "use only `m.view` and `m.memo`",
        (_, "tick" | "roundTick") => "count the ticks in `g.state`",
        (_, "entity") => "keep the entity in `g.state`, or search `g.entities`",
        (_, "sin" | "cos") => "use `g.rotate`, or a table",
        (_, "atan2") => "keep the direction as `{ x, z }`",
        _ => "do without it, or check that vsbox's physics has it",
    }
}
