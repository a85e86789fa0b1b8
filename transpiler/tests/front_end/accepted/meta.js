const countdown = 1800;
const meta = {
  countdown,
  view: { width: 1, height: 1e30 },
  frameColor: "#AbC",
  orientation: "landscape",
  devices: "both",
  interpolate: false,
  opponents: [{ name: "Easy", description: "slow", rating: 900, own: { depth: 1 } }],
  looks: [
    { id: "dice", name: "サイコロ", owner: "each", options: [{ id: "a", name: "A", description: "" }] },
    { id: "table", name: "卓", owner: "player2", options: [{ id: "a", name: "A" }] },
  ],
  sounds: {
    shelf: "@anything",
    file: "boom.mp3",
    list: "[, ,925,.04,.3,.6,1,.3,,6.27,-184,.09,.17]",
    fiveSeconds: "[,,,.1,.2,4.4,,,,,,,,,,,.1,,.2,,1]",
    blank: "[]",
    oneSide: { other: "[,,,4.9]" },
  },
};
