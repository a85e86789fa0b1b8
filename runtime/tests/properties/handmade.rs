//! Builds games from Rust functions, with every object in one class.

use rulec_runtime::private::*;
use rulec_runtime::{Game, Match, Player, Settings};

pub const LAYOUTS: [Layout; 3] = [Layout::Record, Layout::Ordered, Layout::Table];
pub const CPUS: [Player; 2] = [Player::Cpu(0); 2];
const CLASS: ClassId = ClassId(0);

const KEYS: &[Str] = {
    use names::*;
    &[
        Z, Y, X, B, A, KIND, OWNER, ID, PLAYER2, PLAYER1, PICK, W, H, DP, TOUCHES, KEYS, CODE, PRESSED,
        RELEASED,
    ]
};

pub fn compiled(layout: Layout, setup: Setup, tick: Tick) -> Compiled {
    let class = CLASS;
    Compiled {
        guests: &[],
        file_name: "handmade.js",
        source: "",
        literals: &["e2"],
        classes: vec![Class { layout, keys: if layout == Layout::Table { &[] } else { KEYS } }].leak(),
        host_classes: HostClasses {
            state: class,
            memo: class,
            cpu: class,
            inputs: class,
            no_input: class,
            person: class,
            touch: class,
            ray: class,
            key: class,
            pick: class,
            entity: class,
            hit: class,
            point: class,
            contact: class,
        },
        image: &[],
        meta: Value::MISSING,
        first_overflow: None,
        start_up: None,
        interpreter: None,
        view_files: &[],
        checked_rules: None,
        rules: Rules {
            guest_bots: &[],
            setup: Entry { line: 1, call: setup },
            tick: Entry { line: 2, call: tick },
            bot: Entry { line: 3, call: |_, _, _| Ok(Value::MISSING) },
            visual_state: None,
            controls: None,
        },
    }
}

/// A match needs its game for ever. The list keeps a leak checker from counting it.
pub fn game(compiled: Compiled) -> &'static Game {
    static GAMES: std::sync::Mutex<Vec<&'static Game>> = std::sync::Mutex::new(Vec::new());
    let game = Box::leak(Box::new(Game::of(findings::Findings::NONE, compiled)));
    GAMES.lock().unwrap().push(game);
    game
}

/// A match in which only `setup` does anything.
pub fn after(layout: Layout, setup: Setup) -> Match {
    let play = Match::new(game(compiled(layout, setup, |_, _, _| Ok(()))), &Settings::new(1, CPUS)).unwrap();
    assert_eq!(play.outcome(), None);
    play
}

pub fn object(fields: &[(Str, Value)], cx: &mut Context) -> Result<Value> {
    Obj::with_fields(CLASS, fields, 1, cx).map(Operand::value)
}

pub fn array<const N: usize>(items: [Value; N], cx: &mut Context) -> Result<Value> {
    Arr::of(items, Capacity(0), 1, cx).map(Operand::value)
}

/// `[[...], [...]]`, in which both items are one array, `depth` times over.
pub fn doubled(depth: usize, cx: &mut Context) -> Result<Value> {
    (0..depth).try_fold(Value::NULL, |inner, _| array([inner, inner], cx))
}

/// `[[[...]]]`.
pub fn nested(depth: usize, cx: &mut Context) -> Result<Value> {
    (0..depth).try_fold(Value::NULL, |inner, _| array([inner], cx))
}

/// A `setup` whose body makes the state.
macro_rules! state {
    (|$cx:ident| $body:expr) => {
        |_, $cx| {
            let state = $body;
            g::set_state(state, 1, $cx)
        }
    };
}
pub(crate) use state;
