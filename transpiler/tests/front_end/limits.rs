//! Large and deep games: accepted within the limits, and refused past them without exhausting the stack.

use crate::{assert_one_fault, checked, game, refusal};

fn repeated(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

/// A function with this body, which the top level runs.
fn running(body: &str) -> String {
    game(&format!("function run(a) {{\n{body}\n}}\nconst RESULT = run(-1);"))
}

fn chain_of_calls(length: usize) -> String {
    let functions = repeated(length, |index| format!("function f{index}() {{ return f{}(); }}\n", index + 1));
    game(&format!("{functions}function f{length}() {{}}\nconst RESULT = f0();"))
}

#[test]
fn long_chains_are_accepted() {
    for branch in ["{ return 1; }", "return a + 1;", "a = 1\n"] {
        checked(running(
            &(repeated(1_900, |index| format!("if (a === {index}) {branch} else ")) + "return 0;"),
        ))
        .unwrap();
    }
    checked(running(&format!("return a{};", " + a".repeat(1_900)))).unwrap();
    checked(running(&format!("return {}a{};", "[(".repeat(249), ")]".repeat(249)))).unwrap();
    checked(chain_of_calls(2_400)).unwrap();
}

#[test]
fn long_lists_are_accepted() {
    checked(game(&format!("const TABLE = [{}];", repeated(100_000, |index| format!("-{index},"))))).unwrap();
    checked(game(&format!(
        "const TABLE = {{ else: 0, {} }};",
        repeated(20_000, |index| format!("k{index}: [1],"))
    )))
    .unwrap();
    for statement in ["a = a + 1\n", "a++\n", "++a\n", "if (a) { a = 1 } else { a = 2 } ", "abs(a);"] {
        checked(running(&statement.repeat(16_000))).unwrap();
    }
}

#[test]
fn calls_that_double_are_not_followed_one_by_one() {
    let functions =
        repeated(40, |index| format!("function f{index}(g) {{ f{0}(g); f{0}(g); }}\n", index + 1));
    checked(game(&format!("{functions}function f40(g) {{}}\nfunction tick(g) {{ f0(g); }}"))).unwrap();
}

#[test]
fn constants_may_nest_and_share_without_limit() {
    checked(running("for (const i of range(0, 100000)) { a = [a, a]; } return a;")).unwrap();
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    assert_one_fault(vec![b' '; (8 << 20) + 1], "larger than the limit of 8 MiB");
    assert_one_fault(";".repeat(2_000_001), "more than the limit of 2000000 tokens");
}

#[test]
fn deep_brackets_are_refused() {
    for opener in ["(", "[", "{", "`${", "abs(", "（"] {
        assert!(refusal(running(&opener.repeat(20_000))).contains("deeper than the limit of 500"));
    }
    // The quote in the pattern must not hide the brackets.
    assert!(
        refusal(running(&format!("/'/ + {}'", "(".repeat(20_000)))).contains("deeper than the limit of 500")
    );
}

/// Each way to nest without brackets, and how many tokens one level takes.
const LEVELS: &[(&str, usize)] = &[
    ("!", 1),
    ("new\n", 1),
    ("typeof\n", 1),
    ("a=", 2),
    ("a+", 2),
    ("a**", 3),
    ("a.", 2),
    ("a=>", 3),
    ("a?a:", 4),
    ("if(a)\n", 3),
    ("while(a)\n", 3),
    ("a=class extends ", 4),
];

#[test]
fn nesting_without_brackets_is_refused_before_parsing() {
    let chains =
        ["if(a)a,a;else ", "if(a){}else ", "if(a)do;while(a);else ", "if(a)try{}catch{}else ", "a[0]+{}+"];
    for level in LEVELS.iter().map(|&(level, _)| level).chain(chains) {
        assert_one_fault(running(&(level.repeat(40_000) + "a")), "longer than the limit of 30000 tokens");
    }
    let sum = "+a".repeat(10_000);
    assert_one_fault(running(&format!("((a{sum}){sum}){sum}")), "longer than the limit of 30000 tokens");
}

#[test]
fn the_deepest_nesting_that_is_parsed_fits_the_stack() {
    for (level, tokens) in LEVELS {
        let message = refusal(running(&(level.repeat(29_900 / tokens) + "a")));
        assert!(!message.contains("30000 tokens"), "{level}: {message}");
    }
}

#[test]
fn deep_trees_and_deep_calls_are_refused() {
    assert_one_fault(running(&format!("return a{};", " + a".repeat(2_001))), "limit of 2000 levels");
    assert_one_fault(running(&format!("return `{}`;", "${a}".repeat(1_001))), "limit of 2000 levels");
    assert_one_fault(chain_of_calls(20_000), "limit of 5000 levels");
}

#[test]
fn a_flood_of_faults_is_counted() {
    let message = refusal(running(&"a = 0.5;\n".repeat(2_000)));
    assert!(message.ends_with("2000 faults; the first 500 are shown"));
    assert_eq!(message.matches("game.js:").count(), 500);
}

#[test]
fn the_top_level_has_exactly_the_budget() {
    // The declaration, the call, the loop and its `range` cost 1 each.
    let looping = |count: usize| running(&format!("for (const i of range(0, {count})) {{}}"));
    checked(looping(1_999_996)).unwrap();
    assert_one_fault(looping(1_999_997), "budget error");
}
