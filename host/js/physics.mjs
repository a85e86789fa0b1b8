// A round's bodies, on rapier's deterministic WebAssembly build.

/** @import { Checks } from "./game.mjs" */
/** @import { Entities } from "./entities.mjs" */
/** @import { Value } from "./values.mjs" */
import R from "@dimforge/rapier3d-deterministic-compat";
import { RADIANS_PER_UNIT, round } from "./geometry.mjs";
import { fail, isObject, within } from "./values.mjs";

/** @typedef {{ entity: Value, rigid: R.RigidBody, collider: R.Collider, age: number, isFixed: boolean }} Body */

await R.init();

const LOCKS = new Set("id x y z vx vy vz facing qx qy qz qw wx wy wz".split(" "));
const ALL_BUT_FIXED_PAIRS = R.ActiveCollisionTypes.DEFAULT | R.ActiveCollisionTypes.KINEMATIC_FIXED | R.ActiveCollisionTypes.KINEMATIC_KINEMATIC;
const [POSITION, SPEED, PUSH] = [4e6, 4e5, 1e12];

/**
 * Checks a game's integer in thousandths, and converts it to the physics engine's float.
 * @param {string} what
 * @param {Value} n
 * @param {number} low
 * @param {number} high
 */
const real = (what, n, low, high) => Math.fround(within(what, n, low, high) / 1000) + 0;

/** @param {number} f */
const saturated = (f) => round(Math.max(-1e15, Math.min(1e15, f || 0)));

/** Converts a float of the physics engine to an integer in thousandths. @param {number} f */
const whole = (f) => saturated(f * 1000);

/** @param {string} what @param {number} limit @param {Value[]} parts */
function vector(what, limit, ...parts) {
  const [x, y, z] = parts.map((part) => real(what, part, -limit, limit));
  return { x, y, z };
}

/** @param {Value} angle */
function turn(angle) {
  const half = (((within("an angle", angle, -Infinity, Infinity) % 360000) + 0) * RADIANS_PER_UNIT) / 2;
  return { x: 0, y: 0 - Math.sin(half), z: 0, w: Math.cos(half) };
}

function shapeOf({ shape = "ball", radius = 500, width = 1000, height = 1000, depth = 1000 }) {
  /** @param {Value} n */
  const size = (n) => real("a size", n, 1, 1e6);
  if (shape === "ball") return R.ColliderDesc.ball(size(radius));
  if (shape === "box") return R.ColliderDesc.cuboid(size(width) / 2, size(height) / 2, size(depth) / 2);
  if (shape === "cylinder" || shape === "capsule") return R.ColliderDesc[shape](size(height) / 2, size(radius));
  return fail("api", "unknown shape");
}

export class World {
  #entities;
  #checks;
  #world = new R.World({ x: 0, y: -9.81, z: 0 });
  #events = new R.EventQueue(true);
  /** Each entity's body, oldest first. @type {Map<Value, Body>} */
  #bodies = new Map();
  /** @type {Map<number, Body>} */
  #byCollider = new Map();
  /** @type {Set<R.RigidBody>} */
  #pushed = new Set();
  /** The pairs that began to touch in the last step. @type {Body[][]} */
  #began = [];
  #made = 0;

  /** @param {Entities} entities @param {Checks} checks */
  constructor(entities, checks) {
    this.#entities = entities;
    this.#checks = checks;
    this.#world.timestep = 1 / 30;
  }

  free() {
    this.#world.free();
    this.#events.free();
  }

  dynamicBody(spec = {}) { return this.#create(R.RigidBodyDesc.dynamic(), spec, true); }
  fixedBody(spec = {}) { return this.#create(R.RigidBodyDesc.fixed(), spec, false); }
  kinematicBody(spec = {}) { return this.#create(R.RigidBodyDesc.kinematicPositionBased(), spec, false); }

  /** @param {R.RigidBodyDesc} description @param {Value} spec @param {boolean} isDynamic */
  #create(description, spec, isDynamic) {
    if (!isObject(spec)) fail("api", "a body's spec must be an object");
    const { x = 0, y = 0, z = 0, vx = 0, vy = 0, vz = 0, facing = 0, mass = 1000, friction = 500, restitution = 0,
      damping = 0, angularDamping = 0, gravityScale = 1000 } = spec;
    const at = vector("a position", POSITION, x, y, z);
    const velocity = vector("a velocity", SPEED, vx, vy, vz);
    description.setTranslation(at.x, at.y, at.z).setRotation(turn(facing)).setCcdEnabled(Boolean(spec.ccd))
      .setLinearDamping(real("damping", damping, 0, 1e5)).setAngularDamping(real("angularDamping", angularDamping, 0, 1e5))
      .setGravityScale(real("gravityScale", gravityScale, -1e5, 1e5));
    if (isDynamic) description.setLinvel(velocity.x, velocity.y, velocity.z);
    const shape = shapeOf(spec).setMass(real("mass", mass, 1, 1e9)).setFriction(real("friction", friction, 0, 1e4))
      .setRestitution(real("restitution", restitution, 0, 2000)).setSensor(Boolean(spec.sensor))
      .setActiveEvents(R.ActiveEvents.COLLISION_EVENTS).setActiveCollisionTypes(ALL_BUT_FIXED_PAIRS);
    const entity = this.#entities.spawn(spec, LOCKS);
    const rigid = this.#world.createRigidBody(description);
    const body = { entity, rigid, collider: this.#world.createCollider(shape, rigid), age: this.#made++, isFixed: rigid.isFixed() };
    this.#bodies.set(entity, body);
    this.#byCollider.set(body.collider.handle, body);
    this.#publish(body);
    return entity;
  }

  /** @param {Value} entity */
  remove(entity) {
    const body = this.#bodies.get(entity);
    if (!body) return;
    this.#bodies.delete(entity);
    this.#byCollider.delete(body.collider.handle);
    this.#pushed.delete(body.rigid);
    this.#world.removeRigidBody(body.rigid);
  }

  /** Copies the engine's figures into the entity. @param {Body} body */
  #publish({ entity: e, rigid }) {
    const [p, v, q, w] = [rigid.translation(), rigid.linvel(), rigid.rotation(), rigid.angvel()];
    /** @param {number} radians */
    const degrees = (radians) => saturated(radians / RADIANS_PER_UNIT);
    [e.x, e.y, e.z, e.vx, e.vy, e.vz] = [whole(p.x), whole(p.y), whole(p.z), whole(v.x), whole(v.y), whole(v.z)];
    e.facing = degrees(Math.atan2(2 * (q.x * q.z - q.w * q.y) + 0, 1 - 2 * (q.y * q.y + q.z * q.z)));
    [e.qx, e.qy, e.qz, e.qw] = [whole(q.x), whole(q.y), whole(q.z), whole(q.w)];
    [e.wx, e.wy, e.wz] = [degrees(w.x), degrees(w.y), degrees(w.z)];
  }

  /** @param {Value} entity @param {(rigid: R.RigidBody) => void} act */
  #change(entity, act) {
    const body = this.#bodies.get(entity) ?? fail("api", "not a live body");
    act(body.rigid);
    this.#publish(body);
  }

  /** @param {Value} e @param {Value} x @param {Value} y @param {Value} z */
  applyForce(e, x, y, z) { this.#change(e, (b) => { b.addForce(vector("a force", PUSH, x, y, z), true); this.#pushed.add(b); }); }
  /** @param {Value} e @param {Value} x @param {Value} y @param {Value} z */
  applyImpulse(e, x, y, z) { this.#change(e, (b) => b.applyImpulse(vector("an impulse", PUSH, x, y, z), true)); }
  /** @param {Value} e @param {Value} x @param {Value} y @param {Value} z @param {Value} px @param {Value} py @param {Value} pz */
  applyImpulseAt(e, x, y, z, px, py, pz) {
    this.#change(e, (b) => b.applyImpulseAtPoint(vector("an impulse", PUSH, x, y, z), vector("a position", POSITION, px, py, pz), true));
  }
  /** @param {Value} e @param {Value} x @param {Value} y @param {Value} z */
  setVelocity(e, x, y, z) { this.#change(e, (b) => b.setLinvel(vector("a velocity", SPEED, x, y, z), true)); }
  /** @param {Value} e @param {Value} x @param {Value} y @param {Value} z */
  setAngularVelocity(e, x, y, z) {
    /** @param {Value} n */
    const rate = (n) => within("an angular velocity", n, -1e8, 1e8) * RADIANS_PER_UNIT + 0;
    this.#change(e, (b) => b.setAngvel({ x: rate(x), y: rate(y), z: rate(z) }, true));
  }
  /** @param {Value} e @param {Value} x @param {Value} y @param {Value} z */
  teleport(e, x, y, z) { this.#change(e, (b) => b.setTranslation(vector("a position", POSITION, x, y, z), true)); }
  /** @param {Value} e @param {Value} angle */
  setFacing(e, angle) { this.#change(e, (b) => b.setRotation(turn(angle), true)); }
  /** @param {Value} e */
  lockRotations(e, locked = true) { this.#change(e, (b) => b.lockRotations(Boolean(locked), true)); }
  /** @param {Value} e @param {Value} x @param {Value} y @param {Value} z */
  setNextPosition(e, x, y, z) { this.#change(e, (b) => b.setNextKinematicTranslation(vector("a position", POSITION, x, y, z))); }
  /** @param {Value} e @param {Value} angle */
  setNextFacing(e, angle) { this.#change(e, (b) => b.setNextKinematicRotation(turn(angle))); }
  /** @param {Value} x @param {Value} y @param {Value} z */
  setGravity(x, y, z) { this.#world.gravity = vector("gravity", 1e6, x, y, z); }

  step() {
    if (this.#made === 0) return;
    this.#world.step(this.#events);
    this.#pushed.forEach((rigid) => rigid.resetForces(false));
    this.#pushed.clear();
    /** @type {Map<string, Body[]>} */
    const began = new Map();
    this.#events.drainCollisionEvents((first, second, started) => {
      const pair = [this.#byCollider.get(first), this.#byCollider.get(second)].filter((body) => body !== undefined);
      if (started && pair.length === 2) began.set(pair.sort((a, b) => a.age - b.age).map((b) => b.age).join(), pair);
    });
    this.#began = [...began.values()].sort((p, q) => p[0].age - q[0].age || p[1].age - q[1].age);
    for (const body of this.#bodies.values()) if (!body.isFixed) this.#publish(body);
  }

  contacts() {
    const live = this.#began.filter((pair) => pair.every((body) => this.#bodies.has(body.entity)));
    return this.#checks.made(live.map(([a, b]) => this.#checks.made({ a: a.entity, b: b.entity })));
  }

  /** @param {Value} first @param {Value} second */
  touching(first, second) {
    const [a, b] = [this.#bodies.get(first)?.collider, this.#bodies.get(second)?.collider];
    if (!a || !b) return false;
    let touches = this.#world.intersectionPair(a, b);
    this.#world.contactPair(a, b, (manifold) => (touches ||= manifold.numSolverContacts() > 0));
    return touches;
  }

  /**
   * @param {Value} ox @param {Value} oy @param {Value} oz
   * @param {Value} dx @param {Value} dy @param {Value} dz @param {Value} maxDistance @param {Value} except
   */
  rayHit(ox, oy, oz, dx, dy, dz, maxDistance, except) {
    const origin = vector("a position", POSITION, ox, oy, oz);
    [dx, dy, dz].forEach((d) => within("a direction", d, -(2 ** 31), 2 ** 31));
    const reach = real("a distance", maxDistance, 0, 2 ** 31);
    const length = Math.sqrt(dx * dx + dy * dy + dz * dz);
    if (length === 0) return null;
    const direction = { x: Math.fround(dx / length) + 0, y: Math.fround(dy / length) + 0, z: Math.fround(dz / length) + 0 };
    const ray = new R.Ray(origin, direction);
    this.#world.propagateModifiedBodyPositionsToColliders();
    let nearest = null;
    for (const { entity, collider } of this.#bodies.values()) {
      const hit = entity === except ? null : collider.castRayAndGetNormal(ray, reach, true);
      if (hit && (nearest === null || hit.timeOfImpact < nearest.distance)) nearest = { entity, distance: hit.timeOfImpact, normal: hit.normal };
    }
    if (nearest === null) return null;
    const { entity, distance, normal } = nearest;
    /** @param {(axis: "x" | "y" | "z") => number} f */
    const each = (f) => this.#checks.made({ x: whole(f("x")), y: whole(f("y")), z: whole(f("z")) });
    const point = each((axis) => origin[axis] + direction[axis] * distance);
    return this.#checks.made({ entity, point, normal: each((axis) => (distance === 0 ? 0 : normal[axis])), distance: whole(distance) });
  }
}
