function tick(g, input) {
  const s = g.state;
  s.n = 1.5; // refused
  s.n = 2.0; // refused
  s.n = 1e-3; // refused
  s.n = 1e999; // refused
  s.n = 010; // refused
  s.n = 10n; // refused
  s.n = /"[(/]+/g; // refused
  s.n = "\ud83d"; // refused
  s.n = `\ude00`; // refused
  s.n = tick`text`; // refused
  s.n = [1, , 3]; // refused
  s.n = [...s.list]; // refused
  s.n = max(...s.list); // refused
  s.n = { ...s }; // refused
  s.n = { [s.n]: 1 }; // refused
  s.n = { 0.5: 1 }; // refused
  s.n = { get x() { return 1; } }; // refused
  s.n = { x() { return 1; } }; // refused
  s.n = { "prototype": 1 }; // refused
  s.n = s.__proto__; // refused
  s["constructor"] = 1; // refused
}
