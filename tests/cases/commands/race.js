// A race for the laboratory's tests. With SIDES at 1, it still draws numbers, but they change nothing.
// parameters: SIDES HEAD_START GOAL MIDDLE BEST STYLE p1:BEST p1:STYLE guest2:BEST
// guest: p2 rival.js
// guest: guest1 rival.js

const SIDES = 6;
const HEAD_START = 6;
const GOAL = 60;
const MIDDLE = 5;
const BEST = 10;
const STYLE = "steady";
const STYLES = { slow: -20, steady: 0, bold: 20, broken: null };
const meta = { opponents: [{ name: "Weak" }, { name: "Middle" }, { name: "Best" }] };

function setup(g) {
  g.state = { score: { player1: HEAD_START, player2: 0 }, unused: 0 };
}

function bot(g, owner) {
  const style = STYLES[STYLE];
  if (style === null) return style.luck;
  return { luck: [0, MIDDLE, BEST][g.cpu[owner]] + style };
}

function tick(g, input) {
  const s = g.state;
  s.unused = g.random(1000);
  for (const owner of ["player1", "player2"]) {
    const luck = g.random(100) + 1 <= (input[owner].luck || 0) && SIDES > 1 ? 1 : 0;
    s.score[owner] += g.random(SIDES) + 1 + luck;
    g.effect("step", { owner, turn: g.tick + 1, luck, mood: luck ? "glad" : "calm" });
  }
  if (max(s.score.player1, s.score.player2) < GOAL) return;
  if (s.score.player1 === s.score.player2) g.drawMatch();
  else g.winMatch(s.score.player1 > s.score.player2 ? "player1" : "player2");
}
