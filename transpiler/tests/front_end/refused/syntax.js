function operand(s) { s.n = 1 + ; } // refused
function twoStatements(s) { s.n = 1 s.n = 2 } // refused
function noComma(s) { return { x: 1 z: 2 }; } // refused
function noParenthesis(s) { if (s.n { return 1; } } // refused
function stray(s) { break; } // refused
function strayToo(s) { continue; } // refused
function empty(s) { const n; } // refused
function comparison(s) { if (s.n + 1 = 2) { } } // refused
function bare(s) { if (s.n) const n = 1; } // refused
function symbol(s) { s.n = 1 → 2; } // refused
function unclosedString(s) {
  s.n = "open; // refused
}
function unclosedBlock(s) { // refused
  if (s.n) {
    s.n = 1;
}
function stillChecked(s) {
  return operand(s) / 2; // refused
}
