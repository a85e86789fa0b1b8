//! A copy of a game whose entry points log each call, so that an ordinary match pays nothing for being measured.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use rulec_runtime::private::{self as runtime, Budget, Compiled, Context, Entry, Rules, Value};
use rulec_runtime::{EntryPoint, Game};

#[derive(Default)]
pub struct Log {
    pub calls: Vec<Call>,
    pub heap_bytes: usize,
    /// The frame being played. The code that steps the match must keep this up to date.
    pub frame: u64,
    tick_ended: Option<Instant>,
}

pub struct Call {
    /// `None` for the step of physics.
    pub entry: Option<EntryPoint>,
    pub frame: u64,
    pub time: Duration,
    pub spent: u64,
}

thread_local! {
    pub static LOG: RefCell<Log> = RefCell::default();
    static ORIGINAL: Cell<Option<&'static Rules>> = const { Cell::new(None) };
}

/// Returns a copy of the game that logs its calls. The copy is never freed. It can be played only on this thread, and
/// only until the next copy is made.
pub fn wrapped(game: &'static Game) -> &'static Game {
    let own = &game.compiled().rules;
    ORIGINAL.set(Some(own));
    let rules = Rules {
        setup: Entry {
            call: |budget, cx| watch(EntryPoint::Setup, budget, cx, original().setup.call),
            ..own.setup
        },
        tick: Entry {
            call: |inputs, budget, cx| {
                let tick = original().tick.call;
                watch(EntryPoint::Tick, budget, cx, |budget, cx| tick(inputs, budget, cx))
            },
            ..own.tick
        },
        bot: Entry {
            call: |seat, budget, cx| {
                let bot = original().bot.call;
                watch(EntryPoint::Bot, budget, cx, |budget, cx| bot(seat, budget, cx))
            },
            ..own.bot
        },
        guest_bots: own.guest_bots,
        visual_state: Some(Entry {
            call: after_physics,
            line: own.visual_state.map_or(0, |entry| entry.line),
        }),
        controls: own.controls.map(|entry| Entry::<runtime::Controls> {
            call: |input, budget, cx| {
                let controls = original().controls.expect("only a game that has it is given it").call;
                watch(EntryPoint::Controls, budget, cx, |budget, cx| controls(input, budget, cx))
            },
            ..entry
        }),
    };
    let compiled = Compiled { rules, checked_rules: None, ..*game.compiled() };
    Box::leak(Box::new(Game::of(game.findings(), compiled)))
}

fn original() -> &'static Rules {
    ORIGINAL.get().expect("a wrapped game is played on the thread that wrapped it")
}

/// Takes the place of `visualState`, even in a game that has none. Physics runs between the end of `tick` and this
/// call, so that interval is logged as its time.
fn after_physics(budget: &mut Budget, cx: &mut Context) -> runtime::Result<Value> {
    let now = Instant::now();
    LOG.with_borrow_mut(|log| {
        let time = now - log.tick_ended.unwrap_or(now);
        log.calls.push(Call { entry: None, frame: log.frame, time, spent: 0 });
    });
    original()
        .visual_state
        .map_or(Ok(Value::NULL), |entry| watch(EntryPoint::VisualState, budget, cx, entry.call))
}

fn watch<T>(
    entry: EntryPoint,
    budget: &mut Budget,
    cx: &mut Context,
    call: impl FnOnce(&mut Budget, &mut Context) -> runtime::Result<T>,
) -> runtime::Result<T> {
    let began = Instant::now();
    let result = call(budget, cx);
    let time = began.elapsed();
    LOG.with_borrow_mut(|log| {
        log.calls.push(Call {
            entry: Some(entry),
            frame: log.frame,
            time,
            spent: budget.spent().max(0) as u64,
        });
        log.heap_bytes = log.heap_bytes.max(cx.used_bytes());
        if entry == EntryPoint::Tick {
            log.tick_ended = Some(Instant::now());
        }
    });
    result
}
