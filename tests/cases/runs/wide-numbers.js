// Numbers whose low 32 bits are small. Where an address has 32 bits, none may pass for an index, a count or a string.
const WORD = 4294967296;

function setup(g) {
  g.state.records = [{ x: 1, y: 2, name: "a" }, { hp: 3, x: 4 }];
  g.state.items = [10, 20, 30];
}

function tick(g, input) {
  const s = g.state;
  const slots = { 0: "zero", 1: "one", 2: "two" };
  s.found = [];
  for (const high of [WORD, -WORD, WORD * 2097151]) {
    for (const low of range(0, 100)) {
      const key = g.tick < 1000 ? high + g.tick * 100 + low - 50 : "x";
      for (const record of s.records) {
        if (record[key] || has(record, key)) s.found.push(key);
      }
    }
    const index = high + (g.tick % 3);
    s.read = [s.items[index], slots[index], has(slots, index), s.items.slice(0, index), s.items.slice(index), s.items.indexOf(index)];
    s.found.push(s.read);
  }
  if (g.tick === 20) g.drawMatch();
}

function bot(g, owner) {
  return {};
}
