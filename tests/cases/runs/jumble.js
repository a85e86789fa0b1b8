// Random calls on a heap of bodies, which magnifies any difference in the last bit. Round 1 has usual
// numbers, round 2 the ends of every range, and round 3 lets bodies fall asleep. Garbage forces collections.

const SHAPES = ["ball", "box", "cylinder", "capsule"];

function number(g, usual, low, high) {
  let size = g.random(usual + 1);
  if (g.round === 2 && g.random(3) === 0) { size = [0, 1, high, div(high, 1 + g.random(1000))][g.random(4)]; }
  if (low < 0 && g.random(2) === 0) { size = -size; }
  return max(size, low);
}

function signed(g, usual, limit) {
  return number(g, usual, -limit, limit);
}

function vector(g, usual, limit) {
  return { x: signed(g, usual, limit), y: signed(g, usual, limit), z: signed(g, usual, limit) };
}

function angle(g) {
  return signed(g, 800000, 9007199254740991);
}

function size(g) {
  return number(g, 1500, 1, 1000000);
}

function addBody(g) {
  const p = vector(g, 2000, 4000000);
  const v = vector(g, g.random(5) === 0 ? 90000 : 3000, 400000);
  const spec = {
    shape: SHAPES[g.random(4)], radius: size(g), width: size(g), height: size(g), depth: size(g),
    x: p.x, y: p.y, z: p.z, vx: v.x, vy: v.y, vz: v.z, facing: angle(g),
    mass: number(g, 5000, 1, 1000000000), friction: number(g, 1000, 0, 10000), restitution: number(g, 900, 0, 2000),
    damping: number(g, 500, 0, 100000), angularDamping: number(g, 500, 0, 100000),
    gravityScale: number(g, 2000, 0, 100000), sensor: g.random(6) === 0, ccd: g.random(3),
  };
  const type = g.random(6);
  if (type === 0) { g.fixedBody(spec); } else if (type === 1) { g.kinematicBody(spec); } else { g.dynamicBody(spec); }
}

function anyBody(g) {
  const bodies = g.entitiesOfKind("entity");
  return bodies[g.random(bodies.length)];
}

function ray(g, except) {
  const p = vector(g, 3000, 4000000);
  const d = vector(g, 1000, 2147483648);
  return g.rayHit(p.x, p.y, p.z, d.x, d.y, d.z, number(g, 9000, 0, 2147483648), except);
}

function act(g) {
  if (g.entitiesOfKind("entity").length <= g.random(12)) { addBody(g); return; }
  const e = anyBody(g);
  const p = vector(g, 2000, 4000000);
  const push = vector(g, 9000, 1000000000000);
  const choice = g.random(14);
  if (choice === 0) { g.applyForce(e, push.x, push.y, push.z); }
  if (choice === 1) { g.applyImpulse(e, push.x, push.y, push.z); }
  if (choice === 2) { g.applyImpulseAt(e, push.x, push.y, push.z, p.x, p.y, p.z); }
  if (choice === 3) { g.setVelocity(e, signed(g, 3000, 400000), 0, signed(g, 3000, 400000)); }
  if (choice === 4) { g.setAngularVelocity(e, signed(g, 400000, 100000000), signed(g, 400000, 100000000), 0); }
  if (choice === 5) { g.teleport(e, p.x, p.y, p.z); }
  if (choice === 6) { g.setFacing(e, angle(g)); }
  if (choice === 7) { g.lockRotations(e, [true, 0, null, "yes"][g.random(5)]); }
  if (choice === 8) { g.setNextPosition(e, p.x, p.y, p.z); }
  if (choice === 9) { g.setNextFacing(e, angle(g)); }
  if (choice === 10) { g.setGravity(signed(g, 2000, 1000000), -number(g, 12000, 0, 1000000), 0); }
  if (choice === 11) { g.destroy(g.random(2) === 0 ? e : e.id); }
  if (choice >= 12) { g.state.seen.push(ray(g, e)); }
  g.state.seen.push([e.x, e.y, e.z, e.vx, e.vy, e.vz, e.facing, e.qx, e.qy, e.qz, e.qw, e.wx, e.wy, e.wz]);
}

function setup(g) {
  g.spawn({ kind: "marker" });
  g.state.floor = g.fixedBody({ kind: "floor", shape: "box", width: 90000, depth: 90000, y: -3000 });
  const bare = g.kinematicBody();
  // A body may be the spec of another.
  const copy = g.dynamicBody(bare);
  g.state.keys = [keys(bare), keys(copy), keys(g.dynamicBody({ wz: 5, label: "a", y: 1500, owner: "player2" }))];
}

function tick(g, input) {
  const s = g.state;
  s.seen = [g.contacts(), range(0, 200).length];
  const isResting = g.round === 3 && g.roundTick > 10 && g.roundTick < 100;
  for (const i of range(0, isResting ? 0 : g.random(6))) { act(g); }
  s.onFloor = [];
  for (const e of g.entities) { s.onFloor.push(g.touching(e, s.floor)); }
  if (g.round < 3 && g.roundTick === 90) { g.endRound(); }
  if (g.roundTick === 119) { g.setFacing(anyBody(g), -9007199254740991 * g.tick); }
  if (g.roundTick === 120) { g.drawMatch(); }
}

function bot(g, owner) {
  return { below: g.rayHit(0, 9000, 0, 0, -1, 0, 20000) };
}

function visualState(g) {
  return { across: g.rayHit(-9000, -2000, 0, 1, 0, 0, 20000), began: g.contacts().length };
}
