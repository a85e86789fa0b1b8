//! Advice for `Math`, `/` and `**`.
//!
//! A call of `Math` gets one suggestion for itself and the divisions inside it. `covered` collects the places
//! of the faults that the suggestion mends too, so that they are not reported with advice of their own.

use super::{Arguments, Lowerer, binds_tightly, is_plain, is_short, number_in, unspread};
use crate::front::parse::span_of;
use crate::source::Span;
use swc_ecma_ast as ast;
use swc_ecma_ast::BinaryOp;

pub(super) const DROPS_FRACTION: &str = "It drops the fraction: `div(-7, 2)` is -3, where `-7 / 2` is \
                                         -3.5. To lose less, multiply first and divide last";
const ROOT_IS_WHOLE: &str = "It rounds down: `sqrt(8)` is 2, where `Math.sqrt(8)` is 2.83. To compare \
                             distances exactly, compare their squares";
const OTHER_DRAWS: &str = "The numbers come from the match's seed, and only `setup` and `tick` may draw them";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rounding {
    Floor,
    Ceil,
    Round,
    Trunc,
}

impl Rounding {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "floor" => Self::Floor,
            "ceil" => Self::Ceil,
            "round" => Self::Round,
            "trunc" => Self::Trunc,
            _ => return None,
        })
    }

    fn division(self) -> &'static str {
        match self {
            Self::Floor => "@floorDiv",
            Self::Ceil => "@ceilDiv",
            Self::Round => "@roundDiv",
            Self::Trunc => "@div",
        }
    }

    fn root(self) -> &'static str {
        match self {
            Self::Floor | Self::Trunc => "@sqrt",
            Self::Ceil => "@ceilSqrt",
            Self::Round => "@roundSqrt",
        }
    }
}

/// Code, with how tightly its outermost operator binds.
#[derive(Clone)]
struct Term(String, Level);

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Loose,
    Sum,
    Product,
    Whole,
}

impl Term {
    fn at(&self, level: Level) -> String {
        if self.1 < level { format!("({})", self.0) } else { self.0.clone() }
    }

    fn times(self, factor: &Option<Term>) -> Term {
        match factor {
            None => self,
            Some(factor) if self.0 == "1" => factor.clone(),
            Some(factor) if factor.0 == "1" => self,
            Some(factor) => {
                Term(format!("{} * {}", self.at(Level::Product), factor.at(Level::Whole)), Level::Product)
            }
        }
    }
}

fn product(first: Option<Term>, second: Option<Term>) -> Option<Term> {
    first.map(|first| first.times(&second)).or(second)
}

/// An expression with all its divisions gathered into one, which comes last.
struct Fraction {
    above: Term,
    below: Option<Term>,
}

/// What was noticed while an argument was rewritten.
#[derive(Default)]
struct Rewriting {
    covered: Vec<Span>,
    /// Whether the JavaScript goes on computing with a fraction, which it has to round.
    is_inexact: bool,
    /// Whether a divisor may have side effects, so that it must not be moved or repeated.
    has_busy_divisor: bool,
    has_draw: bool,
}

impl Lowerer<'_> {
    pub(super) fn for_math(
        &self,
        name: &str,
        arguments: Option<&Arguments>,
        covered: &mut Vec<Span>,
    ) -> String {
        let written = arguments.and_then(unspread).unwrap_or_default();
        if let Some(rounding) = Rounding::named(name) {
            return self.for_rounding(rounding, written.first().copied(), covered);
        }
        if let ("pow", &[base, exponent]) = (name, &written[..])
            && number_in(exponent) == Some(0.5)
        {
            covered.push(span_of(exponent.unwrap_parens()));
            return self.write(&format!("@sqrt({})", self.item(base)), ROOT_IS_WHOLE);
        }
        let mut rewriting = Rewriting::default();
        let list = match arguments {
            Some(arguments) if written.len() == arguments.len() && written.len() <= 8 => {
                let whole =
                    |argument: &&ast::Expr| self.quotient(argument, Rounding::Trunc, &mut rewriting).0;
                written.iter().map(whole).collect::<Vec<_>>().join(", ")
            }
            Some(arguments) => self.items(arguments),
            None => "...".into(),
        };
        let (code, caveat) = match (name, arguments) {
            ("min" | "max", Some(arguments)) if written.len() < arguments.len() => {
                return self.for_spread_extreme(name, arguments);
            }
            ("abs" | "min" | "max", _) => (format!("@{name}({list})"), ""),
            ("sqrt", _) => (format!("@sqrt({list})"), ROOT_IS_WHOLE),
            ("sign", _) => (format!("@signOf({list})"), ""),
            ("imul" | "clz32", _) => (format!("@{name}({list})"), ""),
            ("pow", _) => (format!("@power({list})"), POWER_DIFFERS),
            ("hypot", _) => (format!("@sqrt({})", self.sum_of_squares(&written)), ROOT_IS_WHOLE),
            _ => return without_counterpart(name),
        };
        let divides = (!rewriting.covered.is_empty()).then_some(
            "`div` drops the fraction before the call: `div(-7, 2)` is -3, where `-7 / 2` is -3.5",
        );
        covered.append(&mut rewriting.covered);
        let caveats: Vec<&str> = divides.into_iter().chain([caveat]).filter(|it| !it.is_empty()).collect();
        self.write(&code, &caveats.join(". "))
    }

    /// For `min` or `max` with a spread argument.
    pub(super) fn for_spread_extreme(&self, name: &str, arguments: &Arguments) -> String {
        self.write(
            &format!("@{name}Of({})", self.spread_list(arguments)),
            "For an empty list it gives no value, where JavaScript gives an infinity",
        )
    }

    fn sum_of_squares(&self, sides: &[&ast::Expr]) -> String {
        let square = |side: &&ast::Expr| match is_plain(side) {
            true => format!("{0} * {0}", self.operand(side)),
            false => format!("@power({}, 2)", self.item(side)),
        };
        match sides.len() {
            1..=8 => sides.iter().map(square).collect::<Vec<_>>().join(" + "),
            _ => "x * x + z * z".into(),
        }
    }

    fn for_rounding(&self, rounding: Rounding, value: Option<&ast::Expr>, covered: &mut Vec<Span>) -> String {
        let mut rewriting = Rewriting::default();
        let code =
            value.map_or("x".into(), |value| self.rounded(value, rounding, &mut rewriting).at(Level::Whole));
        let caveat = if rewriting.covered.is_empty() {
            format!(
                "That is the same only for a whole number. If the value comes from a division, round it \
                 there, with `{}(a, b)` in place of `a / b`",
                rounding.division()
            )
        } else if rewriting.has_draw {
            OTHER_DRAWS.into()
        } else if rewriting.is_inexact {
            "It divides last, and is exact. JavaScript rounds each fraction on the way, which can make its \
             result differ by 1"
                .into()
        } else {
            String::new()
        };
        covered.append(&mut rewriting.covered);
        self.write(&code, &caveat)
    }

    /// The function of `Math` that is called, where `Math` is written, and the arguments.
    fn math_call<'e>(&self, expression: &'e ast::Expr) -> Option<(&'e str, Span, Vec<&'e ast::Expr>)> {
        let call = expression.unwrap_parens().as_call().filter(is_short)?;
        let member = call.callee.as_expr()?.as_member()?;
        let is_math = member.obj.is_ident_ref_to("Math") && self.is_foreign(&member.obj);
        is_math.then_some((&member.prop.as_ident()?.sym, span_of(&member.obj), unspread(&call.args)?))
    }

    /// Code that gives `value`, rounded.
    fn rounded(&self, value: &ast::Expr, rounding: Rounding, rewriting: &mut Rewriting) -> Term {
        if rounding != Rounding::Round
            && let Some(draw) = self.draw(value, rewriting)
        {
            return if rounding == Rounding::Ceil { Term(draw.0 + " + 1", Level::Sum) } else { draw };
        }
        if let Some(choice) = value.unwrap_parens().as_cond().filter(is_short) {
            let [then, otherwise] =
                [&choice.cons, &choice.alt].map(|it| self.rounded(it, rounding, rewriting).0);
            return Term(format!("{} ? {then} : {otherwise}", self.text_of(&choice.test)), Level::Loose);
        }
        let Some((name, place, arguments)) = self.math_call(value) else {
            return self.quotient(value, rounding, rewriting);
        };
        let code = match (name, &arguments[..]) {
            ("min" | "max", _) => {
                let each: Vec<_> =
                    arguments.iter().map(|it| self.rounded(it, rounding, rewriting).0).collect();
                format!("@{name}({})", each.join(", "))
            }
            // The rounded root becomes n + 1 once x reaches (n + 1/2)², that is, once 4x reaches (2n + 1)². That is an
            // integer, so rounding 4x down does not change the result.
            ("sqrt", [square]) if rounding == Rounding::Round => match self.gathered(square, rewriting) {
                Fraction { above, below: Some(below) } => {
                    format!("@div(@sqrt(@div(4 * {}, {})) + 1, 2)", above.at(Level::Whole), below.0)
                }
                whole => format!("@roundSqrt({})", whole.above.0),
            },
            ("sqrt", [square]) => {
                let inner = if rounding == Rounding::Ceil { rounding } else { Rounding::Trunc };
                format!("{}({})", rounding.root(), self.rounded(square, inner, rewriting).0)
            }
            ("hypot", _) => format!("{}({})", rounding.root(), self.sum_of_squares(&arguments)),
            _ => return self.quotient(value, rounding, rewriting),
        };
        rewriting.covered.push(place);
        Term(code, Level::Whole)
    }

    /// Code for `Math.random() * n`, rounded down.
    fn draw(&self, value: &ast::Expr, rewriting: &mut Rewriting) -> Option<Term> {
        let product = value.unwrap_parens().as_bin().filter(|it| it.op == BinaryOp::Mul)?;
        let (place, count) =
            [(&product.left, &product.right), (&product.right, &product.left)].into_iter().find_map(
                |(draw, count)| Some((self.math_call(draw).filter(|it| it.0 == "random")?.1, count)),
            )?;
        rewriting.covered.push(place);
        rewriting.has_draw = true;
        Some(Term(format!("g.random({})", self.item(count)), Level::Whole))
    }

    fn quotient(&self, value: &ast::Expr, rounding: Rounding, rewriting: &mut Rewriting) -> Term {
        match self.gathered(value, rewriting) {
            Fraction { above, below: Some(below) } => {
                Term(format!("{}({}, {})", rounding.division(), above.0, below.0), Level::Whole)
            }
            whole => whole.above,
        }
    }

    /// Gathers the divisions if that is safe, and otherwise takes only the outermost one.
    fn gathered(&self, value: &ast::Expr, rewriting: &mut Rewriting) -> Fraction {
        let mut attempt = Rewriting::default();
        let fraction = is_short(value).then(|| self.fraction(value, &mut attempt));
        if let Some(fraction) = fraction.filter(|_| !(attempt.is_inexact && attempt.has_busy_divisor)) {
            rewriting.covered.append(&mut attempt.covered);
            rewriting.is_inexact |= attempt.is_inexact;
            return fraction;
        }
        match value.unwrap_parens().as_bin().and_then(|it| Some((it, self.slash_of(it)?))) {
            Some((division, slash)) => {
                rewriting.covered.push(slash);
                Fraction { above: self.term(&division.left), below: Some(self.term(&division.right)) }
            }
            None => Fraction { above: self.term(value), below: None },
        }
    }

    fn slash_of(&self, binary: &ast::BinExpr) -> Option<Span> {
        Some(self.operator_after(span_of(&binary.left), "/")).filter(|sign| self.is_slash(sign))
    }

    fn term(&self, value: &ast::Expr) -> Term {
        let level = match value.unwrap_parens() {
            ast::Expr::Bin(binary) if matches!(binary.op, BinaryOp::Mul | BinaryOp::Mod) => Level::Product,
            ast::Expr::Bin(binary) if matches!(binary.op, BinaryOp::Add | BinaryOp::Sub) => Level::Sum,
            ast::Expr::Unary(_) => Level::Product,
            other if binds_tightly(other) => Level::Whole,
            _ => Level::Loose,
        };
        Term(self.item(value).into(), level)
    }

    fn fraction(&self, value: &ast::Expr, rewriting: &mut Rewriting) -> Fraction {
        let found = match value.unwrap_parens() {
            ast::Expr::Bin(binary) => self.binary_fraction(binary, rewriting),
            ast::Expr::Unary(unary) if unary.op == ast::UnaryOp::Minus => {
                let Fraction { above, below } = self.fraction(&unary.arg, rewriting);
                Some(Fraction { above: Term(format!("-{}", above.at(Level::Whole)), Level::Product), below })
            }
            ast::Expr::Lit(ast::Lit::Num(number)) if number.value.fract() != 0.0 => {
                super::literals::as_fraction(number.value).map(|(above, below)| {
                    rewriting.covered.push(span_of(number));
                    Fraction { above: Term(above, Level::Whole), below: Some(Term(below, Level::Whole)) }
                })
            }
            other => match self.math_call(other) {
                Some(("abs", place, arguments)) if arguments.len() == 1 => {
                    let Fraction { above, below } = self.fraction(arguments[0], rewriting);
                    let absolute = |term: Term| Term(format!("@abs({})", term.0), Level::Whole);
                    rewriting.covered.extend(below.is_some().then_some(place));
                    Some(Fraction { above: absolute(above), below: below.map(absolute) })
                }
                _ => None,
            },
        };
        found
            .filter(|it| it.below.is_some())
            .unwrap_or_else(|| Fraction { above: self.term(value), below: None })
    }

    fn binary_fraction(&self, binary: &ast::BinExpr, rewriting: &mut Rewriting) -> Option<Fraction> {
        let level = match binary.op {
            BinaryOp::Add | BinaryOp::Sub => Level::Sum,
            BinaryOp::Mul | BinaryOp::Mod => Level::Product,
            _ => return None,
        };
        let (left, right) = (self.fraction(&binary.left, rewriting), self.fraction(&binary.right, rewriting));
        rewriting.is_inexact |= left.below.is_some() || right.below.is_some();
        if let Some(slash) = self.slash_of(binary) {
            rewriting.covered.push(slash);
            rewriting.has_busy_divisor |= !is_plain(&binary.right);
            let below = product(left.below, Some(right.above));
            return Some(Fraction { above: left.above.times(&right.below), below });
        }
        let above = if binary.op == BinaryOp::Mul {
            left.above.times(&Some(right.above))
        } else {
            let (first, second) = (left.above.times(&right.below), right.above.times(&left.below));
            let tighter = if level == Level::Sum { Level::Product } else { Level::Whole };
            Term(format!("{} {} {}", first.at(level), binary.op, second.at(tighter)), level)
        };
        Some(Fraction { above, below: product(left.below, right.below) })
    }
}

pub(super) const POWER_DIFFERS: &str =
    "It gives 1 for a negative exponent, and may round differently past 9007199254740992";

fn without_counterpart(name: &str) -> String {
    match name {
        "random" => format!(
            "write `g.random(n)`, which gives a whole number from 0 to n - 1 and not a fraction: \
             `Math.random() < 0.3` becomes `g.random(10) < 3`. {OTHER_DRAWS}"
        ),
        "sin" | "cos" => format!(
            "write `g.{name}(angle)`, in other units: half a turn is 180000 and not 3.14, and the result \
             is from -1000 to 1000"
        ),
        "atan2" => "write `g.atan2(z, x)`, in other units: half a turn is 180000 and not 3.14".into(),
        "PI" => "as an angle for `g.sin`, `g.cos` or `g.rotate`, write `180000`. For a length, `div(x * \
                 31416, 10000)` is close to `x * Math.PI`"
            .into(),
        _ => "nothing built in computes this: work the values out beforehand, and keep them in a table of \
              whole numbers. The built-in functions are `div`, `abs`, `min`, `max`, `sqrt` and `normalize`"
            .into(),
    }
}
