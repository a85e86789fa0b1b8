// variants: 24
// What visualState and controls may write, while collections move the memo. Player 2 is the person.
// Variants 0 and 1 end in a draw.
const FIXED = { n: 0 };
function bump(o) { o.n += 1; return o; }
function counter() { return { n: 0 }; }
function litter() { for (const i of range(0, 1500)) { const junk = [range(0, 20), "junk" + i]; junk.push(junk); } }

function setup(g) {
  g.state.which = g.cpu.player1;
  g.state.box = counter();
  g.state.list = [counter()];
  g.state.byName = {};
  g.spawn({ n: 0 });
  g.deck("cards", 3);
}

function controls(m, input) {
  const which = m.state.which;
  const memo = m.memo;
  litter();
  if (m.tick === 0) { memo.own = counter(); memo.list = []; memo.input = input; memo.theirs = m.state.box; memo.byName = {}; memo.pick = [0]; }
  bump(memo.own);
  memo.list.push(counter());
  for (const item of memo.list) { bump(item); }
  memo.byName["k" + m.tick % 5] = m.owner + m.tick;
  memo.input.w += 1;
  memo.input.touches.push(m.tick);
  memo.pick[0] += 1;
  if (which === 1) {
    const copy = m.state.list.slice();
    copy.push(bump(counter()));
    m.view("cards").reverse();
    input.keys.push(keys(memo).pop());
    return memo.pick;
  }
  if (m.tick >= 12) {
    if (which === 2) { bump(memo.theirs); }
    if (which === 3) { bump(m.state.list.slice()[0]); }
    if (which === 4) { memo.list.push(FIXED); }
    if (which === 5) { memo.list.unshift(m.state.box); }
    if (which === 6) { m.state.byName["k" + m.tick] = 1; }
    if (which === 7) { m.state.picked.push(1); }
    if (which === 8) { m.state.list.length = 1; }
    if (which === 9) { return [memo.nothing]; }
    if (which === 10) { return [m.tick > 0]; }
    if (which === 11) { return; }
  }
  return [memo.own.n, memo.list[0].n, memo.input.w, memo.input.touches.length, keys(memo.byName).length, memo.theirs.n, +(memo.theirs === m.state.box)];
}

function tick(g, input) {
  litter();
  bump(g.state.box);
  if (g.tick === 6) { g.state.box = counter(); }
  g.state.picked = input.player2.pick;
  g.state.picked[0] += 100;
  g.state.newest = counter();
  if (g.tick === 15) { g.drawMatch(); }
}

function bot(g, owner) { return {}; }

function visualState(g) {
  const s = g.state;
  const which = s.which;
  const view = { own: bump(counter()), box: s.box, list: s.list.concat([counter()]), turned: g.rotate(1, 0, 0) };
  bump(view.list[1]);
  view.turned.x = 5;
  view["k" + g.tick] = [g.entitiesOfKind("entity").pop(), g.shown("cards").shift(), range(0, 3).reverse(), keys(s.box).push(1)];
  if (g.tick < 12) { return view; }
  if (which === 12) { bump(view.box); }
  if (which === 13) { bump(view.list[0]); }
  if (which === 14) { bump(s.newest); }
  if (which === 15) { bump(g.entities[0]); }
  if (which === 16) { bump(FIXED); }
  if (which === 17) { g.state = view; }
  if (which === 18) { s.byName[g.tick] = 1; }
  if (which === 19) { s.list.reverse(); }
  if (which === 20) { s.picked.length = 0; }
  if (which === 21) { s.brandNew = 1; }
  if (which === 22) { g.entities.reverse(); }
  if (which === 23) { tick(g, { player2: { pick: [0] } }); }
  return view;
}
