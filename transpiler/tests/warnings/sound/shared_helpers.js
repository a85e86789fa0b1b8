// Helpers that several entry points share, each within what it may do.
const ORIGIN = { x: 0, y: 0 };
const NONE = [];
const TABLE = filled(4);

function filled(count) {
  const list = [];
  for (const i of range(0, count)) list.push(i);
  return list;
}
function copy(source) {
  const result = {};
  for (const key of keys(source)) result[key] = source[key];
  return result;
}
function play(api, board, move) {
  board.cells[move] = 1;
  if (api) api.effect("played", { move });
}
function score(g, board, isReal) {
  board.points += 1;
  if (isReal && board.points > 9) g.drawMatch();
}
function settle(g, board) {
  if (board.isTrial) return;
  g.effect("settled", {});
}
function merged(base, changes) {
  const result = copy(base);
  for (const key of keys(changes)) result[key] = changes[key];
  return result;
}
function cheer(g, board) {
  if (board.isLoud) g.effect("cheer", {});
}
function boo(g) {
  if (g.state.hushes === 0) g.effect("boo", {});
}
function pick(g, who) {
  if (who === "rules") return g.random(4);
  return g.tick % 4;
}
function paths(state) {
  if (!state.paths) state.paths = filled(3);
  return state.paths;
}
function add(list, item) {
  if (list === NONE) return [item];
  list.push(item);
  return list;
}

function setup(g) {
  g.state = { board: { cells: TABLE.slice(), points: 0, isTrial: false, isLoud: true }, at: ORIGIN, list: NONE, hushes: 0 };
  g.state.at = copy(ORIGIN);
  paths(g.state);
}
function tick(g, input) {
  const s = g.state;
  play(g, s.board, pick(g, "rules"));
  score(g, s.board, true);
  settle(g, s.board);
  cheer(g, s.board);
  boo(g);
  s.at.x += 1;
  s.list = add(s.list, add(NONE, 1).length);
}
function bot(g, owner) {
  const trial = copy(g.state.board);
  trial.cells = trial.cells.slice();
  trial.isTrial = true;
  play(null, trial, pick(g, "bot"));
  score(g, trial, false);
  settle(g, trial);
  cheer(g, merged(trial, { isLoud: false }));
  g.state.hushes++;
  boo(g);
  g.state.hushes--;
  g.state.thought = g.tick;
  return {};
}
function visualState(g) {
  const view = copy(g.state);
  view.board = copy(view.board);
  view.board.cells = filled(4);
  play(null, view.board, 0);
  view.paths = paths(g.state);
  return view;
}
function controls(m, input) {
  if (!m.memo.taps) m.memo.taps = filled(0);
  m.memo.taps.push(input.touches.length);
  return m.memo.taps.slice(0, 4);
}
