function setUp(g) { } // refused
const tick = 30; // refused
const controls = { left: "KeyA" }; // refused
function meta() { } // refused
function bot(g, owner) { return {}; }
// Whole: nothing is added to this file.
