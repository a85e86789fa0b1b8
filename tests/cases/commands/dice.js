// The game of the tests of `sim`. A stored result file has this file's fingerprint, so it must never change.
// parameters: SIDES HEAD_START MOTTO FRAGILE

const SIDES = 6;
const HEAD_START = 2;
const MOTTO = "=HYPERLINK(\"x\"),\n賽";
const FRAGILE = false;
const GOAL = SIDES * 5;

const meta = {
  orientation: "landscape",
  opponents: [
    { name: "</svg><script>alert(1)</script>", rating: 1200, luck: 0 },
    { name: "鍛冶屋", rating: 1500, luck: 1 },
    { name: "@SUM(A1)", rating: 1800, luck: 2 },
  ],
};

function setup(g) {
  g.state = { score: { player1: HEAD_START, player2: 0 }, sixes: [], motto: MOTTO, fingers: 0, keys: 0 };
  g.effect("start");
}

function bot(g, owner) {
  return { luck: meta.opponents[g.cpu[owner]].luck };
}

function watch(s, input) {
  s.screen = { wide: input.w > input.h, dp: input.dp || 0 };
  s.fingers = max(s.fingers, input.touches.length);
  s.keys = s.keys + input.keys.length;
}

function tick(g, input) {
  const s = g.state;
  for (const seat of keys(s.score)) {
    if (g.cpu[seat] === null) watch(s, input[seat]);
    const die = g.random(SIDES) + 1;
    s.score[seat] = s.score[seat] + die + (g.random(4) < (input[seat].luck || 0) ? 1 : 0);
    const roll = { turn: g.tick + 1, seat: seat, die: die, round: -die };
    if (die === 6) {
      s.sixes.push(seat);
      roll.cheer = MOTTO;
    }
    g.effect("roll", roll);
  }
  if (FRAGILE && s.sixes.length === 5) s.pace = s.speed * 2;
  if (FRAGILE && s.score.player2 === 13) s.pace = s.nothing.here;
  if (max(s.score.player1, s.score.player2) < GOAL) return;
  if (s.score.player1 === s.score.player2) g.drawMatch();
  else g.winMatch(s.score.player1 > s.score.player2 ? "player1" : "player2");
}

function visualState(g) {
  return g.state.fingers > 2 ? g.state.third.x : null;
}
