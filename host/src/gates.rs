//! `--require`: conditions on a command's figures, which decide its exit status.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::io::Write;

use clap::Args;
use serde_json::Value;

use crate::failure::{Failure, Result, Status, tell};
use crate::figures;
use crate::paths::parse_path;
use crate::text::excerpt;

/// Each operator, with the orderings of figure and bound that satisfy it. `<=` must come before `<`, and so on, so that
/// the longer operator is matched first.
const OPERATORS: [(&str, &[Ordering]); 7] = [
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
    ("=", &[Equal]),
];

#[derive(Args)]
pub struct GateFlags {
    /// Exit with status 1 unless a figure of --json meets this, as in 'errors==0' or 'score.low>50%'; may be repeated
    #[arg(long, value_name = "CONDITION", value_parser = Gate::parse)]
    require: Vec<Gate>,
}

#[derive(Clone)]
struct Gate {
    typed: String,
    path: String,
    allowed: &'static [Ordering],
    bound: String,
}

impl GateFlags {
    pub fn is_empty(&self) -> bool {
        self.require.is_empty()
    }

    /// Says which conditions fail. Each must hold for all `subjects`. A subject is a phrase for messages, such as "
    /// with N=2", and its figures.
    pub fn check(&self, subjects: &[(String, Value)], err: &mut dyn Write) -> Result<Status> {
        let mut status = Status::Done;
        for gate in &self.require {
            let typed = excerpt(&gate.typed);
            for (whose, all) in subjects {
                let refuse = |cause| Failure::Refusal(format!("--require {typed}{whose}: {cause}"));
                let never = Value::from(0);
                let figure = match figures::find(all, &gate.path) {
                    Err(_) if gate.path.starts_with("effects.") && all["effects"].is_object() => {
                        tell(
                            err,
                            format_args!(
                                "note: --require {typed}: no such effect came{whose}, so it counts as 0"
                            ),
                        );
                        &never
                    }
                    found => figures::headline(found.map_err(refuse)?),
                };
                if !gate.holds(figure).map_err(refuse)? {
                    let found = if figure.is_null() {
                        "has no value".into()
                    } else {
                        format!("is {}", excerpt(&figure.to_string()))
                    };
                    tell(
                        err,
                        format_args!(
                            "error: --require {typed} fails{whose}: {} {found}",
                            excerpt(&gate.path)
                        ),
                    );
                    status = Status::Failed;
                }
            }
        }
        Ok(status)
    }
}

impl Gate {
    fn parse(text: &str) -> std::result::Result<Gate, &'static str> {
        let expected = "expected a figure, one of == != < <= > >=, and a value, in quotes: 'errors==0'";
        let (path, rest) = text.split_at(text.find(['=', '!', '<', '>']).ok_or(expected)?);
        let found =
            OPERATORS.iter().find_map(|&(sign, allowed)| Some((allowed, rest.strip_prefix(sign)?.trim())));
        let (allowed, bound) = found
            .filter(|(_, bound)| !bound.is_empty() && !bound.starts_with(['=', '<', '>']))
            .ok_or(expected)?;
        Ok(Gate {
            typed: text.into(),
            path: parse_path(path.trim()).map_err(|_| expected)?,
            allowed,
            bound: bound.into(),
        })
    }

    fn holds(&self, figure: &Value) -> std::result::Result<bool, String> {
        let is_equality = self.allowed.contains(&Less) == self.allowed.contains(&Greater);
        let order = match figure {
            Value::Null => None,
            Value::Number(number) => {
                let bound = figures::parse_number(&self.bound)
                    .ok_or("that figure is a number, so compare it with one")?;
                number.as_f64().and_then(|number| number.partial_cmp(&bound))
            }
            Value::String(text) if is_equality => Some(text.as_str().cmp(self.bound.trim_matches('"'))),
            Value::Bool(truth) if is_equality => {
                Some(truth.cmp(&self.bound.parse().map_err(|_| "that figure is true or false")?))
            }
            Value::String(_) | Value::Bool(_) => {
                return Err("that figure is no number, so it takes only == and !=".into());
            }
            Value::Array(_) | Value::Object(_) => {
                return Err(format!("that figure has parts, so name one{}", figures::parts(figure)));
            }
        };
        Ok(order.is_some_and(|order| self.allowed.contains(&order)))
    }
}
