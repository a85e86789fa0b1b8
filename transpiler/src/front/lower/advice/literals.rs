//! Advice for fractions, spread and computed keys.

use super::{Arguments, Lowerer, NOT_QUOTED, is_short};
use swc_ecma_ast as ast;

/// The most items that a suggestion lists one by one.
const MOST_LISTED: usize = 12;

/// Writes a positive number as a numerator over a power of ten, if both are exact integers.
pub(super) fn as_fraction(value: f64) -> Option<(String, String)> {
    let written = value.to_string();
    let (whole, decimals) = written.split_once('.')?;
    let above = format!("{whole}{decimals}").trim_start_matches('0').to_string();
    (above.len() <= 15 && decimals.len() <= 15).then(|| (above, format!("1{}", "0".repeat(decimals.len()))))
}

impl Lowerer<'_> {
    pub(in crate::front::lower) fn for_fraction(&self, value: f64) -> String {
        let thousandths = (value * 1000.0).round();
        let scaled = match thousandths / 1000.0 == value {
            true => format!("count in thousandths, and write {thousandths}"),
            false => format!("count in a smaller unit: in thousandths it is only roughly {thousandths}"),
        };
        let opening = format!("{scaled}. Whatever it is added to or compared with needs the same unit");
        let factor = as_fraction(value).map(|(above, below)| {
            let times = if above == "1" { String::new() } else { format!(" * {above}") };
            format!("To multiply `x` by it, write `@div(x{times}, {below})`, which drops the fraction")
        });
        self.explain(&opening, &factor.unwrap_or_default(), "")
    }

    /// Code that builds one array from a list of items, some of which are spread.
    pub(super) fn spread_list(&self, items: &Arguments) -> String {
        match items {
            [only] if only.spread.is_some() => self.item(&only.expr).into(),
            _ => self.spread_copy(items.iter()),
        }
    }

    fn spread_copy<'e>(&self, items: impl ExactSizeIterator<Item = &'e ast::ExprOrSpread>) -> String {
        if items.len() > MOST_LISTED {
            return "[].concat(list, [item], ...)".into();
        }
        let part = |item: &ast::ExprOrSpread| match item.spread {
            Some(_) => self.item(&item.expr).into(),
            None => format!("[{}]", self.item(&item.expr)),
        };
        format!("[].concat({})", items.map(part).collect::<Vec<_>>().join(", "))
    }

    pub(in crate::front::lower) fn for_spread_in_array(&self, array: &ast::ArrayLit) -> String {
        let items: Vec<_> = array.elems.iter().take(MOST_LISTED + 1).flatten().collect();
        self.write(
            &self.spread_copy(items.into_iter()),
            "What is spread must be an array: a string stays one item",
        )
    }

    /// For a call of a built-in function or a method.
    pub(in crate::front::lower) fn for_spread_in_call(&self, call: &ast::CallExpr) -> String {
        match call.callee.as_expr().map(|callee| callee.unwrap_parens()) {
            Some(ast::Expr::Ident(name))
                if matches!(&*name.sym, "min" | "max") && !self.is_function(name) =>
            {
                self.for_spread_extreme(&name.sym, &call.args)
            }
            Some(ast::Expr::Member(member))
                if member.prop.is_ident_with("push") || member.prop.is_ident_with("unshift") =>
            {
                let helper = if member.prop.is_ident_with("push") { "pushAll" } else { "prepend" };
                self.write(
                    &format!("@{helper}({}, {})", self.item(&member.obj), self.spread_list(&call.args)),
                    "",
                )
            }
            _ => "pass each item by its index, as in `list[0], list[1]`. A function of your own can take \
                  the array itself"
                .into(),
        }
    }

    pub(in crate::front::lower) fn for_spread_in_object(&self, object: &ast::ObjectLit) -> String {
        let part = |property: &ast::PropOrSpread| match property {
            ast::PropOrSpread::Spread(spread) => self.item(&spread.expr).into(),
            ast::PropOrSpread::Prop(property) => format!("{{ {} }}", self.text_of(property)),
        };
        let parts = match object.props.len() {
            ..=MOST_LISTED => object.props.iter().map(part).collect::<Vec<_>>().join(", "),
            _ => "other, { key: value }, ...".into(),
        };
        self.write(&format!("@assignAll({{}}, [{parts}])"), "")
    }

    pub(in crate::front::lower) fn for_computed_key(
        &self,
        object: &ast::ObjectLit,
        key: &ast::Expr,
        value: &ast::Expr,
    ) -> String {
        let (key, value) = (self.item(key), if is_short(value) { self.item(value) } else { NOT_QUOTED });
        match object.props.len() {
            1 => self.write(&format!("@withKey({{}}, {key}, {value})"), ""),
            _ => format!(
                "make the object without it, then write `o[{key}] = {value}`. Set the later keys in that \
                 way too, if the order of `keys(o)` matters"
            ),
        }
    }
}
