// Small objects that reach a method of `g`, which tells two alike ones apart although the game never compares them.

import { show, sometimes, vary } from "./parts.mjs";

export const HOST_IDENTITY = {
  objectAsKind: [4, (scope) => {
    if (!scope.changesWorld) return null;
    const { dice } = scope;
    const made = dice.pick(["{ team: n }", "{ team: 1 }", "{ x: n, z: 1 }", "[n]", "HOMES[n % 2]", "normalize(n, 1)"]);
    const { write, wanted } = vary(scope, {
      write: ["unit.kind = red;", 'setKey(unit, "kind", red);', "unit.kind = itself(red);", `unit.kind = ${sometimes(scope)} ? red : blue;`, "assign(unit, { kind: red });"],
      wanted: ["red", "blue", made, "unit.kind", "{ side: red }.side", "[red, blue][n % 2]", "itself(red)"],
    });
    const stranger = dice.pick(["", "", `g.destroy(${dice.pick(["red", "assign({}, unit)", "{ id: unit.id }"])});`, show(scope, "g.entity(red)")]);
    return `const red = ${made};\nconst blue = ${made};\nconst unit = g.spawn({});\n${write}\n${stranger}
${show(scope, `g.entitiesOfKind(${wanted}).length`, "g.entitiesOfKind(blue).length")}\ng.destroy(unit);`;
  }],
};
