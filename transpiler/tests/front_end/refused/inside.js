function Pile() {
  this.cards = []; // refused
  this.size = 0;
}
Pile.prototype.half = function () { // refused
  return this.size / 2; // refused
};
Pile.prototype.empty = function () { // refused
  return this.empty(); // refused
};
class Board { // refused
  middle() {
    return this.width * 0.5; // refused
  }
}
const depth = (n) => { // refused
  return depth(n - LATER); // refused
};
const LATER = 1;
const visualState = function (g) { // refused
  return g.stat; // refused
};
if (LATER) { // refused
  nowhere(); // refused
}

function tick(g, input) {
  function inner() { // refused
    const early = late;
    return early ** 3; // refused
  }
  const late = g.state.list.map((item) => { // refused
    const copy = item;
    g.spwan(copy); // refused
  });
  return {
    area() { // refused
      return typeof late; // refused
    },
  };
}
