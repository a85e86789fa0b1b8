function count(n) { return n > 0 ? count(n - 1) : 0; } // refused
function isEven(n) { return n === 0 || isOdd(n - 1); }
function isOdd(n) { return n !== 0 && isEven(n - 1); } // refused
const NEVER_RUN = count(3) + isEven(4);
