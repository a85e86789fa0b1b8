// A landscape game that notes player1's screen in each frame.
const meta = { orientation: "landscape" };

function setup(g) { g.state.widths = []; }
function tick(g, input) { g.state.widths.push(input.player1.w); }
function bot(g, owner) { return {}; }
