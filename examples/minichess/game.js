// Minichess: all the pieces of chess on a board of five by five.
//
// Pawns step one square and become queens; there is no castling. Take the king to win.
// After 30 moves each, or when a position comes up a third time, the stronger army wins.
// Tap a piece and then its square, or use the arrow keys and Space.

const meta = {
  countdown: 30,
  devices: "both",
  view: { width: 6000, height: 9000 },
  frameColor: "#5b4632",
  opponents: [
    { name: "Novice", description: "Sees one reply", rating: 900, depth: 2, nodes: 400, noise: 120 },
    { name: "Club player", description: "Thinks for a moment", rating: 1400, depth: 4, nodes: 1500, noise: 24 },
  ],
  sounds: { move: "[.5,,240,,.02,.06,1]", capture: "[.8,,140,,.04,.14,4]" },
};

// A set of squares is 25 bits. Square 0 is White's left corner, and square 24 Black's.
const SIZE = 5;
const SQUARES = SIZE * SIZE;
const FULL = (1 << SQUARES) - 1;
const WHITE = 0, BLACK = 1;
const NONE = 0, PAWN = 1, KNIGHT = 2, BISHOP = 3, ROOK = 4, QUEEN = 5, KING = 6;
const BACK_RANK = [ROOK, KNIGHT, BISHOP, QUEEN, KING];
const VALUE = [0, 100, 290, 310, 480, 880, 20000];
const LETTERS = ["", "P", "N", "B", "R", "Q", "K"];
const LAST_RANK = [0b11111 << 20, 0b11111];
const CENTRE = 0b00000_01110_01110_01110_00000;
const WON = 10000;
const INFINITE = 1 << 20;
const MAX_PLIES = 60;
const TURN_TICKS = 900;
const CPU_DELAY = 12;

// The first four run toward higher squares.
const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [-1, 1], [-1, 0], [0, -1], [-1, -1], [1, -1]];
const STRAIGHT = [0, 1, 4, 5];
const DIAGONAL = [2, 3, 6, 7];

function reachTable(steps, distance) {
  const table = [];
  for (let square = 0; square < SQUARES; square++) {
    let set = 0;
    for (const step of steps) {
      for (let n = 1; n <= distance; n++) {
        const file = square % SIZE + step[0] * n;
        const rank = div(square, SIZE) + step[1] * n;
        if (file >= 0 && file < SIZE && rank >= 0 && rank < SIZE) set |= 1 << (rank * SIZE + file);
      }
    }
    table.push(set);
  }
  return table;
}

function rayTables() {
  const tables = [];
  for (const direction of DIRECTIONS) tables.push(reachTable([direction], SIZE));
  return tables;
}

function hashKeys(count) {
  const list = [];
  let x = 0x2545f491;
  while (list.length < count) {
    x ^= x << 13;
    x ^= x >>> 17;
    x ^= x << 5;
    list.push(x);
  }
  return list;
}

const RAYS = rayTables();
const KING_REACH = reachTable(DIRECTIONS, 1);
const KNIGHT_REACH = reachTable([[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]], 1);
const PAWN_STEPS = [reachTable([[0, 1]], 1), reachTable([[0, -1]], 1)];
const PAWN_TAKES = [reachTable([[-1, 1], [1, 1]], 1), reachTable([[-1, -1], [1, -1]], 1)];
const PIECE_KEYS = hashKeys(16 * 32);
const SIDE_KEY = 0x5bd1e995;

// ---- bits ----

function bitCount(set) {
  set -= (set >>> 1) & 0x55555555;
  set = (set & 0x33333333) + ((set >>> 2) & 0x33333333);
  set = (set + (set >>> 4)) & 0x0f0f0f0f;
  return (set + (set >>> 8) + (set >>> 16) + (set >>> 24)) & 0x3f;
}

function lowest(set) {
  return bitCount((set & -set) - 1);
}

function highest(set) {
  set |= set >> 1;
  set |= set >> 2;
  set |= set >> 4;
  set |= set >> 8;
  set |= set >> 16;
  return bitCount(set) - 1;
}

// A move is from | to << 5 | piece << 10 | victim << 13 | promotion << 16.
function fromOf(move) { return move & 31; }
function toOf(move) { return (move >> 5) & 31; }
function pieceOf(move) { return (move >> 10) & 7; }
function victimOf(move) { return (move >> 13) & 7; }
function promotes(move) { return (move & (1 << 16)) !== 0; }

// ---- positions ----

function toggle(position, side, piece, square) {
  const bit = 1 << square;
  position.sides[side] ^= bit;
  position.pieces[piece] ^= bit;
  position.hash ^= PIECE_KEYS[(side << 8) | (piece << 5) | square];
}

function startingPosition() {
  const position = { sides: [0, 0], pieces: [0, 0, 0, 0, 0, 0, 0], turn: WHITE, hash: 0 };
  for (let file = 0; file < SIZE; file++) {
    toggle(position, WHITE, BACK_RANK[file], file);
    toggle(position, WHITE, PAWN, SIZE + file);
    toggle(position, BLACK, PAWN, 3 * SIZE + file);
    toggle(position, BLACK, BACK_RANK[file], 4 * SIZE + file);
  }
  return position;
}

function copyOf(position) {
  return { sides: position.sides.slice(), pieces: position.pieces.slice(), turn: position.turn, hash: position.hash };
}

function pieceAt(position, square) {
  for (let piece = PAWN; piece <= KING; piece++) {
    if ((position.pieces[piece] >> square) & 1) return piece;
  }
  return NONE;
}

function slide(square, directions, occupied) {
  let set = 0;
  for (const d of directions) {
    const ray = RAYS[d][square];
    const blockers = ray & occupied;
    set |= blockers ? ray ^ RAYS[d][d < 4 ? lowest(blockers) : highest(blockers)] : ray;
  }
  return set;
}

function targets(position, side, piece, square) {
  const own = position.sides[side];
  const enemy = position.sides[side ^ 1];
  const occupied = own | enemy;
  if (piece === PAWN) return (PAWN_STEPS[side][square] & ~occupied) | (PAWN_TAKES[side][square] & enemy);
  let set = 0;
  if (piece === KNIGHT) set = KNIGHT_REACH[square];
  else if (piece === KING) set = KING_REACH[square];
  else {
    if (piece !== BISHOP) set |= slide(square, STRAIGHT, occupied);
    if (piece !== ROOK) set |= slide(square, DIAGONAL, occupied);
  }
  return set & ~own;
}

// The moves that land on one of `wanted`.
function movesOf(position, wanted) {
  const side = position.turn;
  const moves = [];
  for (let piece = PAWN; piece <= KING; piece++) {
    for (let men = position.pieces[piece] & position.sides[side]; men !== 0; men &= men - 1) {
      const from = lowest(men);
      for (let set = targets(position, side, piece, from) & wanted; set !== 0; set &= set - 1) {
        const to = lowest(set);
        let move = from | (to << 5) | (piece << 10);
        if (position.sides[side ^ 1] & (1 << to)) move |= pieceAt(position, to) << 13;
        if (piece === PAWN && LAST_RANK[side] & (1 << to)) move |= 1 << 16;
        moves.push(move);
      }
    }
  }
  return moves;
}

// Everything is an exclusive or, so the same call makes a move and takes it back.
function flip(position, side, move) {
  toggle(position, side, pieceOf(move), fromOf(move));
  toggle(position, side, promotes(move) ? QUEEN : pieceOf(move), toOf(move));
  if (victimOf(move) !== NONE) toggle(position, side ^ 1, victimOf(move), toOf(move));
  position.turn ^= 1;
  position.hash ^= SIDE_KEY;
}

function material(position, side) {
  let sum = 0;
  for (let piece = PAWN; piece < KING; piece++) sum += VALUE[piece] * bitCount(position.pieces[piece] & position.sides[side]);
  return sum;
}

// ---- the match ----

function setup(g) {
  const position = startingPosition();
  g.state = {
    position,
    seats: g.random(2) === 0 ? ["player1", "player2"] : ["player2", "player1"],
    legal: movesOf(position, FULL),
    history: [position.hash],
    last: null,
    held: null,
    cursor: 7,
    timer: 0,
    dice: g.random(1 << 30),
  };
}

function squareChosen(state, input) {
  for (const touch of input.touches) {
    const file = div(touch.x * SIZE, input.w);
    const down = touch.y - div(input.h - input.w, 2);
    if (touch.pressed && file < SIZE && down >= 0 && down < input.w) return (SIZE - 1 - div(down * SIZE, input.w)) * SIZE + file;
  }
  for (const key of input.keys) {
    if (!key.pressed) continue;
    if (key.code === "Space") return state.cursor;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: SIZE, ArrowDown: -SIZE }[key.code];
    if (step) state.cursor = (state.cursor + step + SQUARES) % SQUARES;
  }
  return null;
}

function moveChosen(state, input) {
  if (has(input, "move")) return input.move;
  const square = squareChosen(state, input);
  if (square === null) return 0;
  for (const move of state.legal) {
    if (fromOf(move) === state.held && toOf(move) === square) return move;
  }
  state.held = (state.position.sides[state.position.turn] >> square) & 1 ? square : null;
  return 0;
}

function adjudicate(g) {
  const lead = material(g.state.position, WHITE) - material(g.state.position, BLACK);
  if (abs(lead) < VALUE[PAWN]) g.drawMatch();
  else g.winMatch(g.state.seats[lead > 0 ? WHITE : BLACK]);
}

function tick(g, input) {
  const state = g.state;
  const position = state.position;
  const side = position.turn;
  let move = moveChosen(state, input[state.seats[side]]);
  if (++state.timer >= TURN_TICKS) move = state.legal[g.random(state.legal.length)];
  if (!state.legal.includes(move)) return;

  flip(position, side, move);
  g.effect(victimOf(move) ? "capture" : "move", { owner: state.seats[side], from: fromOf(move), to: toOf(move) });
  state.last = move;
  state.held = null;
  state.timer = 0;
  state.dice = g.random(1 << 30);
  state.legal = movesOf(position, FULL);

  let repeats = 0;
  for (const hash of state.history) {
    if (hash === position.hash) repeats++;
  }
  state.history.push(position.hash);
  if (victimOf(move) === KING) g.winMatch(state.seats[side]);
  else if (repeats >= 2 || state.history.length > MAX_PLIES || state.legal.length === 0) adjudicate(g);
}

// ---- the CPU ----

const MEMORY = 1024;

function evaluate(position) {
  const side = position.turn;
  const own = position.sides[side];
  const enemy = position.sides[side ^ 1];
  const pawns = position.pieces[PAWN];
  const nearlyHome = [LAST_RANK[WHITE] >> SIZE, LAST_RANK[BLACK] << SIZE];
  return material(position, side) - material(position, side ^ 1)
    + 12 * (bitCount(own & CENTRE) - bitCount(enemy & CENTRE))
    + 45 * (bitCount(own & pawns & nearlyHome[side]) - bitCount(enemy & pawns & nearlyHome[side ^ 1]));
}

function urgency(move, hint) {
  if (move === hint) return 1000;
  return (victimOf(move) ? 16 * victimOf(move) - pieceOf(move) : 0) + (promotes(move) ? 60 : 0);
}

// Brings the most urgent of the moves that are left to the front.
function nextMove(node) {
  const moves = node.moves;
  let pick = node.next;
  for (let i = pick + 1; i < moves.length; i++) {
    if (urgency(moves[i], node.hint) > urgency(moves[pick], node.hint)) pick = i;
  }
  const move = moves[pick];
  moves[pick] = moves[node.next];
  moves[node.next++] = move;
  return move;
}

// Past the last ply only captures are tried, and the side to move may decline them all.
function open(position, memory, depth, alpha, beta) {
  const node = { moves: [], next: 0, move: 0, best: 0, hint: 0, depth, alpha, beta };
  if (depth <= 0) {
    node.alpha = max(alpha, evaluate(position));
    if (node.alpha < beta) node.moves = movesOf(position, position.sides[position.turn ^ 1]);
    return node;
  }
  const known = memory[position.hash & (MEMORY - 1)];
  if (known !== null && known.hash === position.hash) node.hint = known.move;
  node.moves = movesOf(position, FULL);
  return node;
}

// Alpha-beta to one depth. Gives 0 if it runs out of nodes.
function search(position, thought, depth) {
  const stack = [open(position, thought.memory, depth, -INFINITE, INFINITE)];
  while (thought.nodesLeft > 0) {
    let node = stack[stack.length - 1];
    let score;
    if (node.next < node.moves.length && node.alpha < node.beta) {
      node.move = nextMove(node);
      if (victimOf(node.move) !== KING) {
        thought.nodesLeft--;
        flip(position, position.turn, node.move);
        const whim = stack.length === 1 ? whimFor(thought, node.move) : 0;
        stack.push(open(position, thought.memory, node.depth - 1, whim - node.beta, whim - node.alpha));
        continue;
      }
      score = WON - stack.length;
    } else {
      const done = stack.pop();
      if (done.best && done.depth > 0) thought.memory[position.hash & (MEMORY - 1)] = { hash: position.hash, move: done.best };
      if (stack.length === 0) return done.best;
      node = stack[stack.length - 1];
      flip(position, position.turn ^ 1, node.move);
      score = (stack.length === 1 ? whimFor(thought, node.move) : 0) - done.alpha;
    }
    if (score > node.alpha) {
      node.alpha = score;
      node.best = node.move;
    }
  }
  return 0;
}

// A small liking for some first moves, so that no two games are the same.
function whimFor(thought, move) {
  return ((thought.dice ^ PIECE_KEYS[move & 511]) >>> 4) % thought.noise;
}

function bot(g, owner) {
  const state = g.state;
  if (state.seats[state.position.turn] !== owner || state.timer < CPU_DELAY) return { move: 0 };
  const me = meta.opponents[g.cpu[owner]];
  const thought = { memory: [], nodesLeft: me.nodes, dice: state.dice, noise: me.noise };
  for (let i = 0; i < MEMORY; i++) thought.memory.push(null);

  let move = state.legal[0];
  for (let depth = 1; depth <= me.depth && thought.nodesLeft > 0; depth++) {
    move = search(copyOf(state.position), thought, depth) || move;
  }
  return { move };
}

function visualState(g) {
  const state = g.state;
  const men = [];
  for (const side of [WHITE, BLACK]) {
    for (let set = state.position.sides[side]; set !== 0; set &= set - 1) {
      const square = lowest(set);
      men.push({ square, side, letter: LETTERS[pieceAt(state.position, square)] });
    }
  }
  let hints = 0;
  for (const move of state.legal) {
    if (fromOf(move) === state.held) hints |= 1 << toOf(move);
  }
  const last = state.last === null ? null : [fromOf(state.last), toOf(state.last)];
  return {
    men, hints, last, cursor: state.cursor, turn: state.seats[state.position.turn], white: state.seats[WHITE],
    held: state.held, timer: state.timer, plies: state.history.length - 1,
  };
}
