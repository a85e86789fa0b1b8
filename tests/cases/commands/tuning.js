// parameters: SIZE AREA LABEL LOUD WAIT
const STEP = 3, SIZE = 2;
const AREA = SIZE * SIZE;
const LABEL = "cell";
const LOUD = false;
const WAIT = 0;
const FIXED = [10, 20];
const CELLS = cells();
const LATE = 7;
const meta = { countdown: WAIT, opponents: [{ name: `${LABEL} ${SIZE}` }] };

function cells() {
  const made = [];
  for (const index of range(SIZE === 5 ? LATE : SIZE)) made.push({ name: LABEL + index, at: index * STEP, fixed: FIXED });
  return made;
}

function setup(g) {
  g.state = { area: AREA, cells: CELLS, isShared: CELLS.length > 0 && CELLS[0].fixed === FIXED, named: {} };
  for (const cell of CELLS) g.state.named[cell.name] = cell.name === "cell" + 1;
}

function tick(g) {
  if (LOUD) CELLS[0].at = 1;
}

function bot() {}
