//! The results of arithmetic, concatenation and the bitwise operators.

use crate::ir::{Arithmetic, Operator};
use crate::typed::{Expression, Operation};
use crate::types::{Interval, JoinId, Kinds, Set, Strings, Texts, Type};

/// Joining a literal to a value that has at most this many string forms gives known strings. So `o["score" + seat]`
/// is known to be one of two fields, and `o` need not be a hash table.
const MAX_JOINED: usize = 4;
const MAX_JOINED_BYTES: usize = 40;

pub(super) fn binary(
    operator: Operator,
    left: &Expression,
    right: &Expression,
    id: JoinId,
    texts: &mut Texts,
) -> Type {
    let (a, b) = (&left.ty, &right.ty);
    match operator {
        Operator::Plus => {
            let unjoined = |ty: &Type| Type { strings: Strings::default(), ..ty.clone() }.converted();
            let numbers = unjoined(a).arithmetic(Arithmetic::Add, unjoined(b));
            let may_join = a.has_strings() || b.has_strings();
            let strings = if may_join {
                joined(left, right, texts).unwrap_or(Strings::Any(Set::of(id)))
            } else {
                Strings::default()
            };
            Type { numbers, strings, ..Type::default() }
        }
        Operator::Arithmetic(Arithmetic::Multiply)
            if left.as_local().is_some() && left.operation == right.operation =>
        {
            let magnitude = a.converted().absolute();
            magnitude.arithmetic(Arithmetic::Multiply, magnitude).into()
        }
        Operator::Arithmetic(operator) => a.converted().arithmetic(operator, b.converted()).into(),
        Operator::Bitwise(operator) => {
            let bits = |ty: &Type| {
                if ty.has(Kinds::MISSING) {
                    ty.converted().join(Interval::point(0.0))
                } else {
                    ty.converted()
                }
            };
            bits(a).bitwise(operator, bits(b)).into()
        }
        Operator::Compare(_) | Operator::Equal | Operator::NotEqual => Kinds::BOOLEAN.into(),
    }
}

fn joined(left: &Expression, right: &Expression, texts: &mut Texts) -> Option<Strings> {
    if left.operation != Operation::Literal && right.operation != Operation::Literal {
        return None;
    }
    let (heads, tails) = (string_forms(&left.ty, texts)?, string_forms(&right.ty, texts)?);
    let all: Vec<_> =
        heads.iter().flat_map(|head| tails.iter().map(move |tail| format!("{head}{tail}"))).collect();
    let is_short = all.iter().all(|text| text.len() <= MAX_JOINED_BYTES);
    is_short.then(|| Strings::known(all.iter().map(|text| texts.intern(text)).collect()))
}

fn string_forms(ty: &Type, texts: &Texts) -> Option<Vec<String>> {
    let Strings::Known(known) = &ty.strings else { return None };
    let printed = Kinds::PRINTED.iter().filter(|(kind, _)| ty.has(*kind)).map(|&(_, name)| name);
    let mut forms: Vec<_> = known.iter().chain(printed).map(|id| texts.text(id).to_owned()).collect();
    if ty.has_numbers() {
        let numbers = Some(ty.numbers).filter(|numbers| numbers.is_safe())?;
        forms.extend(
            (numbers.low as i64..=numbers.high as i64).take(MAX_JOINED + 1).map(|number| number.to_string()),
        );
    }
    (forms.len() <= MAX_JOINED).then_some(forms)
}
