//! Tests that the tables in the manual agree with the API table.

use super::Callers::{Bot, G, Rules};
use super::Standing::{Assumed, Confirmed, Named};
use super::*;
use std::collections::BTreeSet;

/// The cells of each row of the manual's tables whose first cell is one piece of code.
fn rows(page: &str) -> impl Iterator<Item = Vec<&str>> {
    let rows = page.lines().filter_map(|line| line.strip_prefix("| `")?.strip_suffix(" |"));
    rows.map(|row| row.split(" | ").collect::<Vec<_>>()).filter_map(|mut cells| {
        cells[0] = cells[0].strip_suffix('`').filter(|code| !code.contains('`'))?;
        Some(cells)
    })
}

fn mark(standing: Standing) -> &'static str {
    match standing {
        Confirmed => "confirmed",
        Assumed => "assumed",
        Named => "named",
        Ours => "ours",
    }
}

#[test]
fn the_manual_has_exactly_the_members_of_g_and_m() {
    let mut expected = BTreeSet::new();
    let mut add = |name: String, callers: &'static str, on_g: Option<Standing>, on_m: Option<Standing>| {
        expected.extend(on_g.map(|standing| (format!("g.{name}"), callers, mark(standing))));
        expected.extend(on_m.map(|standing| (format!("m.{name}"), "`controls`", mark(standing))));
    };
    for property in ApiProperty::ALL {
        add(property.name().into(), "any", property.standing_on_g(), property.standing_on_m());
    }
    for method in ApiMethod::ALL.iter().filter(|method| !method.needs_physics()) {
        let callers = match method.callers() {
            Rules => "`setup`, `tick`",
            Bot => "`bot`",
            G | All | Controls => "any",
        };
        let call = format!("{}({})", method.name(), method.parameters().join(", "));
        add(call, callers, method.standing_on_g(), method.standing_on_m());
    }
    let members = rows(include_str!("../../../docs/api.md")).filter(|cells| cells.len() == 4);
    assert_eq!(
        members.map(|cells| (cells[0].to_string(), cells[2], cells[3])).collect::<BTreeSet<_>>(),
        expected
    );
}

#[test]
fn the_page_on_vsbox_lists_everything_by_its_standing() {
    let mut expected: BTreeSet<_> =
        Builtin::ALL.iter().map(|it| (mark(it.row().0), it.name().to_owned())).collect();
    expected.extend(ArrayMethod::ALL.iter().map(|it| (mark(it.standing()), it.name().to_owned())));
    let properties = ApiProperty::ALL.iter().map(|it| (it.name(), it.standing_on_g(), it.standing_on_m()));
    let methods = ApiMethod::ALL.iter().map(|it| (it.name(), it.standing_on_g(), it.standing_on_m()));
    for (name, on_g, on_m) in properties.chain(methods) {
        expected.extend(on_g.map(|standing| (mark(standing), format!("g.{name}"))));
        expected.extend(on_m.map(|standing| (mark(standing), format!("m.{name}"))));
    }
    let page = include_str!("../../../docs/compatibility.md");
    let listed = [Confirmed, Assumed, Named, Ours].map(mark).into_iter().flat_map(|mark| {
        let row = page.lines().find(|line| line.starts_with(&format!("| {mark} |"))).expect(mark);
        row.split('|').nth(3).expect(row).split_whitespace().map(move |name| (mark, name.replace('`', "")))
    });
    assert_eq!(listed.collect::<BTreeSet<_>>(), expected);
}

#[test]
fn the_manual_has_exactly_the_built_ins_and_array_methods() {
    let mut listed = BTreeSet::new();
    let (_, section) =
        include_str!("../../../docs/language.md").split_once("\n## Values").expect("the heading");
    for cells in rows(section) {
        let Some((name, parameters)) = cells[0].split_once('(') else { continue };
        let standing = match Builtin::named(name) {
            Some(builtin) => builtin.standing(parameters.split(',').count()),
            None => ArrayMethod::named(name).expect(name).standing(),
        };
        assert_eq!(cells.last(), Some(&mark(standing)), "{}", cells[0]);
        listed.insert(name);
    }
    let methods = ArrayMethod::ALL.iter().map(|method| method.name());
    assert_eq!(listed, Builtin::ALL.iter().map(|builtin| builtin.name()).chain(methods).collect());
}
