#!/usr/bin/env node
<!-- a comment that scripts still allow
--> and its twin
const TEXT = "a // b /* c */ / （ \" \
still" + 'it\'s' + `/* ${{ a: `${"}"}` }.a} \` \${ */`
/* "unclosed ( [ { ` */ const AFTER = 1 /*
*/ const NEXT = 2
const KEYS = { else: 1, export: 2, function: 3, undefined: 4, do: 5, if: 6, 1e3: 7, "": 8 }
const WORDS = KEYS.export + KEYS.else + KEYS.undefined + KEYS.
function
const PAIR = "\ud83d\ude00" + "\u{1F600}" + "\101", ＡＢ１ = 1, \u0061b = 2
const SKIPPED = false && LAST
let empty;;

function above() { return LAST }
function tick(g, input) {
  "use strict"
  let of = [1], async = 2, get = 3
  for (const let_ of of) async -= get --> 0
  for (let i = 0; i < 1; i++) { let i = 5; (i) = 6; (i)++ }
  { const tick = 1, range = [tick]; for (const n of range) { } }
}
const LAST = 3
