//! Keeps each source in `passes/` beside the lowered IR and the Rust that it becomes. Each shows the pass that it is named for.

use std::path::Path;

use rulec_transpiler::{Options, compile, lowered_ir};

fn whole_game(code: &str) -> String {
    let absent = ["setup", "bot"].into_iter().filter(|name| !code.contains(&format!("function {name}(")));
    absent.fold(code.to_owned(), |game, name| format!("{game}function {name}() {{}}\n"))
}

fn rust_of(code: &str, options: &Options) -> String {
    compile("game.js", whole_game(code).as_bytes(), &options.clone().verify()).unwrap().rust().to_owned()
}

/// The constants and the functions, without the tables that follow them.
fn functions_in(rust: &str) -> &str {
    let (start, end) =
        (rust.find("    const TOP").unwrap(), rust.find("    #[inline(always)]\n    fn enter_").unwrap());
    rust[start..end].trim_end()
}

fn source_for(pass: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/back_end/passes/{pass}.js"));
    std::fs::read_to_string(path).expect("every pass has a source that shows it")
}

#[test]
fn each_pass_writes_what_it_should_and_can_be_switched_off() {
    // The source that shows `outline` is too long for a snapshot, and has a test of its own.
    for pass in Options::pass_names().filter(|&pass| pass != "outline") {
        let code = source_for(pass);
        let ir = lowered_ir("game.js", whole_game(&code).as_bytes(), &Options::default()).unwrap();
        let rust = rust_of(&code, &Options::default());
        insta::assert_snapshot!(
            pass,
            format!("{code}\n----------\n\n{ir}\n----------\n\n{}", functions_in(&rust)),
            pass
        );
        assert_ne!(rust, rust_of(&code, &Options::default().without_pass(pass).unwrap()), "{pass}");
    }
}

#[test]
fn a_whole_file_is_as_it_should_be() {
    let code = source_for("static-tables");
    let rust = rust_of(&code, &Options::default()).replace(rulec_runtime::private::LAYOUT_DIGEST, "DIGEST");
    insta::assert_snapshot!("whole_file", rust, "static-tables");
}

#[test]
fn the_same_source_gives_the_same_rust() {
    let code = include_str!("../../../examples/territory/game.js");
    assert_eq!(rust_of(code, &Options::default()), rust_of(code, &Options::default()));
}

#[test]
fn a_long_table_in_a_function_is_not_one_expression() {
    let rust = rust_of(include_str!("../../../tests/cases/runs/tables.js"), &Options::default());
    assert!(rust.contains("Arr::of_numbers(") && rust.contains(".push_all("));
}

#[test]
fn only_a_very_long_function_is_put_in_parts() {
    let parts = |lines: usize| {
        let line = |n| format!("if (g.random({}) === 0) g.state.n = (g.state.n * 3 + {n}) % 1000;\n", n + 2);
        let code =
            format!("function tick(g) {{ g.state.n = 0;\n{} }}\n", (0..lines).map(line).collect::<String>());
        // The verifier is left out, since it is slow on so long a function.
        let compiled = compile("game.js", whole_game(&code).as_bytes(), &Options::default()).unwrap();
        compiled.rust().matches("rt::apart(").count()
    };
    assert_eq!(parts(100), 0);
    assert!((15..50).contains(&parts(1000)));
}

#[test]
fn a_state_with_hundreds_of_fields_is_still_a_record() {
    let fields: String = (0..600).map(|n| format!("f{n}: {n}, ")).collect();
    let rust = rust_of(
        &format!("function tick(g) {{ g.state = {{ {fields} }}; g.state.f599 += 1; }}\n"),
        &Options::default(),
    );
    assert!(rust.contains("const f599: Field") && !rust.contains("Layout::Table"));
}

#[test]
fn long_chains_compile_to_rust_of_a_size_in_step() {
    let size = |links: usize| {
        let branches: String =
            (0..links * 12).map(|n| format!("if (n === {n}) {{ g.state = {n}; }} else ")).collect();
        let calls: String =
            (0..links).map(|n| format!("function f{n}(g) {{ f{0}(g); f{0}(g); }}\n", n + 1)).collect();
        let code = format!(
            "{calls}function f{links}(g) {{ g.random(2); }}\n\
             function tick(g) {{ const n = g.tick; {branches}{{ f0(g); }} }}\n"
        );
        functions_in(&rust_of(&code, &Options::default())).len()
    };
    assert!(size(40) < 5 * size(10));
}

#[test]
fn a_lone_number_has_its_type_where_nothing_else_gives_it_one() {
    let code = "function tick(g) { if (g.tick > 1 && min(2147483648)) { g.state.n = 1; } }\n";
    assert!(rust_of(code, &Options::default().without_pass("all").unwrap()).contains("2147483648i64 != 0"));
}
