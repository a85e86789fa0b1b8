async function load() { return 1; } // refused
function* steps() { } // refused
function step(by = 1) { return by; } // refused
function count(...items) { return items.length; } // refused
function place({ x, z }) { return x + z; } // refused
function twice(a, a) { return a; } // refused
function twice(b) { return b; } // refused
const half = (n) => div(n, 2); // refused
class Ball { } // refused

function tick(g, input) {
  const s = g.state;
  s.n = half(inner(1));
  function inner(n) { return n; } // refused
  s.f = function () { return 1; }; // refused
  s.f = step; // refused
  s.f = abs; // refused
  s.n = s(1); // refused
  s.n = s.table[0](1); // refused
  s.n = new Ball(); // refused
  s.n = this.n; // refused
  s.n = arguments.length; // refused
  const min = min(1, 2); // refused
}
