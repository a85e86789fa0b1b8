// Thirty bodies that keep bumping into each other in a pen, for the benchmark of snapshots.
const WALLS = [[4000, 0, 400, 8000], [-4000, 0, 400, 8000], [0, 4000, 8000, 400], [0, -4000, 8000, 400]];

function setup(g) {
  g.fixedBody({ shape: "box", y: -500, width: 9000, height: 1000, depth: 9000 });
  for (const wall of WALLS) {
    g.fixedBody({ shape: "box", x: wall[0], y: 2000, z: wall[1], width: wall[2], height: 4000, depth: wall[3] });
  }
  for (const i of range(25)) {
    const x = (i % 5 - 2) * 1300, z = (div(i, 5) - 2) * 1300;
    g.dynamicBody({ kind: "toy", shape: i % 2 === 0 ? "ball" : "box", x: x, y: 600, z: z });
  }
}

function tick(g) {
  const toys = g.entitiesOfKind("toy");
  g.applyImpulse(toys[g.random(toys.length)], g.random(8001) - 4000, 0, g.random(8001) - 4000);
  if (g.tick === 900) g.drawMatch();
}

function bot() {}
