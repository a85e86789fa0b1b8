// Physics. The host rewrites a body's fields in each call on it, so a field must be read again after such a call.

import { defineFunction, show, sometimes, upTo, vary } from "./parts.mjs";

const FIELDS = "x y z vx vy vz facing qy qw wx wy wz";

/** Statements for `setup`. The ball starts near the floor and the crate, so that they touch within a few frames. */
export function bodies({ dice }) {
  const shape = () => dice.pick(["radius: 500", 'shape: "box"', 'shape: "capsule", radius: 300, height: 400', 'shape: "cylinder"']);
  const extra = () => dice.pick(["", "", ", restitution: 800", ", mass: 2500", ", damping: 500", ", ccd: true", ", sensor: true", ", gravityScale: 0", ", facing: 30000"]);
  return `g.fixedBody({ id: "floor", shape: "box", width: 20000, depth: 20000, y: -500 });
g.state.ball = g.dynamicBody({ id: "ball", kind: "toy", hp: 3, ${shape()}, y: 520 + g.random(60), vx: ${dice.pick([0, 3000, 6000])}${extra()} });
g.${dice.word("dynamicBody dynamicBody kinematicBody")}({ id: "crate", kind: "toy", ${shape()}, x: ${dice.pick([1100, 1400])}, y: 500${extra()} });`;
}

/** Calls on `body`, each with the fields that it changes at once. */
const CALLS = [
  ["g.applyImpulse(body, 300 * n + 100, 200, -150)", "vx vy vz"],
  ["g.applyImpulseAt(body, 0, 100, 200 * n + 50, body.x + 300, body.y, body.z)", "vz wy"],
  ["g.setVelocity(body, 500 * n, body.vy + 10, -body.vx)", "vx vy vz"],
  ["g.setAngularVelocity(body, 1000, 20000 * n, body.wy)", "wx wy wz"],
  ["g.teleport(body, body.x + 40 * n - 90, body.y + 10, 100 * n)", "x y z"],
  ["g.setFacing(body, body.facing + 15000 * n + 1000)", "facing qy qw"],
  ["g.applyForce(body, 9000 * n, 0, 500)", "vx"],
  ["g.setNextPosition(body, body.x - 50, 500, 10 * n)", "x"],
  ["g.setNextFacing(body, 9000 * n)", "facing"],
  ["g.lockRotations(body, n > 2)", "wy"],
  ["g.setGravity(1000 * n, -9810, 0)", "vx"],
];

const someBody = ({ dice }) => dice.pick(['g.entity("ball")', "g.state.ball", 'g.entity("crate")', 'g.entitiesOfKind("toy")[n % 2]']);

export const BODIES = {
  readAroundCall: [10, (scope) => {
    const { dice } = scope;
    const [call, changed] = dice.pick(CALLS);
    const [field, alias] = [dice.word(changed), dice.pick(["body", "body", 'g.entity("ball")', "itself(body)"])];
    const act = dice.percent(30) ? `${defineFunction(scope, "nudge", "g, body, n", `${call};`)}(g, body, n);` : `${call};`;
    const { after } = vary(scope, { after: ["", "body.hp = n;", `body.${field} = 0;`, `setKey(body, n > 3 ? "${field}" : "hp", 1);`, "g.teleport(body, 0, 3999998 + n, 0);", show(scope, "assign({}, body)", "keys(body)")] });
    const reads = dice.pick([
      `const before = seen.${field};\n${act}\n${show(scope, "before", `seen.${field}`)}`,
      `const before = { value: seen.${field} };\nif (${sometimes(scope)}) ${act}\n${show(scope, `seen.${field} - before.value`)}`,
      `let sum = 0;\nfor (${upTo(scope, "i", 3)}) {\nsum = sum * 2 + seen.${field};\n${act}\n}\n${show(scope, "sum")}`,
      `for (const toy of g.entitiesOfKind("toy")) {\n${show(scope, `toy.${field}`)}\n${act}\n${show(scope, `toy.${field}`)}\n}`,
    ]);
    return `const body = ${someBody(scope)};\nconst seen = ${alias};\n${reads}\n${after}\n${show(scope, `body.${dice.word(FIELDS)}`, `body.${dice.word(FIELDS)} * body.vx`)}`;
  }],
  rays: [5, (scope) => {
    const { dice } = scope;
    const ray = `g.rayHit(${dice.pick(["400 * i - 200, 3000, 0, 0, -1000, 0", "-3000, 300 * i + 100, 0, 1, 0, 0", "body.x, body.y, body.z, n - 2, -i, 0"])}, ${dice.pick(["9000", "700 * n"])}${dice.pick(["", ", body"])})`;
    const { inside } = vary(scope, { inside: ["", "g.teleport(body, 300 * n, 600 + 200 * i, 0);", "if (hit) hit.point.y += 1;", "if (hit) hit.entity.hits = i;", "if (hit && !first) first = hit.point;", "if (hit) g.applyImpulse(hit.entity, 0, 300, 0);"] });
    return `const body = ${someBody(scope)};\nlet first = null;\nfor (${upTo(scope, "i", 3)}) {\nconst hit = ${ray};\n${inside}
${show(scope, `hit && ${dice.pick(["hit.distance", "hit.point", "hit.normal.y", "hit.entity.vy"])}`, `hit && ${dice.pick(["hit.entity === body", "hit.entity.id", "hit.point.y"])}`)}\n}\n${show(scope, "first")}`;
  }],
  contacts: [5, (scope) => {
    const { inside } = vary(scope, { inside: ["", "g.applyImpulse(pair.b, 0, 2000, 0);", "pair.a.bumps = (pair.a.bumps || 0) + 1;", "g.state.lastPair = pair;", 'if (pair.b.kind === "shot") g.destroy(pair.b);', "pair.b = pair.a;"] });
    return `const body = ${someBody(scope)};\nfor (const pair of g.contacts()) {\n${show(scope, "pair.a.id", "pair.b.vy")}\n${inside}\n${show(scope, "pair.b === body", "pair.b.vy")}\n}
${show(scope, "g.contacts().length", `g.touching(body, ${scope.dice.pick(['g.entity("floor")', 'g.entity("crate")', "{ x: n }"])})`)}`;
  }],
  shots: [4, (scope) => {
    const { after } = vary(scope, { after: ["", "spec.x = 9;", "spec.trail.push(n);", "g.destroy(shot);", "g.destroy(shot);\ng.applyImpulse(shot, 1, 0, 0);", "g.setVelocity(spec, 1, 0, 0);"] });
    return `const spec = {};\nspec.kind = "shot";\nspec.radius = 200;\nspec.x = 300 * n;\nspec.y = 1300;\nspec.trail = [n];\nif (${sometimes(scope)}) spec.vy = -6000;\nconst shot = g.dynamicBody(spec);\n${after}
${show(scope, "shot.x", "shot.vy", "shot.trail.length", "spec.vy")}\nfor (const each of g.entitiesOfKind("shot")) if (each.y < 700) g.destroy(each);`;
  }],
};
