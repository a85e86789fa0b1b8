// Siege Lanes: a tower defence for two.
//
// Each player has a yard with a gate at the top and a keep at the bottom. Build towers in your own yard
// to make the way long, and hire creeps to walk through the other. Every creep hired raises your income.
// A tower may never close the way completely.
//
// Touch: pick a button in the bar, then a cell. Keys: arrows, 1-3 build or upgrade, Z X C V hire.

const meta = {
  countdown: 60,
  devices: "both",
  interpolate: true,
  view: { width: 20000, height: 16000 },
  frameColor: "#4a3b28",
  opponents: [
    { name: "Squire", description: "Builds wherever there is room", think: 24, sites: 3, greed: 25 },
    { name: "Castellan", description: "Builds a proper maze", think: 12, sites: 7, greed: 45 },
  ],
  sounds: {
    build: { self: "[.6,,260,,.04,.1,1]" },
    leak: { self: "[1,,110,.01,.1,.3,2]", other: "[.5,,660,.01,.05,.15]" },
    blast: "[.5,.2,80,,.05,.2,4]",
  },
};

const COLS = 9;
const ROWS = 13;
const CELL = 1000;
const GATE = { col: 4, row: 0 };
const KEEP = { col: 4, row: ROWS - 1 };
const SEATS = ["player1", "player2"];
const NEIGHBOURS = [{ dc: 0, dr: 1 }, { dc: 1, dr: 0 }, { dc: -1, dr: 0 }, { dc: 0, dr: -1 }];
const UNREACHED = 999;

const PAYDAY = 150;
const WAVE_EVERY = 240;
const TIME_LIMIT = 30 * 150;
const MAX_LEVEL = 3;
const MAX_QUEUE = 24;

const TOWERS = {
  arrow: { cost: 10, reach: 2300, reload: 14, damage: 7, shotSpeed: 520 },
  cannon: { cost: 26, reach: 2700, reload: 42, damage: 20, shotSpeed: 300, splash: 1100, groundOnly: true },
  frost: { cost: 18, reach: 1800, reload: 26, damage: 2, shotSpeed: 420, chill: 50 },
};
const TOWER_TYPES = keys(TOWERS);

const CREEPS = {
  rat: { cost: 6, income: 1, hp: 22, speed: 110, count: 3, bounty: 1 },
  ogre: { cost: 20, income: 3, hp: 190, speed: 55, count: 1, bounty: 4, armour: 3 },
  bat: { cost: 16, income: 2, hp: 34, speed: 85, count: 2, bounty: 2, flies: true },
  slime: { cost: 24, income: 3, hp: 90, speed: 65, count: 1, bounty: 2, splitsInto: "rat" },
};
const CREEP_TYPES = keys(CREEPS);
const HIRE_KEYS = ["KeyZ", "KeyX", "KeyC", "KeyV"];
const BUILD_KEYS = ["Digit1", "Digit2", "Digit3"];

function other(seat) {
  return seat === "player1" ? "player2" : "player1";
}

function centre(index) {
  return index * CELL + div(CELL, 2);
}

function inYard(col, row) {
  return col >= 0 && col < COLS && row >= 0 && row < ROWS;
}

function makeGrid(value) {
  const grid = [];
  for (let row = 0; row < ROWS; row++) {
    const line = [];
    for (let col = 0; col < COLS; col++) line.push(value);
    grid.push(line);
  }
  return grid;
}

function distanceSquared(a, b) {
  const dx = a.x - b.x;
  const dz = a.z - b.z;
  return dx * dx + dz * dz;
}

// ---- finding the way ----

// Steps from every cell to the keep. `extra` is a cell to treat as built on, or null.
function flood(plots, extra) {
  const steps = makeGrid(UNREACHED);
  steps[KEEP.row][KEEP.col] = 0;
  const queue = [KEEP];
  while (queue.length > 0) {
    const here = queue.shift();
    for (const n of NEIGHBOURS) {
      const col = here.col + n.dc;
      const row = here.row + n.dr;
      if (!inYard(col, row) || plots[row][col] !== null || steps[row][col] !== UNREACHED) continue;
      if (extra && extra.col === col && extra.row === row) continue;
      steps[row][col] = steps[here.row][here.col] + 1;
      queue.push({ col, row });
    }
  }
  return steps;
}

function downhill(steps, col, row) {
  let best = { col, row };
  for (const n of NEIGHBOURS) {
    const c = col + n.dc;
    const r = row + n.dr;
    if (inYard(c, r) && steps[r][c] < steps[best.row][best.col]) best = { col: c, row: r };
  }
  return best;
}

function route(steps) {
  const cells = [GATE];
  let at = GATE;
  while (steps[at.row][at.col] > 0) {
    at = downhill(steps, at.col, at.row);
    cells.push(at);
  }
  return cells;
}

// The new distances if a tower may stand there, or null.
function tryPlot(g, seat, cell) {
  const yard = g.state.yards[seat];
  if (!inYard(cell.col, cell.row) || cell.row === GATE.row || cell.row === KEEP.row) return null;
  if (yard.plots[cell.row][cell.col] !== null) return null;
  const steps = flood(yard.plots, cell);
  if (steps[GATE.row][GATE.col] === UNREACHED) return null;
  for (const creep of g.entitiesOfKind("creep")) {
    if (creep.yard !== seat || CREEPS[creep.type].flies) continue;
    if (steps[creep.goal.row][creep.goal.col] === UNREACHED) return null;
  }
  return steps;
}

// ---- orders ----

function setup(g) {
  g.state.yards = {};
  g.state.wave = 0;
  for (const seat of SEATS) {
    const plots = makeGrid(null);
    g.state.yards[seat] = {
      plots,
      steps: flood(plots, null),
      lives: 20,
      gold: 60,
      income: 10,
      queue: [],
      cursor: { col: 4, row: 6 },
      tool: "arrow",
      mood: g.random(10000),
    };
  }
}

function upgradeCost(tower) {
  return TOWERS[tower.type].cost * (tower.level + 1);
}

function build(g, seat, type, cell) {
  const yard = g.state.yards[seat];
  if (!inYard(cell.col, cell.row)) return;
  const standing = yard.plots[cell.row][cell.col];
  if (standing) {
    if (standing.level < MAX_LEVEL && yard.gold >= upgradeCost(standing)) {
      yard.gold -= upgradeCost(standing);
      standing.level++;
    }
    return;
  }
  if (yard.gold < TOWERS[type].cost) return;
  const steps = tryPlot(g, seat, cell);
  if (!steps) return;
  yard.gold -= TOWERS[type].cost;
  yard.steps = steps;
  yard.plots[cell.row][cell.col] = g.spawn({
    kind: "tower", owner: seat, type, x: centre(cell.col), z: centre(cell.row), level: 1, wait: 0, facing: 0,
  });
  g.effect("build", { owner: seat, type, col: cell.col, row: cell.row });
}

function hire(g, seat, type) {
  const yard = g.state.yards[seat];
  const queue = g.state.yards[other(seat)].queue;
  const kind = CREEPS[type];
  if (yard.gold < kind.cost || queue.length >= MAX_QUEUE) return;
  yard.gold -= kind.cost;
  yard.income += kind.income;
  for (let i = 0; i < kind.count; i++) queue.push(type);
}

function readPerson(yard, input) {
  const orders = [];
  for (const touch of input.touches) {
    if (!touch.pressed) continue;
    if (touch.y > input.h - 200) {
      const button = min(6, div(touch.x * 7, input.w));
      if (button < 3) yard.tool = TOWER_TYPES[button];
      else orders.push({ hire: CREEP_TYPES[button - 3] });
    } else {
      const cell = { col: div(touch.x * COLS, input.w), row: div(touch.y * ROWS, input.h - 200) };
      orders.push({ build: yard.tool, cell });
    }
  }
  for (const key of input.keys) {
    if (!key.pressed) continue;
    const cursor = yard.cursor;
    if (key.code === "ArrowLeft") cursor.col = max(0, cursor.col - 1);
    else if (key.code === "ArrowRight") cursor.col = min(COLS - 1, cursor.col + 1);
    else if (key.code === "ArrowUp") cursor.row = max(0, cursor.row - 1);
    else if (key.code === "ArrowDown") cursor.row = min(ROWS - 1, cursor.row + 1);
    else if (BUILD_KEYS.includes(key.code)) orders.push({ build: TOWER_TYPES[BUILD_KEYS.indexOf(key.code)], cell: cursor });
    else if (HIRE_KEYS.includes(key.code)) orders.push({ hire: CREEP_TYPES[HIRE_KEYS.indexOf(key.code)] });
  }
  return orders;
}

// ---- the battle ----

function release(g, seat, type, x, z, goal) {
  const wave = g.state.wave;
  const hp = div(CREEPS[type].hp * (100 + wave * 12 + wave * wave * 2), 100);
  g.spawn({ kind: "creep", owner: other(seat), yard: seat, type, x, z, goal, hp, maxHp: hp, chilled: 0 });
}

function walk(g, creep) {
  const kind = CREEPS[creep.type];
  const yard = g.state.yards[creep.yard];
  let speed = kind.speed;
  if (creep.chilled > 0) {
    creep.chilled--;
    speed = div(speed * 55, 100);
  }
  const dx = centre(creep.goal.col) - creep.x;
  const dz = centre(creep.goal.row) - creep.z;
  if (abs(dx) + abs(dz) > speed) {
    const step = normalize(dx, dz, speed);
    creep.x += step.x;
    creep.z += step.z;
  } else if (creep.goal.col === KEEP.col && creep.goal.row === KEEP.row) {
    yard.lives--;
    creep.hp = 0;
    g.effect("leak", { owner: creep.yard, lives: yard.lives });
    g.destroy(creep);
  } else {
    creep.x += dx;
    creep.z += dz;
    creep.goal = kind.flies ? KEEP : downhill(yard.steps, creep.goal.col, creep.goal.row);
  }
}

function stepsLeft(yard, creep) {
  return CREEPS[creep.type].flies ? KEEP.row - div(creep.z, CELL) : yard.steps[creep.goal.row][creep.goal.col];
}

// A tower shoots at whoever in its reach is nearest to the keep.
function aim(g, tower, creeps) {
  if (tower.wait > 0) {
    tower.wait--;
    return;
  }
  const kind = TOWERS[tower.type];
  const yard = g.state.yards[tower.owner];
  const reach = kind.reach + (tower.level - 1) * 250;
  let target = null;
  for (const creep of creeps) {
    if (kind.groundOnly && CREEPS[creep.type].flies) continue;
    if (distanceSquared(tower, creep) > reach * reach) continue;
    if (target === null || stepsLeft(yard, creep) < stepsLeft(yard, target)) target = creep;
  }
  if (target === null) return;
  tower.wait = kind.reload;
  tower.facing = g.atan2(target.z - tower.z, target.x - tower.x);
  const damage = kind.damage * tower.level + g.random(3);
  g.spawn({ kind: "shot", owner: tower.owner, type: tower.type, x: tower.x, z: tower.z, target, damage });
}

function wound(g, creep, damage) {
  if (creep.hp <= 0) return;
  const kind = CREEPS[creep.type];
  creep.hp -= max(1, damage - (kind.armour || 0));
  if (creep.hp > 0) return;
  g.state.yards[creep.yard].gold += kind.bounty;
  if (kind.splitsInto) {
    for (const offset of [-150, 0, 150]) release(g, creep.yard, kind.splitsInto, creep.x + offset, creep.z, creep.goal);
  }
  g.destroy(creep);
}

function fly(g, shot, creeps) {
  const kind = TOWERS[shot.type];
  const target = shot.target;
  if (distanceSquared(shot, target) > kind.shotSpeed * kind.shotSpeed) {
    const step = normalize(target.x - shot.x, target.z - shot.z, kind.shotSpeed);
    shot.x += step.x;
    shot.z += step.z;
    return;
  }
  if (kind.splash) {
    g.effect("blast", { owner: shot.owner, x: target.x, z: target.z });
    for (const creep of creeps) {
      if (!CREEPS[creep.type].flies && distanceSquared(creep, target) <= kind.splash * kind.splash) wound(g, creep, shot.damage);
    }
  } else {
    if (kind.chill) target.chilled = kind.chill;
    wound(g, target, shot.damage);
  }
  g.destroy(shot);
}

function tick(g, input) {
  const state = g.state;
  const clock = g.roundTick + 1;
  if (clock % WAVE_EVERY === 0) state.wave++;

  for (const seat of SEATS) {
    const yard = state.yards[seat];
    for (const order of input[seat].orders || readPerson(yard, input[seat])) {
      if (order.hire) hire(g, seat, order.hire);
      else build(g, seat, order.build, order.cell);
    }
    yard.mood = g.random(10000);
    if (clock % PAYDAY === 0) yard.gold += yard.income;
    if (clock % WAVE_EVERY === 0) {
      for (let i = 0; i < 3 + state.wave; i++) yard.queue.push(i % 5 === 4 ? "ogre" : "rat");
    }
    if (clock % 6 === 0 && yard.queue.length > 0) {
      release(g, seat, yard.queue.shift(), centre(GATE.col) + g.random(601) - 300, 0, GATE);
    }
  }

  const invaders = { player1: [], player2: [] };
  for (const creep of g.entitiesOfKind("creep")) {
    walk(g, creep);
    if (creep.hp > 0) invaders[creep.yard].push(creep);
  }
  for (const entity of g.entities) {
    if (entity.kind === "tower") aim(g, entity, invaders[entity.owner]);
    else if (entity.kind === "shot") fly(g, entity, invaders[entity.owner]);
  }

  const first = state.yards.player1.lives;
  const second = state.yards.player2.lives;
  if (first <= 0 || second <= 0 || clock >= TIME_LIMIT) {
    if (first === second) g.drawMatch();
    else g.winMatch(first > second ? "player1" : "player2");
  }
}

// ---- the CPU ----

// A good plot makes the way longer, and has much of it within reach.
function worth(steps, cell, reach) {
  const spot = { x: centre(cell.col), z: centre(cell.row) };
  let score = steps[GATE.row][GATE.col] * 3;
  for (const at of route(steps)) {
    if (distanceSquared(spot, { x: centre(at.col), z: centre(at.row) }) <= reach * reach) score += 2;
  }
  return score;
}

function choosePlot(g, seat, type, tries) {
  const yard = g.state.yards[seat];
  const way = route(yard.steps);
  let best = null;
  for (let i = 0; i < tries; i++) {
    const cell = way[(yard.mood + i * 5) % way.length];
    const side = NEIGHBOURS[(yard.mood + i) % 4];
    const plot = i % 2 === 0 ? cell : { col: cell.col + side.dc, row: cell.row + side.dr };
    const steps = tryPlot(g, seat, plot);
    if (!steps) continue;
    const score = worth(steps, plot, TOWERS[type].reach);
    if (!best || score > best.score) best = { cell: plot, score };
  }
  return best && best.cell;
}

function bot(g, owner) {
  const me = meta.opponents[g.cpu[owner]];
  const yard = g.state.yards[owner];
  if (g.roundTick % me.think !== 0 || yard.gold < 26) return { orders: [] };

  const towers = [];
  for (const tower of g.entitiesOfKind("tower")) {
    if (tower.owner === owner) towers.push(tower);
  }
  if (towers.length >= 4 && yard.mood % 100 < me.greed) {
    return { orders: [{ hire: CREEP_TYPES[div(yard.mood, 100) % CREEP_TYPES.length] }] };
  }
  if (towers.length >= 12 && yard.mood % 3 === 0) {
    const tower = towers[div(yard.mood, 3) % towers.length];
    return { orders: [{ build: tower.type, cell: { col: div(tower.x, CELL), row: div(tower.z, CELL) } }] };
  }
  const type = towers.length % 4 === 3 ? "cannon" : towers.length % 7 === 5 ? "frost" : "arrow";
  const cell = choosePlot(g, owner, type, me.sites);
  return { orders: cell ? [{ build: type, cell }] : [] };
}

function visualState(g) {
  const yards = {};
  for (const seat of SEATS) {
    const yard = g.state.yards[seat];
    yards[seat] = {
      lives: yard.lives, gold: yard.gold, income: yard.income, waiting: yard.queue.length,
      cursor: yard.cursor, tool: yard.tool, way: route(yard.steps),
    };
  }
  return { yards, wave: g.state.wave, secondsLeft: div(TIME_LIMIT - g.roundTick, 30) };
}
