// variants: 52
// Bad specs and arguments, writes to a body's fields, and calls from where they are forbidden.
const BAD_SPECS = [
  null, [], "ball", { shape: "cone" }, { shape: null }, { radius: 0 }, { radius: 1000001 },
  { shape: "box", depth: 0 }, { shape: "capsule", height: -1 }, { x: 4000001 }, { y: null }, { z: "0" },
  { vy: -400001 }, { facing: true }, { mass: 0 }, { mass: 1000000001 }, { friction: 10001 },
  { restitution: 2001 }, { damping: -1 }, { angularDamping: 100001 }, { gravityScale: -100001 }, { id: 7 },
];

function setup(g) {
  if (g.round === 1) { g.state.old = g.dynamicBody({}); }
  g.state.ball = g.dynamicBody({ id: "ball", y: 2000 });
  g.state.gone = g.kinematicBody({ x: 5000 });
  g.state.marker = g.spawn({ x: 1 });
  g.destroy(g.state.gone);
}

function tick(g, input) {
  const which = g.cpu.player1;
  const s = g.state;
  const one = g.tick;
  if (g.tick === 0) {
    if (which === 22) { g.endRound(); }
    return;
  }
  if (which < BAD_SPECS.length) { g.fixedBody(BAD_SPECS[which]); }
  if (which === 22) { g.applyImpulse(s.old, one, 0, 0); }
  if (which === 23) { g.setNextPosition(s.gone, one, 0, 0); }
  if (which === 24) { g.teleport(s.marker, one, 0, 0); }
  if (which === 25) { g.setFacing("ball", one); }
  if (which === 26) { g.lockRotations(s.nothing); }
  if (which === 27) { g.applyForce(s.ball, 1000000000000 + one, 0, 0); }
  if (which === 28) { g.applyImpulse(s.ball, 0, -1000000000000 - one, 0); }
  if (which === 29) { g.applyImpulseAt(s.ball, 1, 0, 0, 0, 0, 4000000 + one); }
  if (which === 30) { g.setVelocity(s.ball, 0, 0, 400000 + one); }
  if (which === 31) { g.setAngularVelocity(s.ball, 100000000 + one, 0, 0); }
  if (which === 32) { g.teleport(s.ball, one, 0, s.nothing); }
  if (which === 33) { g.setFacing(s.ball, "" + one); }
  if (which === 34) { g.setNextPosition(s.ball, -4000000 - one, 0, 0); }
  if (which === 35) { g.setNextFacing(s.ball, null); }
  if (which === 36) { g.setGravity(0, 1000000 + one, 0); }
  if (which === 37) { s.out = g.rayHit(4000000 + one, 0, 0, 1, 0, 0, 1000); }
  if (which === 38) { s.out = g.rayHit(0, 0, 0, 2147483648 + one, 0, 0, 1000); }
  if (which === 39) { s.out = g.rayHit(0, 0, 0, 0, 0, 0, -one); }
  if (which === 40) { s.ball.x = one; }
  if (which === 41) { s.ball.wz += one; }
  if (which === 42) { s.ball[["facing", "qw"][one]] = one; }
  if (which === 43) { s.ball.id = "b" + one; }
  if (which === 44) { s.gone.vy = one; }
  if (which === 45) { g.rayHit(0, 9000, 0, 0, -1, 0, 9000).entity.y = one; }
  if (which === 46) { for (const e of g.entities) { e.x = one; } }
  if (which === 51) {
    // None of these is an error.
    s.marker.x = one;
    s.ball.mass = 0;
    g.dynamicBody({ width: 0, height: "tall", x: -4000000, vx: 400000, mass: 1000000000 });
    g.fixedBody({ shape: "box", radius: -1, sensor: "yes", ccd: null });
  }
  if (g.tick === 2) { g.drawMatch(); }
}

function push(g, body) {
  g.applyForce(body, 1, 0, 0);
}

function bot(g, owner) {
  const which = g.cpu.player1;
  if (which === 47 && g.tick === 1) { push(g, g.state.ball); }
  if (which === 48 && g.tick === 1) { g.dynamicBody(null); }
  return { seen: g.rayHit(0, 9000, 0, 0, -1, 0, 9000) };
}

function visualState(g) {
  const which = g.cpu.player1;
  if (which === 49 && g.tick === 2) { g.setGravity(0, 0, 0); }
  if (which === 50 && g.tick === 2) { g.rayHit(0, 9000, 0, 0, -1, 0, 9000).entity.mark = 1; }
  const hit = g.rayHit(0, 9000, 0, 0, -1, 0, 9000);
  hit.point.x = g.contacts().length;
  return hit;
}
