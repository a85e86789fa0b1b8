"use strict"; // refused
const TABLE = [];
for (const i of range(0, 3)) { TABLE.push([i]); } // refused
const FIRST = TABLE[0][0];
export const SIZE = 3; // refused
function sized() { return SIZE; }
function imported() { }
import "./other.js"; // refused
