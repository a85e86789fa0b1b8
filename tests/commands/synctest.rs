//! `synctest` passes a sound game, and catches one that keeps something outside its match.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use rulec_runtime::Game;
use rulec_runtime::private::*;

use crate::{Scratch, execute};

const TABLE: ClassId = ClassId(0);

/// No game.js can do this, so it is written in Rust.
static LEAKY: Game = Game::of(
    rulec_runtime::private::findings::Findings::NONE,
    Compiled {
        file_name: "leaky.js",
        source: "",
        literals: &[],
        classes: &[Class { layout: Layout::Table, keys: &[] }],
        host_classes: HostClasses {
            state: TABLE,
            memo: TABLE,
            cpu: TABLE,
            inputs: TABLE,
            no_input: TABLE,
            person: TABLE,
            touch: TABLE,
            ray: TABLE,
            key: TABLE,
            pick: TABLE,
            entity: TABLE,
            hit: TABLE,
            point: TABLE,
            contact: TABLE,
        },
        image: &[],
        meta: Value::MISSING,
        first_overflow: None,
        start_up: None,
        interpreter: None,
        view_files: &[],
        guests: &[],
        checked_rules: None,
        rules: Rules {
            setup: Entry { line: 1, call: |_, _| Ok(()) },
            tick: Entry { line: 2, call: leak_at_tick_21 },
            bot: Entry { line: 3, call: |_, _, _| Ok(Value::MISSING) },
            guest_bots: &[],
            visual_state: None,
            controls: None,
        },
    },
);

fn leak_at_tick_21(_: Obj, _: &mut Budget, cx: &mut Context) -> Result<()> {
    static CALLS: AtomicI64 = AtomicI64::new(0);
    let entity = g::spawn(Value::MISSING, 2, cx)?;
    set(entity, names::X, if g::tick(cx) == 21 { CALLS.fetch_add(1, Relaxed) } else { 0 }, 2, cx)
}

#[test]
fn it_names_the_frame_and_the_field() {
    Scratch::new().execute_with(&LEAKY, "synctest --max-frames 21").assert_ends(0, "");
    let ran = Scratch::new().execute_with(&LEAKY, "synctest");
    ran.assert_ends(
        1,
        "at frame 21, played again: entities[21].x is 2, but 0 in a match that was never rewound",
    );
    let command = ran.err.split_once("To repeat it: game ").unwrap().1;
    Scratch::new().execute_with(&LEAKY, command).assert_ends(1, "at frame 21");
}

#[test]
fn it_passes_at_any_distance_and_through_errors() {
    for distance in [1, 8, 50] {
        let ran = execute(&format!("synctest --matches 2 --distance {distance}"));
        assert!(ran.status == 0 && ran.out.contains("2 matches and 262 frames"), "{}{}", ran.out, ran.err);
    }
    let ran = execute("synctest --p2 cpu:Faulty");
    assert!(ran.status == 0 && ran.out.contains("stopped with an error"), "{}{}", ran.out, ran.err);
}
