//! The computer pilot.

use super::vector::{Vector, ZERO, vector};
use super::{ARENA, Arena, Bullet, FLOWER_RADIUS, Intent, SHIP_RADIUS, SHIP_SPEED, Ship};

pub struct Skill {
    reflex: i32,
    sight: i32,
    lead: i32,
    wobble: i32,
}

pub const SKILLS: [Skill; 3] = [
    Skill { reflex: 9, sight: 1900, lead: 0, wobble: 22000 },
    Skill { reflex: 4, sight: 3200, lead: 70, wobble: 7000 },
    Skill { reflex: 2, sight: 3800, lead: 85, wobble: 4000 },
];

const HEADINGS: [Vector; 9] = [
    ZERO,
    vector(1000, 0),
    vector(707, 707),
    vector(0, 1000),
    vector(-707, 707),
    vector(-1000, 0),
    vector(-707, -707),
    vector(0, -1000),
    vector(707, -707),
];
const LOOK_AHEAD: i32 = 12;

fn menace(bullet: &Bullet, pos: Vector, vel: Vector) -> i32 {
    let (offset, closing) = (bullet.pos - pos, bullet.vel - vel);
    let when =
        (-offset.dot(closing)).checked_div(closing.dot(closing)).map_or(1, |when| when.clamp(1, LOOK_AHEAD));
    let (nearest, comfort) = (offset + closing.scale(when, 1), SHIP_RADIUS + bullet.size + 300);
    if nearest.is_within(comfort) { (comfort - nearest.length()) * (LOOK_AHEAD + 4 - when) } else { 0 }
}

impl Arena {
    fn where_to_be(&self, ship: &Ship, enemy: &Ship) -> Vector {
        match self.prize {
            Some((_, at)) if (ship.pos - at).length() < (enemy.pos - at).length() + 1500 => at,
            _ => (enemy.pos + (ship.pos - enemy.pos).with_length(5000).turned(ship.orbit * 25000))
                .clamp_length(ARENA - 2000),
        }
    }

    pub(super) fn pilot(&mut self, seat: usize, skill: &Skill, threats: &mut Vec<Bullet>) -> Intent {
        let mut nova = false;
        if self.clock % skill.reflex == 0 {
            let (ship, enemy) = (&self.ships[seat], &self.ships[1 - seat]);
            let is_threat = |bullet: &&Bullet| {
                bullet.is_hostile_to(seat) && (bullet.pos - ship.pos).is_within(skill.sight)
            };
            threats.clear();
            threats.extend(self.bullets.iter().filter(is_threat));
            let goal = self.where_to_be(ship, enemy);
            let cost = |heading: &Vector| {
                let vel = heading.scale(SHIP_SPEED, 1000);
                let soon = ship.pos + vel.scale(5, 1);
                let is_cramped = !soon.is_within(ARENA - 600) || soon.is_within(FLOWER_RADIUS + 1000);
                let fear: i32 = threats.iter().map(|bullet| menace(bullet, ship.pos, vel)).sum();
                (soon - goal).length() / 4 + if is_cramped { 2500 } else { 0 } + fear
            };
            self.ships[seat].heading = HEADINGS.into_iter().min_by_key(cost).unwrap_or(ZERO);
            nova = threats.len() >= 9;
        }
        let (ship, enemy) = (&self.ships[seat], &self.ships[1 - seat]);
        let flight_time = (ship.pos - enemy.pos).length() / ship.gun.speed;
        let mark = enemy.pos + enemy.vel.scale(flight_time * skill.lead, 100);
        Intent {
            heading: ship.heading,
            aim: (mark - ship.pos).turned(ship.noise * skill.wobble / 1000),
            nova,
        }
    }
}
