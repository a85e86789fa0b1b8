//! What a compiled game carries for `bench`: its slow places, and in a build for profiling, its counters.

mod profile;
mod slow;

pub(crate) use profile::{Counters, instrument};
pub(crate) use slow::{SlowPlace, slow_places};

/// The item that the game's description refers to. `top_level` is what the top level spent on each line.
pub(crate) fn item(
    uses_physics: bool,
    top_level: &[u32],
    slow_places: &[SlowPlace],
    counters: &Counters,
) -> String {
    let place = |SlowPlace { kind, reason, advice, cost, lines }: &SlowPlace| {
        format!(
            "            SlowPlace {{\n                kind: {kind:?},\n                reason: {reason:?},\n                \
             advice: {advice:?},\n                cost: {cost},\n                lines: &{lines:?},\n            }},\n"
        )
    };
    let counters = counters.iter().map(|(function, line, counted)| {
        format!(
            "            Counter {{ function: {function:?}, line: {line}, counted: Counted::{counted:?} }},\n"
        )
    });
    format!(
        "\n/// For the `bench` command.\n#[allow(unused_imports)]\n\
         static FINDINGS: ::rulec_runtime::private::findings::Findings = {{\n    \
         use ::rulec_runtime::private::findings::{{Counted, Counter, Findings, SlowPlace}};\n    \
         Findings {{\n        uses_physics: {uses_physics},\n        top_level_spent: {},\n        \
         slow_places: &[\n{}        ],\n        \
         counters: &[\n{}        ],\n    }}\n}};\n",
        top_level.iter().sum::<u32>(),
        slow_places.iter().map(place).collect::<String>(),
        counters.collect::<String>(),
    )
}
