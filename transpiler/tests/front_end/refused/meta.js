const meta = {
  name: "Pong", // refused
  countDown: 90, // refused
  countdown: 1801, // refused
  view: {
    width: 0, // refused
    height: 100,
    depth: 1, // refused
  },
  frameColor: "green", // refused
  orientation: "landscap", // refused
  devices: ["pc"], // refused
  interpolate: 1, // refused
  opponents: [
    { name: "Easy", speed: 70 },
    { description: "nameless" }, // refused
    { name: "Hard", rating: "high" }, // refused
    "Harder", // refused
  ],
  looks: [
    { id: "hat", name: "Hat", owner: "all", options: [ // refused
      { id: "red", name: "Red", description: repeated("長", 81) }, // refused
      { id: "red", name: "Crimson" }, // refused
      { id: "blue", name: 2 }, // refused
    ] },
    { id: "hat", name: "Cap", owner: "each", options: [{ id: "red", name: "Red" }] }, // refused
    { id: "table", name: "Table", owner: "player1", options: [] }, // refused
  ],
  sounds: {
    long: "[1,0,440,2,2,2]", // refused
    blankRelease: "[,,,5]", // refused
    many: "[1,,,,,,,,,,,,,,,,,,,,,1]", // refused
    word: "[1,loud]", // refused
    open: "[1,2", // refused
    nameless: "@", // refused
    number: 440, // refused
    sides: { self: "hit.wav", others: "hurt.wav" }, // refused
  },
};

function repeated(text, count) {
  let result = "";
  for (const i of range(0, count)) { result = result + text; }
  return result;
}

function unrelated(n) { return n / 2; } // refused
