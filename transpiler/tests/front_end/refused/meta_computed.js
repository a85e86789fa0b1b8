function makeMeta() {
  const made = { view: { width: 1 }, opponents: [], looks: [], sounds: {} };
  for (const i of range(0, 13)) { made.opponents.push({ name: "CPU " + i }); }
  for (const i of range(0, 9)) {
    made.looks.push({ id: "look" + i, name: "Look", owner: "each", options: [{ id: "a", name: "A" }] });
  }
  for (const i of range(0, 21)) { made.sounds["s" + i] = "s.mp3"; }
  return made;
}
const meta = makeMeta(); // refused
