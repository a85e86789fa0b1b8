//! Entities follow a model that is a plain vector, and many of them cost no more each than a few.

use std::cell::RefCell;

use rulec_runtime::private::names::*;
use rulec_runtime::private::*;
use rulec_runtime::{Match, Settings};

use crate::dice::Dice;
use crate::handmade::*;

const MANY: i64 = 20_000;
const KEPT_LISTS: usize = 4;

/// An entity is known by a serial number, which it holds as `x`.
#[derive(Clone, Default)]
struct Model {
    live: Vec<(i64, String)>,
    spawned: i64,
    /// With fewer than this, every frame spawns.
    usual_count: usize,
    /// What the earlier arrays in `state.a` held when they were read.
    kept: [Vec<i64>; KEPT_LISTS],
}

thread_local!(static MODEL: RefCell<Model> = RefCell::default());

fn serial(entity: Value, cx: &mut Context) -> Result<Option<i64>> {
    entity.is_object().then(|| Ok(get(entity, X, 2, cx)?.as_number())).transpose()
}

fn serials(list: Arr, cx: &mut Context) -> Result<Vec<i64>> {
    (0..list.length(cx)).map(|index| Ok(get(list.item(index, cx), X, 2, cx)?.as_number())).collect()
}

fn start_round(_: &mut Budget, cx: &mut Context) -> Result<()> {
    MODEL.with_borrow_mut(|model| model.live.clear());
    if g::round(cx) == 1 {
        let empty = array([], cx)?;
        set(g::state(cx), A, array([empty; KEPT_LISTS], cx)?, 1, cx)?;
    }
    Ok(())
}

/// Each frame has its own mix of operations, so that there are long runs of each pattern.
fn change_at_random(model: &mut Model, cx: &mut Context) -> Result<()> {
    let mut dice = Dice::new(g::random(Value::MISSING, 2, cx)? as u64);
    let kept = get(g::state(cx), A, 2, cx)?.as_array();
    let mix = [
        if model.live.len() < model.usual_count { 0 } else { 1 },
        dice.below(7),
        dice.below(7),
        dice.below(7),
    ];
    for _ in 0..dice.below(300) {
        let name = format!("n{}", dice.below(300));
        let id = cx.intern(&name, 2)?.value();
        let first = model.live.iter().position(|(_, other)| *other == name);
        match dice.pick(&mix) {
            0 => {
                model.spawned += 1;
                model.live.push((model.spawned, name));
                g::spawn(object(&[(ID, id), (X, model.spawned.value())], cx)?, 2, cx)?;
            }
            end @ 1..4 if !model.live.is_empty() => {
                let place = [0, model.live.len() - 1, dice.below(model.live.len())][end - 1];
                let list = match dice.below(4) {
                    0 => g::entities_of_kind(ENTITY.value(), 2, cx)?,
                    _ => g::entities(2, cx)?,
                };
                let entity = list.item(place as i64, cx);
                assert_eq!(serial(entity, cx)?, Some(model.live.remove(place).0));
                g::destroy(entity, 2, cx)?;
                g::destroy(entity, 2, cx)?;
            }
            4 => {
                first.map(|place| model.live.remove(place));
                g::destroy(id, 2, cx)?;
            }
            // Enough searches in a row to bring on the index.
            5 => {
                for _ in 0..dice.pick(&[1, 20]) {
                    assert_eq!(serial(g::entity(id, 2, cx)?, cx)?, first.map(|place| model.live[place].0));
                }
            }
            _ => {
                let index = dice.below(KEPT_LISTS);
                model.kept[index] = model.live.iter().map(|&(serial, _)| serial).collect();
                kept.put(index as i64, g::entities(2, cx)?, cx);
            }
        }
    }
    for (index, expected) in (0..).zip(&model.kept) {
        assert_eq!(&serials(kept.item(index, cx).as_array(), cx)?, expected);
    }
    if g::round_tick(cx) == 100 { g::end_round(2, cx) } else { Ok(()) }
}

#[test]
fn entities_follow_the_model_through_rounds_collections_and_snapshots() {
    for (seed, layout) in (0..6).zip(LAYOUTS.into_iter().cycle()) {
        let first = Model { usual_count: [100, 400, 1500][seed as usize / 2], ..Model::default() };
        MODEL.set(first.clone());
        let tick: Tick = |_, _, cx| MODEL.with_borrow_mut(|model| change_at_random(model, cx));
        let mut play =
            Match::new(game(compiled(layout, start_round, tick)), &Settings::new(seed, CPUS)).unwrap();
        let (mut dice, mut saved) = (Dice::new(seed), (play.save(), first, play.checksum()));
        while play.frame() < 200 {
            assert_eq!(play.play_until(play.frame() + 1), None);
            let serial =
                |entity: rulec_runtime::Json| entity.parse::<serde_json::Value>().unwrap()["x"].as_i64();
            let model = MODEL.with_borrow(Model::clone);
            assert!(play.entities().map(serial).eq(model.live.iter().map(|&(serial, _)| Some(serial))));
            match dice.below(12) {
                0..3 => saved = (play.save(), model, play.checksum()),
                3 => {
                    play.restore(&saved.0).unwrap();
                    MODEL.set(saved.1.clone());
                    assert_eq!(play.checksum(), saved.2);
                }
                _ => {}
            }
        }
    }
}

fn spawn_many(_: &mut Budget, cx: &mut Context) -> Result<()> {
    while g::entities(1, cx)?.length(cx) < MANY {
        g::spawn(Value::MISSING, 1, cx)?;
    }
    Ok(())
}

/// Copying or searching all the entities for each of them would pass both limits many times over.
fn play_within_limits(setup: Setup, tick: Tick) -> Match {
    let mut settings = Settings::new(1, CPUS);
    (settings.limits.memory, settings.limits.bulk_items) = (32 << 20, 20 * MANY as u64);
    let mut play = Match::new(game(compiled(Layout::Record, setup, tick)), &settings).unwrap();
    assert_eq!(play.play_until(2), None);
    play
}

#[test]
fn reading_the_list_between_changes_at_its_ends_copies_little() {
    fn destroy_all<const OLDEST: bool>(_: Obj, _: &mut Budget, cx: &mut Context) -> Result<()> {
        while let count @ 1.. = g::entities(2, cx)?.length(cx) {
            let entity = g::entities(2, cx)?.item(if OLDEST { 0 } else { count - 1 }, cx);
            g::destroy(if count % 2 == 0 { entity } else { get(entity, ID, 2, cx)? }, 2, cx)?;
        }
        Ok(())
    }
    assert_eq!(play_within_limits(spawn_many, destroy_all::<true>).entities().len(), 0);
    assert_eq!(play_within_limits(spawn_many, destroy_all::<false>).entities().len(), 0);
    let replace_all: Tick = |_, _, cx| {
        (0..2 * MANY).try_for_each(|_| {
            g::destroy(g::entities(2, cx)?.item(0, cx), 2, cx)?;
            g::spawn(Value::MISSING, 2, cx).map(drop)
        })
    };
    assert_eq!(play_within_limits(spawn_many, replace_all).entities().len(), MANY as usize);
}

#[test]
fn lists_that_are_kept_still_share_their_items_after_a_collection() {
    let keep_every_list: Setup = |_, cx| {
        let lists = Arr::of([], Capacity(0), 1, cx)?;
        for _ in 0..MANY / 4 {
            g::spawn(Value::MISSING, 1, cx)?;
            lists.push(g::entities(1, cx)?, 1, cx)?;
        }
        g::set_state(lists.value(), 1, cx)
    };
    assert!(play_within_limits(keep_every_list, |_, _, _| Ok(())).memory() < 8 << 20);
}

#[test]
fn a_long_list_is_read_only() {
    after(Layout::Record, |budget, cx| {
        spawn_many(budget, cx)?;
        assert!(g::entities(1, cx)?.writable(1, cx).is_err());
        Ok(())
    });
}
