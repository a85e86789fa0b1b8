//! examples/shooter between CPUs.

mod pilot;
mod vector;

use super::{Conclusion, Dice};
use vector::{TURN, Vector, ZERO, vector};

pub const POINTERS: [&str; 6] = [
    "/ships/player1/hp",
    "/ships/player1/pos/x",
    "/ships/player1/pos/z",
    "/ships/player2/hp",
    "/ships/player2/pos/x",
    "/ships/player2/pos/z",
];

const ARENA: i32 = 10000;
const FLOWER_RADIUS: i32 = 900;
const SHIP_SPEED: i32 = 190;
const SHIP_RADIUS: i32 = 230;
const GRAZE_RADIUS: i32 = 750;
const MAX_HP: i32 = 5;
const MERCY: i32 = 40;
const NOVA_COST: i32 = 100;
const NOVA_RADIUS: i32 = 3500;
const MAX_BULLETS: usize = 200;
const TIME_LIMIT: i32 = 30 * 60;

struct Gun {
    delay: i32,
    speed: i32,
    angles: &'static [i32],
    bullet: Bullet,
}

const PETAL: Bullet = Bullet {
    owner: None,
    pos: ZERO,
    vel: ZERO,
    size: 170,
    life: 130,
    curl: 0,
    steer: 0,
    bounces: 0,
    grazed: false,
};
const SHOT: Bullet = Bullet { size: 110, life: 60, ..PETAL };
const TWIN: Gun = Gun { delay: 9, speed: 330, angles: &[-3000, 3000], bullet: SHOT };
const FAN: Gun = Gun { delay: 15, speed: 260, angles: &[-24000, -12000, 0, 12000, 24000], bullet: SHOT };
const BOUNCER: Gun = Gun {
    delay: 11,
    speed: 280,
    angles: &[-7000, 7000],
    bullet: Bullet { size: 150, life: 100, bounces: 1, ..PETAL },
};
const SEEKER: Gun = Gun {
    delay: 18,
    speed: 210,
    angles: &[-50000, 0, 50000],
    bullet: Bullet { size: 140, life: 85, steer: 14, ..PETAL },
};

/// `None` repairs the ship.
type Prize = Option<&'static Gun>;
const PRIZES: [Prize; 4] = [Some(&FAN), Some(&BOUNCER), Some(&SEEKER), None];

struct Bloom {
    every: i32,
    petals: i32,
    twist: i32,
    speed: i32,
    curl: i16,
}

static BLOOMS: [Bloom; 4] = [
    Bloom { every: 4, petals: 3, twist: 13000, speed: 120, curl: 0 },
    Bloom { every: 22, petals: 18, twist: 10000, speed: 105, curl: 0 },
    Bloom { every: 9, petals: 6, twist: -8000, speed: 135, curl: 600 },
    Bloom { every: 5, petals: 4, twist: 3500, speed: 150, curl: -300 },
];

#[derive(Clone, Copy)]
struct Bullet {
    owner: Option<u8>,
    pos: Vector,
    vel: Vector,
    size: i32,
    life: i16,
    curl: i16,
    steer: u8,
    bounces: u8,
    grazed: bool,
}

struct Ship {
    pos: Vector,
    vel: Vector,
    hp: i32,
    mercy: i32,
    nova: i32,
    gun: &'static Gun,
    cooldown: i32,
    gun_time: i32,
    heading: Vector,
    noise: i32,
    orbit: i32,
}

struct Intent {
    heading: Vector,
    aim: Vector,
    nova: bool,
}

struct Arena {
    dice: Dice,
    ships: [Ship; 2],
    bullets: Vec<Bullet>,
    prize: Option<(Prize, Vector)>,
    clock: i32,
    bloom: &'static Bloom,
    flower_angle: i32,
}

impl Ship {
    fn new(side: i32) -> Ship {
        let (pos, vel, heading) = (vector(side * 6500, 0), ZERO, ZERO);
        Ship {
            pos,
            vel,
            hp: MAX_HP,
            mercy: 0,
            nova: 0,
            gun: &TWIN,
            cooldown: 0,
            gun_time: 0,
            heading,
            noise: 0,
            orbit: 1,
        }
    }

    fn fly(&mut self, heading: Vector) {
        self.vel = self.vel.scale(1, 4) + heading.clamp_length(1000).scale(SHIP_SPEED, 1000).scale(3, 4);
        self.pos = (self.pos + self.vel).clamp_length(ARENA - SHIP_RADIUS);
        if self.pos.is_within(FLOWER_RADIUS + SHIP_RADIUS) {
            self.pos = self.pos.with_length(FLOWER_RADIUS + SHIP_RADIUS);
        }
        for timer in [&mut self.mercy, &mut self.cooldown, &mut self.gun_time] {
            *timer = (*timer - 1).max(0);
        }
        if self.gun_time == 0 {
            self.gun = &TWIN;
        }
    }

    #[inline]
    fn meet(&mut self, bullet: &mut Bullet) {
        let offset = bullet.pos - self.pos;
        if self.mercy > 0 || !offset.is_within(GRAZE_RADIUS + bullet.size) {
            return;
        }
        if offset.is_within(SHIP_RADIUS + bullet.size) {
            (bullet.life, self.hp, self.mercy) = (0, self.hp - 1, MERCY);
        } else if !bullet.grazed {
            (bullet.grazed, self.nova) = (true, NOVA_COST.min(self.nova + 5));
        }
    }
}

impl Bullet {
    fn is_hostile_to(&self, seat: usize) -> bool {
        self.owner != Some(seat as u8)
    }

    #[inline]
    fn advance(&mut self, ships: &[Ship; 2]) {
        if self.curl != 0 {
            self.vel = self.vel.turned(self.curl.into());
        }
        if self.steer != 0 {
            let prey = &ships[usize::from(self.owner == Some(0))];
            self.vel =
                (self.vel + (prey.pos - self.pos).with_length(self.steer.into())).clamp_length(SEEKER.speed);
        }
        (self.pos, self.life) = (self.pos + self.vel, self.life - 1);
        let is_outside = self.pos.dot(self.pos) > ARENA * ARENA;
        if is_outside && self.bounces > 0 {
            let normal = self.pos.normalize();
            self.bounces -= 1;
            self.vel = self.vel - normal.scale(2 * self.vel.dot(normal), 1_000_000);
            self.pos = self.pos.with_length(ARENA - 50);
        } else if is_outside || self.owner.is_some() && self.pos.is_within(FLOWER_RADIUS) {
            self.life = 0;
        }
    }
}

impl Arena {
    fn launch(&mut self, bullet: Bullet) {
        if self.bullets.len() < MAX_BULLETS {
            self.bullets.push(bullet);
        }
    }

    fn update_ship(&mut self, seat: usize, intent: &Intent) {
        let (ship, owner) = (&mut self.ships[seat], Some(seat as u8));
        ship.fly(intent.heading);
        let (pos, gun) = (ship.pos, ship.gun);
        if intent.aim != ZERO && ship.cooldown == 0 {
            ship.cooldown = gun.delay;
            let aim = intent.aim.normalize();
            for direction in gun.angles.iter().map(|&angle| aim.turned(angle)) {
                let (pos, vel) = (pos + direction.scale(400, 1000), direction.scale(gun.speed, 1000));
                self.launch(Bullet { owner, pos, vel, ..gun.bullet });
            }
        }
        if intent.nova && self.ships[seat].nova >= NOVA_COST {
            self.ships[seat].nova = 0;
            let is_caught = |bullet: &&mut Bullet| {
                bullet.is_hostile_to(seat) && (bullet.pos - pos).is_within(NOVA_RADIUS)
            };
            for bullet in self.bullets.iter_mut().filter(is_caught) {
                let vel = (self.ships[1 - seat].pos - bullet.pos)
                    .with_length(380)
                    .turned(self.dice.roll(20001) - 10000);
                *bullet = Bullet { owner, vel, life: 60, curl: 0, grazed: false, ..*bullet };
            }
        }
        self.ships[seat].noise = self.dice.roll(2001) - 1000;
        if self.dice.roll(90) == 0 {
            self.ships[seat].orbit *= -1;
        }
    }

    fn update_flower(&mut self) {
        if self.clock % 240 == 0 {
            self.bloom = &BLOOMS[self.dice.roll(4) as usize];
        }
        let bloom = self.bloom;
        if self.clock % bloom.every != 0 {
            return;
        }
        self.flower_angle = (self.flower_angle + bloom.twist) % TURN;
        let petals = bloom.petals + bloom.petals * self.clock / TIME_LIMIT;
        for petal in 0..petals {
            let direction = vector(1000, 0).turned(self.flower_angle + TURN * petal / petals);
            let (pos, vel) = (direction.scale(FLOWER_RADIUS, 1000), direction.scale(bloom.speed, 1000));
            self.launch(Bullet { pos, vel, curl: bloom.curl, ..PETAL });
        }
    }

    fn update_prize(&mut self) {
        let Some((prize, at)) = self.prize else {
            if self.clock % 180 == 90 {
                let prize = PRIZES[self.dice.roll(4) as usize];
                self.prize =
                    Some((prize, vector(2500 + self.dice.roll(5000), 0).turned(self.dice.roll(TURN as u32))));
            }
            return;
        };
        let [first, second] = &mut self.ships;
        let taker = if (second.pos - at).length() < (first.pos - at).length() { second } else { first };
        if (taker.pos - at).is_within(800) {
            match prize {
                Some(gun) => (taker.gun, taker.cooldown, taker.gun_time) = (gun, 0, 270),
                None => taker.hp = MAX_HP.min(taker.hp + 1),
            }
            self.prize = None;
        }
    }

    fn tick(&mut self, intents: [Intent; 2]) {
        self.clock += 1;
        intents.iter().enumerate().for_each(|(seat, intent)| self.update_ship(seat, intent));
        self.update_flower();
        self.update_prize();
        self.bullets.retain_mut(|bullet| {
            bullet.advance(&self.ships);
            for (seat, ship) in self.ships.iter_mut().enumerate() {
                if bullet.life > 0 && bullet.is_hostile_to(seat) {
                    ship.meet(bullet);
                }
            }
            bullet.life > 0
        });
    }
}

pub fn play(seed: u64, opponents: [u32; 2]) -> Conclusion {
    let mut dice = Dice::new(seed);
    let (bloom, flower_angle) = (&BLOOMS[dice.roll(4) as usize], dice.roll(TURN as u32));
    let (ships, bullets) = ([Ship::new(-1), Ship::new(1)], Vec::with_capacity(MAX_BULLETS));
    let mut arena = Arena { dice, ships, bullets, prize: None, clock: 0, bloom, flower_angle };
    let mut threats = Vec::with_capacity(MAX_BULLETS);
    while arena.clock < TIME_LIMIT && arena.ships.iter().all(|ship| ship.hp > 0) {
        let intents =
            [0, 1].map(|seat| arena.pilot(seat, &pilot::SKILLS[opponents[seat] as usize], &mut threats));
        arena.tick(intents);
    }
    let state = arena.ships.iter().flat_map(|ship| [ship.hp, ship.pos.x, ship.pos.z]);
    Conclusion::new(arena.ships.each_ref().map(|ship| ship.hp), arena.clock as u64, state)
}
