//! Bodies at the ends of every range, their snapshots, and what a checksum sees of them.

use rulec_runtime::private::names::*;
use rulec_runtime::private::*;
use rulec_runtime::{ErrorKind, Game, Match, Outcome, Settings};

use crate::handmade::{CPUS, LAYOUTS, compiled, game, object};

const NONE: Value = Value::MISSING;
const IDLE: Tick = |_, _, _| Ok(());

fn game_with_bodies(layout: Layout, setup: Setup, tick: Tick) -> &'static Game {
    static KEYS: [Str; TEXTS.len()] = {
        let mut keys = [EMPTY; _];
        let mut index = 0;
        while index < keys.len() {
            keys[index] = Str(FIRST_ID + index as u32);
            index += 1;
        }
        keys
    };
    let keys = if layout == Layout::Table { &[] } else { &KEYS[(PLAYER1.0 - FIRST_ID) as usize..] };
    game(Compiled { classes: vec![Class { layout, keys }].leak(), ..compiled(layout, setup, tick) })
}

fn start(setup: Setup, tick: Tick) -> Match {
    Match::new(game_with_bodies(Layout::Record, setup, tick), &Settings::new(1, CPUS)).unwrap()
}

fn spec(numbers: &[(Str, i64)], cx: &mut Context) -> Result<Value> {
    object(&numbers.iter().map(|&(key, number)| (key, number.value())).collect::<Vec<_>>(), cx)
}

fn ball(numbers: &[(Str, i64)], cx: &mut Context) -> Result<Value> {
    Ok(g::dynamic_body(spec(numbers, cx)?, 1, cx)?.value())
}

/// Makes random calls with valid arguments.
struct Caller<'cx> {
    cx: &'cx mut Context,
    /// Out of 8, how many numbers come from anywhere in their range rather than from the usual part.
    wildness: i64,
}

impl Caller<'_> {
    fn below(&mut self, bound: i64) -> i64 {
        g::random(bound.value(), 1, self.cx).unwrap()
    }

    fn number(&mut self, usual: i64, low: i64, high: i64) -> Value {
        let magnitude = match self.below(8) < self.wildness {
            false => self.below(usual + 1),
            true if self.below(2) == 0 => [0, 1, high, high][self.below(4) as usize],
            true => high >> self.below(i64::from(high.ilog2())),
        };
        (if low < 0 && self.below(2) == 0 { -magnitude } else { magnitude }).clamp(low, high).value()
    }

    fn vector(&mut self, usual: i64, limit: i64) -> [Value; 3] {
        [(); 3].map(|()| self.number(usual, -limit, limit))
    }

    fn add_body(&mut self) -> Result<()> {
        let mut fields = vec![(SHAPE, [BALL, BOX, CYLINDER, CAPSULE][self.below(4) as usize].value())];
        fields.extend([SENSOR, CCD].map(|key| (key, (self.below(6) == 0).value())));
        let ranges: [(&[Str], _, _, _); _] = [
            (&[RADIUS, WIDTH, HEIGHT, DEPTH], 1500, 1, 1_000_000),
            (&[X, Y, Z], 2000, -4_000_000, 4_000_000),
            (&[VX, VY, VZ], 3000, -400_000, 400_000),
            (&[FACING], 360_000, -1 << 53, 1 << 53),
            (&[MASS], 5000, 1, 1_000_000_000),
            (&[FRICTION], 1000, 0, 10_000),
            (&[RESTITUTION], 1000, 0, 2000),
            (&[DAMPING, ANGULAR_DAMPING], 1000, 0, 100_000),
            (&[GRAVITY_SCALE], 1000, -100_000, 100_000),
        ];
        for (keys, usual, low, high) in ranges {
            fields.extend(keys.iter().map(|&key| (key, self.number(usual, low, high))));
        }
        let make =
            [g::dynamic_body, g::dynamic_body, g::fixed_body, g::kinematic_body][self.below(4) as usize];
        make(object(&fields, self.cx)?, 1, self.cx).map(drop)
    }

    fn call(&mut self) -> Result<()> {
        let bodies = g::entities(1, self.cx)?;
        let count = bodies.length(self.cx);
        if count <= self.below(12) {
            return self.add_body();
        }
        let [body, other] = [(); 2].map(|()| bodies.get(self.below(count), self.cx));
        let [x, y, z] = self.vector(2000, 4_000_000);
        let choice = self.below(14);
        let limit =
            [1 << 31, 1_000_000, 400_000, 100_000_000].get(choice as usize).unwrap_or(&1_000_000_000_000);
        let [a, b, c] = self.vector(5000, *limit);
        let (angle, reach) = (self.number(360_000, -1 << 53, 1 << 53), self.number(9000, 0, 1 << 31));
        let cx = &mut *self.cx;
        match choice {
            0 => g::set_state(g::ray_hit(x, y, z, a, b, c, reach, other, 1, cx)?, 1, cx),
            1 => g::set_gravity(a, b, c, 1, cx),
            2 => g::set_velocity(body, a, b, c, 1, cx),
            3 => g::set_angular_velocity(body, a, b, c, 1, cx),
            4 => g::apply_force(body, a, b, c, 1, cx),
            5 => g::apply_impulse(body, a, b, c, 1, cx),
            6 => g::apply_impulse_at(body, a, b, c, x, y, z, 1, cx),
            7 => g::teleport(body, x, y, z, 1, cx),
            8 => g::set_facing(body, angle, 1, cx),
            9 => g::set_next_position(body, x, y, z, 1, cx),
            10 => g::set_next_facing(body, angle, 1, cx),
            11 => g::lock_rotations(body, g::touching(body, other, 1, cx)?.value(), 1, cx),
            12 => g::set_state(g::contacts(1, cx)?.value(), 1, cx),
            _ => g::destroy(body, 1, cx),
        }
    }
}

fn random_game<const WILDNESS: i64>(layout: Layout) -> &'static Game {
    game_with_bodies(
        layout,
        |_, _| Ok(()),
        |_, _, cx| {
            let mut caller = Caller { cx, wildness: WILDNESS };
            (0..caller.below(6)).try_for_each(|_| caller.call())?;
            if caller.below(300) == 0 { g::end_round(1, cx) } else { Ok(()) }
        },
    )
}

#[expect(clippy::disallowed_methods, reason = "a variable of the environment asks for a longer run")]
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("RULEC_PHYSICS_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

#[test]
fn no_valid_argument_stops_the_engine() {
    for game in [random_game::<1>, random_game::<4>, random_game::<8>].map(|make| make(Layout::Record)) {
        let mut play = Match::new(game, &Settings::new(0, CPUS)).unwrap();
        for seed in seeds(10) {
            play.restart(&Settings::new(seed, CPUS)).unwrap();
            assert_eq!(play.play_until(150), None, "seed {seed}");
        }
    }
}

#[test]
#[expect(clippy::disallowed_methods, reason = "it restores a snapshot on another thread")]
fn a_restored_match_goes_on_bit_for_bit_in_any_match_and_on_any_thread() {
    let game = random_game::<1>(Layout::Record);
    for seed in seeds(3) {
        let [mut straight, mut rewound] =
            [(); 2].map(|()| Match::new(game, &Settings::new(seed, CPUS)).unwrap());
        let mut other = Match::new(game, &Settings::new(!seed, CPUS)).unwrap();
        other.play_until(30);
        let mut snapshot = other.save();
        for frame in (7..150).step_by(7) {
            rewound.save_into(&mut snapshot);
            rewound.play_until(frame + 3);
            rewound.restore(&snapshot).unwrap();
            std::thread::scope(|scope| {
                scope.spawn(|| {
                    other.restore(&snapshot.clone()).unwrap();
                    other.play_until(frame);
                });
            });
            straight.play_until(frame);
            rewound.play_until(frame);
            for copy in [&rewound, &other] {
                assert_eq!(straight.difference(copy), None, "seed {seed}, frame {frame}");
                assert_eq!(straight.checksum(), copy.checksum());
            }
        }
    }
}

#[test]
fn the_checksum_is_the_same_in_every_layout_and_on_every_machine() {
    for layout in LAYOUTS {
        let mut play = Match::new(random_game::<0>(layout), &Settings::new(1, CPUS)).unwrap();
        assert_eq!(play.play_until(100), None);
        assert!(play.entities().len() > 5);
        // Replays store checksums, so changing this number changes their format.
        assert_eq!(play.checksum(), 15_815_649_474_292_463_739, "{layout:?}");
    }
}

#[test]
fn the_checksum_sees_what_no_field_shows() {
    const ZERO: Value = Value::from_word(0);
    const ONE: Value = Value::from_word(1);
    fn heavy(mass: i64, cx: &mut Context) -> Result<Value> {
        let body = ball(&[(MASS, mass)], cx)?;
        body.as_object().write(Key::named(MASS), ZERO, 1, cx).map(|()| body)
    }
    fn lift(cx: &mut Context) -> Result<Value> {
        g::kinematic_body(NONE, 1, cx).map(Operand::value)
    }
    let plain: Setup = |_, cx| heavy(9000, cx).map(drop);
    let cases: [(Setup, Setup, &str); _] = [
        (plain, |_, cx| heavy(9001, cx).map(drop), "spec of bodies[0]"),
        (plain, |_, cx| g::apply_force(heavy(9000, cx)?, ONE, ZERO, ZERO, 1, cx), "motion of bodies[0]"),
        (plain, |_, cx| g::apply_impulse(heavy(9000, cx)?, ONE, ZERO, ZERO, 1, cx), "motion of bodies[0]"),
        (plain, |_, cx| g::lock_rotations(heavy(9000, cx)?, NONE, 1, cx), "motion of bodies[0]"),
        (plain, |_, cx| heavy(9000, cx).and_then(|_| g::set_gravity(ONE, ONE, ONE, 1, cx)), "gravity"),
        (
            |_, cx| lift(cx).map(drop),
            |_, cx| g::set_next_facing(lift(cx)?, ONE, 1, cx),
            "next pose of bodies[0]",
        ),
        (|_, _| Ok(()), |_, cx| g::set_gravity(ONE, ONE, ONE, 1, cx), "hasPhysics"),
    ];
    for (first, second, path) in cases {
        let [first, second] = [start(first, IDLE), start(second, IDLE)];
        assert_ne!(first.checksum(), second.checksum(), "{path}");
        let difference = first.difference(&second).unwrap();
        assert!(difference.path.ends_with(path), "{difference}");
    }
}

#[test]
fn queries_leave_the_checksum_of_a_match_without_bodies_alone() {
    let asking: Setup = |_, cx| {
        let one = 1.value();
        assert_eq!(g::ray_hit(one, one, one, one, one, one, one, NONE, 1, cx)?, Value::NULL);
        assert!(!g::touching(NONE, NONE, 1, cx)?);
        g::contacts(1, cx).map(drop)
    };
    assert_eq!(start(asking, IDLE).checksum(), start(|_, _| Ok(()), IDLE).checksum());
}

#[test]
fn thousands_of_bodies_run_if_they_are_spread_out() {
    let spread: Setup =
        |_, cx| (0..2000).try_for_each(|n| ball(&[(X, n % 50 * 2000), (Z, n / 50 * 2000)], cx).map(drop));
    let mut play = start(spread, IDLE);
    assert_eq!(play.play_until(2), None);
    assert_eq!(play.entities().len(), 2000);
}

#[test]
fn too_many_bodies_or_pairs_stop_the_match() {
    let in_a_row: Setup =
        |_, cx| (0..1000).try_for_each(|n| g::fixed_body(spec(&[(X, n * 2000)], cx)?, 1, cx).map(drop));
    let gather: Tick = |_, _, cx| {
        let (zero, first) = (0.value(), 100 * g::tick(cx));
        let bodies = g::entities(1, cx)?;
        (first..first + 100).try_for_each(|place| g::teleport(bodies.get(place, cx), zero, zero, zero, 1, cx))
    };
    let cases: [(Setup, Tick, _, _); _] = [
        (|_, cx| (0..20_001).try_for_each(|_| ball(&[], cx).map(drop)), IDLE, 0, "only 20000 bodies"),
        (|_, cx| (0..5000).try_for_each(|_| ball(&[], cx).map(drop)), IDLE, 0, "pairs of the 5000 bodies"),
        (in_a_row, gather, 7, "pairs of the 1000 bodies"),
    ];
    for (setup, tick, frame, message) in cases {
        let mut play = start(setup, tick);
        let Some(Outcome::Error(error)) = play.play_until(10).cloned() else { panic!("{message}") };
        assert_eq!((error.kind, play.frame()), (ErrorKind::Memory, frame));
        assert!(error.message.contains(message), "{error}");
    }
}

#[test]
fn rays_count_as_bulk_work() {
    let rays: Tick = |_, _, cx| {
        let one = 1.value();
        (0..1000).try_for_each(|_| g::ray_hit(one, one, one, one, one, one, one, NONE, 1, cx).map(drop))
    };
    let mut settings = Settings::new(1, CPUS);
    settings.limits.bulk_items = 1000;
    let game = game_with_bodies(Layout::Record, |_, cx| ball(&[], cx).map(drop), rays);
    let mut play = Match::new(game, &settings).unwrap();
    assert!(matches!(play.play_until(1), Some(Outcome::Error(error)) if error.kind == ErrorKind::Budget));
}
