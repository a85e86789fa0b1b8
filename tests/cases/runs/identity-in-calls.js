// An object that a member of g compares keeps its identity, however small it is and though nothing writes to it.
function setup(g) {}

function tick(g) {
  const red = { team: g.tick }, blue = { team: g.tick };
  const unit = g.spawn({});
  unit.kind = red;
  g.state.kinds = [g.entitiesOfKind(red).length, g.entitiesOfKind(blue).length, g.entitiesOfKind({ team: g.tick }).length];
  g.state.absent = [g.entity(red), [red].includes(red), [red].indexOf(blue)];
  g.destroy(blue);
  if (g.tick === 2) { g.drawMatch(); }
}

function bot(g, owner) { return {}; }
