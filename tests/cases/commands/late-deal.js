// Waits for three deals, one after another, and notes how many ticks each took.
// parameters: IS_PATIENT

const IS_PATIENT = true;

function setup(g) {
  g.state = { asked: 0, waits: [], rolls: [], open: [] };
}

function bot(g, owner) {
  return {};
}

function tick(g, input) {
  const s = g.state;
  if (g.tick > 0 && (g.dealt("dice") !== null || !IS_PATIENT)) {
    s.rolls.push(g.dealt("dice")[0]);
    s.waits.push(g.tick - s.asked);
    s.open.push(g.random(1000));
  } else if (g.tick > 0) {
    return;
  }
  if (s.rolls.length === 3) return g.drawMatch();
  g.deal("dice", 1, 1000);
  s.asked = g.tick;
}
