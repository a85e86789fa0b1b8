// Coin chase: run to the coin before the other player does. Five coins win.
// Move with the arrow keys, or drag a finger or the mouse. view.js draws it.

const meta = {
  countdown: 60,
  devices: "both",
  interpolate: true,
  frameColor: "#16233a",
  sounds: { coin: { self: "[,,900,,.05,.2,1,,,,450,.05]", other: "[.6,,300,,.05,.2,1,,,,-80,.05]" } },
  view: { width: 12000, height: 12000 },
  opponents: [
    { name: "Easy", description: "Often stops to think", rests: 50 },
    { name: "Hard", description: "Hardly ever does", rests: 15 },
  ],
};

// `rulec sim game.js --sweep SPEED=100..200:50` tries other values of a constant.
const SPEED = 150;
const ARENA = "small";
const COINS_TO_WIN = 5;
const REACH = 500;
const TIME_LIMIT = 30 * 120;

const EDGE = { small: 4000, large: 5500 }[ARENA];
/** @type {Seat[]} */
const SEATS = ["player1", "player2"];
const ARROWS = { ArrowLeft: { x: -1, z: 0 }, ArrowRight: { x: 1, z: 0 }, ArrowUp: { x: 0, z: -1 }, ArrowDown: { x: 0, z: 1 } };

// player2 sees the board from the far side.
const SIDE = { player1: 1, player2: -1 };

/** Runs when a round starts. @param {G} g */
function setup(g) {
  g.state.score = { player1: 0, player2: 0 };
  g.state.clock = 0;
  g.state.edge = EDGE;
  g.state.luck = { player1: 0, player2: 0 };
  g.state.runners = {};
  for (const seat of SEATS) {
    g.state.runners[seat] = g.spawn({ kind: "runner", owner: seat, x: 0, z: SIDE[seat] * EDGE });
  }
  g.state.coin = g.spawn({ kind: "coin", x: 0, z: 0 });
}

/** Which way a person wants to go, as they see the board. @param {Input} input */
function steering(input) {
  const way = { x: 0, z: 0 };
  for (const key of input.keys) {
    if (has(ARROWS, key.code)) {
      way.x = way.x + ARROWS[key.code].x;
      way.z = way.z + ARROWS[key.code].z;
    }
  }
  for (const touch of input.touches) {
    way.x = touch.x - touch.sx;
    way.z = touch.y - touch.sy;
  }
  return way;
}

// There are only integers, so a division is `div`.
function move(runner, x, z) {
  const longer = max(1, max(abs(x), abs(z)));
  runner.x = max(-EDGE, min(EDGE, runner.x + div(x * SPEED, longer)));
  runner.z = max(-EDGE, min(EDGE, runner.z + div(z * SPEED, longer)));
}

/**
 * Runs 30 times a second.
 * @param {G} g
 * @param {Inputs} inputs
 */
function tick(g, inputs) {
  const state = g.state;
  const coin = state.coin;
  const near = [];
  for (const seat of SEATS) {
    const input = inputs[seat];
    const runner = state.runners[seat];
    if (has(input, "toward")) {
      move(runner, input.toward.x, input.toward.z);
    } else {
      const way = steering(input);
      move(runner, way.x * SIDE[seat], way.z * SIDE[seat]);
    }
    if (max(abs(runner.x - coin.x), abs(runner.z - coin.z)) < REACH) { near.push(seat); }
    // `bot` may not draw random numbers, so its luck is drawn here.
    state.luck[seat] = g.random(100);
  }

  state.clock = state.clock + 1;
  if (near.length > 0) {
    const owner = near[g.random(near.length)];
    state.score[owner] = state.score[owner] + 1;
    g.effect("coin", { owner: owner, number: state.score[owner], clock: state.clock, x: coin.x, z: coin.z });
    coin.x = g.random(2 * EDGE + 1) - EDGE;
    coin.z = g.random(2 * EDGE + 1) - EDGE;
    if (state.score[owner] === COINS_TO_WIN) { g.winMatch(owner); }
  }
  if (state.clock === TIME_LIMIT) { g.drawMatch(); }
}

/**
 * Gives a CPU's input for this frame.
 * @param {G} g
 * @param {Seat} owner
 */
function bot(g, owner) {
  const state = g.state;
  const runner = state.runners[owner];
  if (state.luck[owner] < meta.opponents[g.cpu[owner]].rests) { return { toward: { x: 0, z: 0 } }; }
  return { toward: { x: state.coin.x - runner.x, z: state.coin.z - runner.z } };
}
