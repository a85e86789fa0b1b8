function tick(g) {
  const s = { line: [0, 0] }, rows = [[0, 0], [0, 0]], r = g.tick % 2;
  for (const c of range(2)) g.state = s.line[c] + rows[r][c];
}
