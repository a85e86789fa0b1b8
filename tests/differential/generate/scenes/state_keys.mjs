// Keys that `setup` gives the state, and that the other entry points rely on. Some are not always there.

import { defineFunction, show, showNumbers, vary } from "./parts.mjs";

/** Gives the statements that end `setup`, and those for `tick`, whose scope this is, and for `bot`. */
export function stateKeys(scope) {
  const { dice, program } = scope;
  const test = dice.pick(["g.random(2) === 0", "g.round === 1", "g.round > 1", "g.cpu.player2 === null", "g.cpu.player2 === 0"]);
  const kept = ["log", ...program.state.fields.map(({ key }) => key)].map((key) => `${key}: g.state.${key}`).join(", ");
  const { before, write, after, later, inBot } = vary(scope, {
    before: ["", `if (${test}) return;`, 'g.effect("early", [g.state.lives, has(g.state, "lives")]);', "g.state.seen = g.state.lives;", `if (${test}) {\ng.endRound();\nreturn;\n}`],
    write: ["g.state.lives = 3;", `if (${test}) g.state.lives = 3;`, "for (let i = g.random(3); i < 1; i++) g.state.lives = 3;", "g.state.lives = (g.state.lives || 0) + 1;",
      "const state = g.state;\nstate.lives = 3;", `const state = g.state;\nif (${test}) g.state = { ${kept} };\nstate.lives = 3;`, `g.state[${test} ? "lives" : "spare"] = 3;`,
      'setKey(g.state, "lives", 3);', "g.state.lives = [3][g.random(2)];", `g.state.lives = (g.state = { ${kept}, goal: 4 }).goal;`],
    after: ["", `if (${test}) g.state = { ${kept} };`, `g.state = { ${kept}, lives: 1 };`, "g.state = assign({}, g.state);", `if (${test}) g.state.rules = {};`],
    later: ["", `if (g.tick === 2) g.state = { ${kept}, goal: 1, rules: {} };`, "if (g.tick === 2) g.state.lives = [][0];", "if (g.tick === 1) g.state.goal = 7;",
      "if (g.tick === 2) g.state.rules = {};", "if (g.tick === 3) g.state.spare = 1;", 'if (g.tick === 2) setKey(g.state.rules, "speed", null);'],
    inBot: ["", "g.state.heard = g.state.lives;", "if (g.tick === 2) g.state.lives = [][0];", `if (g.tick === 2) g.state = { ${kept}, rules: {} };`, "if (g.tick === 1) g.state.goal = 2;"],
  });
  const writes = `g.state.goal = 4;\ng.state.rules = {};\n${before}\n${write}\nif (g.state.rules) g.state.rules.speed = 2;\n${after}`;
  const hasRounds = writes.includes("g.round") || dice.percent(20);
  return {
    setup: dice.percent(50) ? writes : `${defineFunction(scope, "reset", "g", writes)}(g);`,
    tick: `${later}\n${showNumbers(scope, "g.state.lives", "g.state.goal", "g.state.spare")}\n${showNumbers(scope, "g.state.rules.speed")}
${show(scope, dice.pick(['has(g.state, "lives")', "keys(g.state)", "g.state.seen"]))}\n${hasRounds ? "if (g.roundTick === 3) g.endRound();" : ""}`,
    bot: inBot,
  };
}
