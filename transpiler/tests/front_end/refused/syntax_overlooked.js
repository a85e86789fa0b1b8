// The parser builds a tree for each of these without an error.
function strayMark(s); { return s; } // refused
function oneSemicolon(s) { for (let i = 0; i < 3 i++) { } } // refused
function noStep(s) { for (let i = 0; i < 3) { } } // refused
function digitEscape(s) { return `\8`; } // refused
function validEscapes(s) { return `\\8 \0`; }
