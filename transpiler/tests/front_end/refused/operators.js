function tick(g, input) {
  const s = g.state;
  s.n = (s.a + s.b) / 2; // refused
  s.n /= 2; // refused
  s.n = s.n ** 2; // refused
  s.n **= 2; // refused
  s.n = s.other == null; // refused
  s.n = s.n != 1; // refused
  s.n = s.other ?? 0; // refused
  s.n = s.other?.x; // refused
  s.n = typeof s.n; // refused
  s.n = void 0; // refused
  delete s.n; // refused
  s.n = "n" in s; // refused
  s.n = s.list instanceof Array; // refused
  s.n = (1, 2); // refused
  s.n &&= 2; // refused
  s.n ||= 2; // refused
  s.n ??= 2; // refused
  [s.a, s.b] = [s.b, s.a]; // refused
  const { x, z } = s; // refused
  const [first] = [x, z]; // refused
}
