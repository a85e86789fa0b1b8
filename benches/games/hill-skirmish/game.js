// Hill Skirmish: two squads take turns on a map of woods, hills and ponds. Each unit may move and then attack.
// Wipe out the other squad, or hold the shrines long enough to collect 30 points.

const meta = {
  opponents: [
    { name: "Captain Rash", caution: 0, greed: 2 },
    { name: "General Wary", caution: 3, greed: 5 },
  ],
};

const WIDTH = 14;
const HEIGHT = 12;
const GOAL = 30;
const LAST_TURN = 80;

const TERRAIN = {
  grass: { cost: 1, cover: 0 },
  wood: { cost: 2, cover: 2 },
  hill: { cost: 3, cover: 3 },
  shrine: { cost: 1, cover: 1 },
  pond: { blocked: true },
};

const CLASSES = {
  soldier: { hp: 20, power: 7, armor: 2, move: 4, reach: 1 },
  archer: { hp: 14, power: 6, armor: 0, move: 4, reach: 3 },
  rider: { hp: 18, power: 8, armor: 1, move: 7, reach: 1 },
  medic: { hp: 12, power: 3, armor: 0, move: 5, reach: 2, heals: 6 },
};

const SQUAD = ["archer", "soldier", "rider", "medic", "soldier", "archer"];
const DIRECTIONS = [[1, 0], [0, 1], [-1, 0], [0, -1]];

// ---- the map ----

function createMap(g) {
  const map = {};
  map.width = WIDTH;
  map.height = HEIGHT;
  map.tiles = [];
  for (let y = 0; y < map.height; y++) {
    const row = [];
    for (let x = 0; x < map.width; x++) row.push("grass");
    map.tiles.push(row);
  }
  const features = ["wood", "wood", "wood", "hill", "pond"];
  for (let i = 0; i < 22; i++) {
    setMirrored(map, 2 + g.random(map.width - 4), g.random(map.height), features[g.random(features.length)]);
  }
  const shrine = { x: 5, y: 1 + g.random(4) };
  setMirrored(map, shrine.x, shrine.y, "shrine");
  map.shrines = [shrine, { x: map.width - 1 - shrine.x, y: map.height - 1 - shrine.y }];
  return map;
}

function setMirrored(map, x, y, type) {
  map.tiles[y][x] = type;
  map.tiles[map.height - 1 - y][map.width - 1 - x] = type;
}

function terrainAt(map, x, y) {
  if (x < 0 || y < 0 || x >= map.width || y >= map.height) return null;
  return TERRAIN[map.tiles[y][x]];
}

function distance(a, b) {
  return abs(a.x - b.x) + abs(a.y - b.y);
}

function keyOf(spot) {
  return spot.x + ":" + spot.y;
}

// ---- units ----

function createUnit(id, type, side, x, y) {
  const unit = { id, type, side, x, y };
  const stats = CLASSES[type];
  for (const name of keys(stats)) unit[name] = stats[name];
  unit.maxHp = unit.hp;
  unit.done = false;
  return unit;
}

function unitAt(state, x, y) {
  for (const unit of state.units) {
    if (unit.x === x && unit.y === y) return unit;
  }
  return null;
}

function nextUnit(state) {
  for (let i = 0; i < state.units.length; i++) {
    if (state.units[i].side === state.active && !state.units[i].done) return state.units[i];
  }
  return null;
}

function damageTo(map, attacker, defender, spot) {
  const strength = div(attacker.power * (attacker.hp + attacker.maxHp), attacker.maxHp * 2);
  return max(1, strength + 2 - defender.armor - terrainAt(map, spot.x, spot.y).cover);
}

// ---- path finding ----

function takeCheapest(open) {
  let best = 0;
  for (let i = 1; i < open.length; i++) {
    if (open[i].cost < open[best].cost) best = i;
  }
  const node = open[best];
  open[best] = open[open.length - 1];
  open.pop();
  return node;
}

// Dijkstra's search from a spot. Units of the other side block the way, if a side is given.
function explore(state, from, limit, side) {
  const visited = {};
  const open = [{ x: from.x, y: from.y, cost: 0, parent: null }];
  while (open.length > 0) {
    const node = takeCheapest(open);
    if (visited[keyOf(node)]) continue;
    visited[keyOf(node)] = node;
    for (const step of DIRECTIONS) {
      const next = { x: node.x + step[0], y: node.y + step[1], cost: node.cost, parent: node };
      const terrain = terrainAt(state.map, next.x, next.y);
      if (!terrain || terrain.blocked || visited[keyOf(next)]) continue;
      const occupant = side && unitAt(state, next.x, next.y);
      if (occupant && occupant.side !== side) continue;
      next.cost += terrain.cost;
      if (next.cost <= limit) open.push(next);
    }
  }
  return visited;
}

function destinations(state, unit) {
  const reached = explore(state, unit, unit.move, unit.side);
  const result = [];
  for (const key of keys(reached)) {
    const occupant = unitAt(state, reached[key].x, reached[key].y);
    if (occupant === null || occupant === unit) result.push(reached[key]);
  }
  return result;
}

function pathTo(node) {
  const path = [];
  for (let at = node; at; at = at.parent) path.unshift({ x: at.x, y: at.y });
  return path;
}

// ---- the computer's orders ----

function pickObjective(state, unit, style) {
  let objective = null;
  let nearest = 1000;
  for (const other of state.units) {
    if (other.side !== unit.side && distance(unit, other) < nearest) {
      nearest = distance(unit, other);
      objective = other;
    }
  }
  for (const shrine of state.map.shrines) {
    const holder = unitAt(state, shrine.x, shrine.y);
    if (holder && holder !== unit && holder.side === unit.side) continue;
    if (distance(unit, shrine) - style.greed < nearest) {
      nearest = distance(unit, shrine) - style.greed;
      objective = shrine;
    }
  }
  return objective;
}

function bot(g, owner) {
  const state = g.state;
  if (state.active !== owner) return {};
  const style = meta.opponents[g.cpu[owner]];
  const unit = nextUnit(state);
  const routes = explore(state, pickObjective(state, unit, style), 40, null);
  let best = null;
  for (const spot of destinations(state, unit)) {
    const route = routes[keyOf(spot)];
    let score = route ? -4 * route.cost : -200;
    if (state.map.tiles[spot.y][spot.x] === "shrine") score += 6 * style.greed;
    let target = null;
    let gain = 0;
    for (const other of state.units) {
      let value = 0;
      if (other.side !== owner) {
        if (distance(spot, other) <= other.move + other.reach) score -= div(damageTo(state.map, other, unit, spot) * style.caution, 4);
        const damage = damageTo(state.map, unit, other, other);
        value = damage >= other.hp ? 60 : damage * 5;
      } else if (unit.heals && other !== unit) {
        value = min(unit.heals, other.maxHp - other.hp) * 4;
      }
      if (value > gain && distance(spot, other) <= unit.reach) {
        gain = value;
        target = other.id;
      }
    }
    if (!best || score + gain > best.score) best = { score: score + gain, x: spot.x, y: spot.y, target };
  }
  return { order: best };
}

// ---- the rules ----

function report(state, text) {
  state.news.push(`Turn ${state.turn}: ${text}`);
  if (state.news.length > 8) state.news.shift();
}

// A person taps where the unit should go, and it attacks the weakest enemy in reach.
function orderFromTouch(state, unit, input) {
  for (const touch of input.touches || []) {
    if (!touch.pressed) continue;
    const order = { x: div(touch.x * WIDTH, input.w), y: div(touch.y * HEIGHT, input.h) };
    let weakest = null;
    for (const other of state.units) {
      if (other.side !== unit.side && distance(order, other) <= unit.reach && (!weakest || other.hp < weakest.hp)) weakest = other;
    }
    if (weakest) order.target = weakest.id;
    return order;
  }
  return null;
}

function carryOut(g, unit, order) {
  const state = g.state;
  for (const spot of destinations(state, unit)) {
    if (spot.x !== order.x || spot.y !== order.y) continue;
    g.effect("march", { id: unit.id, path: pathTo(spot) });
    unit.x = spot.x;
    unit.y = spot.y;
    unit.done = true;
  }
  if (!unit.done) return;
  const survivors = [];
  for (const other of state.units) {
    if (other.id === order.target && distance(unit, other) <= unit.reach) {
      if (other.side === unit.side) {
        other.hp = min(other.maxHp, other.hp + (unit.heals || 0));
        report(state, unit.id + " patches up " + other.id);
      } else {
        const damage = damageTo(state.map, unit, other, other) + g.random(3);
        other.hp -= damage;
        report(state, `${unit.id} hits ${other.id} for ${damage}`);
      }
    }
    if (other.hp > 0) survivors.push(other);
  }
  state.units = survivors;
}

function endTurn(state) {
  for (const unit of state.units) {
    unit.done = false;
    if (unit.side === state.active && state.map.tiles[unit.y][unit.x] === "shrine") state.points[unit.side]++;
  }
  state.active = state.active === "player1" ? "player2" : "player1";
  state.turn++;
}

function setup(g) {
  g.state.map = createMap(g);
  g.state.units = [];
  for (let i = 0; i < SQUAD.length; i++) {
    g.state.units.push(createUnit("red" + i, SQUAD[i], "player1", i % 2, 3 + i));
    g.state.units.push(createUnit("blue" + i, SQUAD[i], "player2", WIDTH - 1 - (i % 2), HEIGHT - 4 - i));
  }
  g.state.points = { player1: 0, player2: 0 };
  g.state.active = g.random(2) ? "player1" : "player2";
  g.state.turn = 1;
  g.state.waited = 0;
  g.state.news = [];
}

function tick(g, input) {
  const state = g.state;
  const side = state.active;
  const unit = nextUnit(state);
  const order = input[side].order || orderFromTouch(state, unit, input[side]);
  if (order) carryOut(g, unit, order);
  if (++state.waited > 300) unit.done = true;
  if (unit.done) state.waited = 0;
  if (!nextUnit(state)) endTurn(state);

  let enemies = 0;
  for (const other of state.units) {
    if (other.side !== side) enemies++;
  }
  if (enemies === 0 || state.points[side] >= GOAL) g.winMatch(side);
  else if (state.turn > LAST_TURN) g.drawMatch();
}
