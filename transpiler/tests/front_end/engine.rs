//! Where the parser and a JavaScript engine disagree. `tests/advice/` holds more cases against V8 itself.

use crate::{assert_one_fault, checked, game};
use rulec_transpiler::{Options, check};

#[test]
fn what_only_an_engine_refuses_is_refused_only_by_portable() {
    for (code, reason) in [
        (r"function f() { let \u0066or = 1; }", "an escape cannot make `for` a name"),
        (r"const A = '\x4_1';", "an escape cannot hold a `_`"),
        (r"const a\u{4_1} = 1;", "an escape cannot hold a `_`"),
        ("const NaN = 0;", "`NaN` is already declared"),
        ("function Infinity() {}", "`Infinity` is already declared"),
        ("function f(package) { 'use strict'; }", "`package` is a reserved word"),
        ("function static() { 'use strict'; }", "`static` is a reserved word"),
        ("function f(eval) { 'use strict'; }", "`eval` cannot be declared"),
        (r"function f() { '\7'; 'use strict'; }", "a digit cannot be escaped"),
    ] {
        checked(game(code)).expect(code);
        let portable = check("game.js", game(code).as_bytes(), &Options::default().portable(true));
        let message = portable.expect_err(code).to_string();
        assert!(message.contains(&format!("a JavaScript engine refuses this: {reason}")), "{message}");
    }
}

#[test]
fn the_same_names_and_escapes_are_portable_where_an_engine_takes_them() {
    let code = r"function f(package, eval) { const NaN = '\7\\x4_1'; }
                 function strict(o) { 'use strict'; return { static: o.package + '\0' }; }";
    check("game.js", game(code).as_bytes(), &Options::default().portable(true)).unwrap();
}

#[test]
fn the_halves_of_a_surrogate_pair_may_be_written_differently() {
    for pair in [r"'\ud83d\u{de00}'", r"'\u{d83d}\ude00'", r"`\u{00d83d}\u{de00}`", "'\\ud83d\\\n\\ude00'"] {
        checked(game(&format!("const IS_SAME = {pair} === '😀' || null.x;"))).expect(pair);
    }
    for half in [r"'\ud83d\u{41}'", r"'\u{de00}\ud83d'", r"'\\ud83d\u{de00}'"] {
        assert_one_fault(game(&format!("const A = {half};")), "half a surrogate pair");
    }
}

#[test]
fn a_long_hexadecimal_number_is_rounded_once() {
    checked(game("const IS_SAME = 0x40000000000002001 === 73786976294838220000 || null.x;")).unwrap();
}
