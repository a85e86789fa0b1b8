// parameters: COUNT
const LIST = [1];
const COUNT = 2;
const BEFORE = LIST.length;
const FILLED = LIST.push(COUNT);
const AFTER = LIST.push(9) + LIST[1];
const HUGE = COUNT * 1000000000000000;

function setup(g) {
  g.state = [LIST, BEFORE, FILLED, AFTER];
}

function tick() {}

function bot() {}
