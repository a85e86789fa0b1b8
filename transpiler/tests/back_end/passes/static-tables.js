const WEIGHTS = [5, 3, 1];
const RULES = { bonus: 10 };
function tick(g) { g.state.score = WEIGHTS[g.random(3)] + RULES.bonus; }
