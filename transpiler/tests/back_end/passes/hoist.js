function tick(g) {
  const s = { line: range(g.random(9)) }, rows = [[1, 2], [3, 4]], r = g.tick % 2;
  for (const c of range(2)) g.state = s.line[c] + rows[r][c];
}
