const meta = {
  sounds: {
    pasted: "zzfx(...[,,925,9,9,9])", // refused
    negative: "[,,,10,-6]", // refused
    slide: "[,,925,,,,,,-6]",
    file: "hit (2) [final].mp3",
  },
};
const HALF = div(10, 2); // refused
const TABLE = makeTable(); // refused
const PLAIN = [1, 2 * 3];

function makeTable() {
  return range(0, 3).slice(abs(-1), min(2, max(1, 2)));
}

function controls(m, input) {
  const pad = input;
  return [pad.keys.length, unguarded(input), asks(input), defaults(input), tests(input), m.memo.keys]; // refused
}

function unguarded(pad) {
  for (const key of pad.keys) return 1; // refused
  return 0;
}

function asks(pad) {
  if (!has(pad, "keys")) return 0;
  return pad.keys.length;
}

function defaults(pad) {
  return (pad.keys || []).length;
}

function tests(pad) {
  if (pad.keys) return pad.keys.length;
  return 0;
}
