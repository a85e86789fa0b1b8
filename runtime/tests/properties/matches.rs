//! Whole matches of a busy game: layouts, snapshots, effects, memory and limits.

use rulec_runtime::private::names::*;
use rulec_runtime::private::*;
use rulec_runtime::{Error, ErrorKind, Game, Input, KeyState, Match, Outcome, Player, Seat, Settings};

use crate::dice::Dice;
use crate::handmade::*;

const SEATS: [Player; 2] = [Player::Person, Player::Cpu(0)];

fn setup(_: &mut Budget, cx: &mut Context) -> Result<()> {
    g::effect(A.value(), g::round(cx).value(), 1, cx)?;
    if g::round(cx) <= 64 {
        g::deck(A.value(), 52.value(), 1, cx)?;
    }
    set(g::state(cx), A, g::state(cx), 1, cx)
}

/// Makes garbage of every kind, and keeps a little of each.
fn tick(input: Obj, _: &mut Budget, cx: &mut Context) -> Result<()> {
    let (state, pick) = (g::state(cx), get(get(input, PLAYER1, 2, cx)?, PICK, 2, cx)?);
    let name = join([X.value(), g::random(Value::MISSING, 2, cx)?.value()], 2, cx)?;
    let fields = object(&[(X, name.value()), (Y, pick), (Z, g::dealt(B.value(), 2, cx)?)], cx)?;
    set(state, B, g::spawn(fields, 2, cx)?, 2, cx)?;
    let entities = g::entities_of_kind(ENTITY.value(), 2, cx)?;
    if entities.length(cx) > 5 {
        g::destroy(entities.item(g::random(5.value(), 2, cx)?, cx), 2, cx)?;
    }
    set(state, X, g::entities(2, cx)?, 2, cx)?;
    set(state, Y, g::shown(A.value(), 2, cx)?, 2, cx)?;
    g::deal(B.value(), 2.value(), 6.value(), 2, cx)?;
    g::show(A.value(), array([g::random(52.value(), 2, cx)?.value()], cx)?, ALL.value(), 2, cx)?;
    g::effect(X.value(), pick, 2, cx)?;
    if pick.as_array().item(0, cx).is_truthy() {
        g::effect(CODE.value(), Value::MISSING, 2, cx)?;
    }
    if g::round_tick(cx) == 200 { g::end_round(2, cx) } else { Ok(()) }
}

/// Picks how many keys are down, and keeps the input in its memo.
fn controls(input: Obj, _: &mut Budget, cx: &mut Context) -> Result<Value> {
    let earlier = get(g::memo(cx), A, 4, cx)?;
    if earlier.is_object() {
        set(earlier, W, 0, 4, cx)?;
    }
    set(g::memo(cx), A, input, 4, cx)?;
    array([get(input, KEYS, 4, cx)?.as_array().length(cx).value()], cx)
}

fn busy(layout: Layout) -> &'static Game {
    let mut compiled = compiled(layout, setup, tick);
    compiled.rules.controls = Some(Entry { line: 4, call: controls });
    game(compiled)
}

fn start(game: &'static Game, seed: u64) -> Match {
    Match::new(game, &Settings::new(seed, SEATS)).unwrap()
}

fn holding(codes: &[&str]) -> Input {
    let mut input = Input::default();
    input.keys = codes.iter().copied().map(KeyState::held).collect();
    input
}

/// Gives the names of the effects.
fn press(play: &mut Match, codes: &[&str]) -> Vec<String> {
    play.step([&holding(codes), Input::IDLE]).unwrap();
    play.effects().iter().map(|effect| effect.name.clone()).collect()
}

fn step_by_script(play: &mut Match) {
    press(play, &["KeyA", "KeyB"][..Dice::new(play.frame()).below(3)]);
}

#[test]
fn every_layout_plays_the_same_match() {
    let mut matches = LAYOUTS.map(|layout| start(busy(layout), 7));
    for _ in 0..300 {
        matches.iter_mut().for_each(step_by_script);
        let [record, ordered, table] = matches.each_ref().map(Match::checksum);
        assert_eq!([ordered, table], [record; 2]);
    }
    assert_eq!(matches[0].round(), 2);
    assert_eq!(matches[0].difference(&matches[2]), None);
}

#[test]
#[expect(clippy::disallowed_methods, reason = "it restores a snapshot on another thread")]
fn a_match_restored_anywhere_goes_on_as_it_did() {
    for (layout, secret_key) in LAYOUTS.into_iter().zip([None, Some([9; 32]), None]) {
        let mut settings = Settings::new(7, SEATS);
        settings.secret_key = secret_key;
        let mut straight = Match::new(busy(layout), &settings).unwrap();
        let mut history = Vec::new();
        for _ in 0..320 {
            history.push((straight.save(), straight.checksum(), straight.memo(Seat::Player1)));
            step_by_script(&mut straight);
        }
        let mut other = Match::new(straight.game(), &Settings::new(8, CPUS)).unwrap();
        let mut reused = start(busy(layout), 9).save();
        let mut dice = Dice::new(1);
        let elsewhere = move || {
            for _ in 0..40 {
                other.restore(&history[dice.below(300)].0).unwrap();
                other.save_into(&mut reused);
                press(&mut other, &["Astray"; 3]);
                other.restore(&reused).unwrap();
                for (_, checksum, memo) in &history[reused.frame() as usize..][..20] {
                    assert_eq!((other.checksum(), &other.memo(Seat::Player1)), (*checksum, memo));
                    step_by_script(&mut other);
                }
            }
        };
        std::thread::spawn(elsewhere).join().unwrap();
    }
}

#[test]
fn a_snapshot_of_another_game_is_refused() {
    let (mut play, other) = (start(busy(Layout::Record), 1), start(busy(Layout::Table), 2));
    let before = play.checksum();
    assert!(matches!(play.restore(&other.save()), Err(Error::OtherGame { .. })));
    assert_eq!(play.checksum(), before);
}

#[test]
fn memos_are_compared_but_not_in_the_checksum() {
    let game = busy(Layout::Record);
    let (mut first, mut second) = (start(game, 1), start(game, 1));
    press(&mut first, &["KeyA"]);
    press(&mut second, &["KeyB"]);
    assert_eq!(first.checksum(), second.checksum());
    assert_eq!(first.difference(&second).unwrap().path, "memo.player1.a.keys[0].code");
}

#[test]
fn a_secret_key_changes_the_deals_and_not_the_open_stream() {
    let game = busy(Layout::Record);
    let seen_with = |secret_key| {
        let mut settings = Settings::new(1, SEATS);
        settings.secret_key = secret_key;
        let mut play = Match::new(game, &settings).unwrap();
        play.play_until(20);
        let cards = play.piles(None).remove("a").unwrap();
        (cards.iter().map(Option::is_some).collect::<Vec<_>>(), cards)
    };
    let [seeded, keyed, other] = [None, Some([1; 32]), Some([2; 32])].map(seen_with);
    assert!(seeded.0 == keyed.0 && keyed.0 == other.0);
    assert!(seeded.1 != keyed.1 && keyed.1 != other.1);
}

#[test]
fn a_frame_played_again_reports_only_its_new_effects() {
    let mut play = start(busy(Layout::Record), 1);
    assert_eq!(play.effects()[0].data.as_ref().unwrap().as_str(), "1");
    let snapshot = play.save();
    assert_eq!(press(&mut play, &[]), ["x"]);
    for expected in [&["code"][..], &[]] {
        play.restore(&snapshot).unwrap();
        assert_eq!(press(&mut play, &["KeyA"]), expected);
    }
    assert_eq!(press(&mut play, &["KeyA"]), ["x", "code"]);

    play.play_until(400);
    play.restore(&snapshot).unwrap();
    play.play_until(400);
    assert_eq!(play.effects(), []);
    assert_eq!(press(&mut play, &[]), ["x"]);

    let mut newcomer = start(play.game(), 2);
    newcomer.play_until(400);
    newcomer.restore(&snapshot).unwrap();
    assert_eq!(press(&mut newcomer, &[]), ["x"]);
}

#[test]
fn a_restarted_match_equals_a_new_one() {
    let mut used = start(busy(Layout::Record), 1);
    used.play_until(210);
    used.restart(&Settings::new(2, SEATS)).unwrap();
    let mut new = start(used.game(), 2);
    used.play_until(300);
    while new.frame() < 300 {
        press(&mut new, &[]);
    }
    assert_eq!(used.difference(&new), None);
}

#[test]
fn memory_is_flat_over_100_000_frames() {
    let mut settings = Settings::new(1, SEATS);
    settings.effects = false;
    let mut play = Match::new(busy(Layout::Record), &settings).unwrap();
    let mut peak_until = |end| {
        let sizes = (play.frame()..end).map(|frame| {
            assert_eq!(play.play_until(frame + 1), None);
            play.memory()
        });
        sizes.max().unwrap()
    };
    let (early, late) = (peak_until(1000), peak_until(100_000));
    assert!(late <= early + early / 4, "{early} bytes at first, and {late} later");
}

#[test]
fn default_ids_are_the_strings_that_a_game_can_spell() {
    let play = after(Layout::Record, |_, cx| {
        for number in 1..5000 {
            let entity = g::spawn(Value::MISSING, 1, cx)?;
            assert_eq!(g::entity(cx.intern(&format!("e{number}"), 1)?.value(), 1, cx)?, entity.value());
            g::destroy(entity.value(), 1, cx)?;
        }
        Ok(())
    });
    assert_eq!(play.entities().len(), 0);
}

#[test]
fn an_input_past_2_to_the_53_is_refused_and_changes_nothing() {
    let mut play = start(busy(Layout::Record), 1);
    let mut input = Input::default();
    input.h = i64::MIN;
    assert!(matches!(
        play.step([&input, &input]),
        Err(Error::InputOutOfRange { seat: Seat::Player1, field: "h", .. })
    ));
    assert_eq!((play.frame(), play.step([Input::IDLE, &input])), (0, Ok(())));
}

#[test]
fn the_budget_and_the_limits_stop_a_match() {
    let kind_of_error = |tick: Tick| {
        let mut settings = Settings::new(1, CPUS);
        (settings.limits.memory, settings.limits.bulk_items) = (1 << 20, 1 << 20);
        let mut play = Match::new(game(compiled(Layout::Record, |_, _| Ok(()), tick)), &settings).unwrap();
        match play.play_until(2) {
            Some(Outcome::Error(error)) => Some(error.kind),
            _ => None,
        }
    };
    fn spend<const COST: i64>(_: Obj, budget: &mut Budget, _: &mut Context) -> Result<()> {
        budget.spend(COST);
        Ok(())
    }
    assert_eq!(kind_of_error(spend::<2_000_000>), None);
    assert_eq!(kind_of_error(spend::<2_000_001>), Some(ErrorKind::Budget));
    let spawning: Tick = |_, _, cx| (0..).try_for_each(|_| g::spawn(Value::MISSING, 2, cx).map(drop));
    assert_eq!(kind_of_error(spawning), Some(ErrorKind::Memory));
    let searching: Tick = |_, _, cx| {
        (0..).try_for_each(|_| g::entities_of_kind(g::spawn(Value::MISSING, 2, cx)?.value(), 2, cx).map(drop))
    };
    assert_eq!(kind_of_error(searching), Some(ErrorKind::Budget));
    let reporting: Tick = |_, _, cx| (0..).try_for_each(|_| g::effect(A.value(), Value::MISSING, 2, cx));
    assert_eq!(kind_of_error(reporting), Some(ErrorKind::Memory));
}

#[test]
fn a_restart_obeys_a_lower_limit_on_memory() {
    let mut play = start(busy(Layout::Record), 1);
    play.play_until(20);
    let mut settings = Settings::new(1, play.players());
    settings.limits.memory = 16;
    play.restart(&settings).unwrap();
    assert!(matches!(play.outcome(), Some(Outcome::Error(error)) if error.kind.name() == "memory"));
}
