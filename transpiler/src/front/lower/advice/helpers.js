// The functions that a help may ask a game to add. Each stands alone, and `--portable` accepts it.

function floorDiv(a, b) {
  if (a % b !== 0 && (a < 0) !== (b < 0)) { return div(a, b) - 1; }
  return div(a, b);
}

function ceilDiv(a, b) {
  if (a % b !== 0 && (a < 0) === (b < 0)) { return div(a, b) + 1; }
  return div(a, b);
}

function roundDiv(a, b) {
  const pastHalf = 2 * abs(a % b) - abs(b);
  if ((a < 0) === (b < 0) && pastHalf >= 0) { return div(a, b) + 1; }
  if ((a < 0) !== (b < 0) && pastHalf > 0) { return div(a, b) - 1; }
  return div(a, b);
}

function ceilSqrt(n) {
  const root = sqrt(n);
  if (root * root < n) { return root + 1; }
  return root;
}

function roundSqrt(n) {
  const root = sqrt(n);
  if (root * root + root < n) { return root + 1; }
  return root;
}

function signOf(n) {
  return (n > 0) - (n < 0);
}

function power(base, exponent) {
  let result = 1;
  for (const i of range(0, exponent)) { result = result * base; }
  return result;
}

function imul(a, b) {
  const x = a % 4294967296;
  const y = b % 4294967296;
  const product = div(x, 65536) * y % 65536 * 65536 + x % 65536 * y;
  return (product % 4294967296 + 6442450944) % 4294967296 - 2147483648;
}

function clz32(n) {
  let rest = (n % 4294967296 + 4294967296) % 4294967296;
  for (const i of range(0, 32)) {
    if (rest === 0) { return 32 - i; }
    rest = div(rest, 2);
  }
  return 0;
}

function maxOf(list) {
  let best = list[0];
  for (const item of list) { best = max(best, item); }
  return best;
}

function minOf(list) {
  let best = list[0];
  for (const item of list) { best = min(best, item); }
  return best;
}

function isNothing(value) {
  return !value && value !== 0 && value !== false && value !== "";
}

function isMissing(value) {
  return !value && value !== 0 && value !== false && value !== "" && value !== null;
}

function orElse(value, other) {
  if (value || value === 0 || value === false || value === "") { return value; }
  return other;
}

function hasLength(value) {
  return !!value && value.length >= 0;
}

function filled(count, value) {
  const list = [];
  for (const i of range(0, count)) { list.push(value); }
  return list;
}

function fillAll(list, value) {
  for (const i of range(0, list.length)) { list[i] = value; }
  return list;
}

function fillPart(list, value, from, to) {
  for (const i of range(0, list.length).slice(from, to)) { list[i] = value; }
  return list;
}

function joined(list, separator) {
  let text = "";
  for (const i of range(0, list.length)) {
    const item = list[i];
    if (i > 0) { text = text + separator; }
    if (item || item === 0 || item === false) { text = text + item; }
  }
  return text;
}

function itemAt(list, index) {
  if (index < 0) { return list[list.length + index]; }
  return list[index];
}

function spliced(list, start, count, added) {
  const result = list.slice(0, start);
  const rest = list.slice(start, list.length);
  for (const item of added) { result.push(item); }
  for (const item of rest.slice(max(count, 0), rest.length)) { result.push(item); }
  return result;
}

function firstIndex(list, value, from) {
  for (const i of range(0, list.length).slice(from, list.length)) {
    if (list[i] === value) { return i; }
  }
  return -1;
}

function lastIndex(list, value) {
  for (const i of range(1, list.length + 1)) {
    if (list[list.length - i] === value) { return list.length - i; }
  }
  return -1;
}

function flattened(lists) {
  const result = [];
  for (const list of lists) {
    for (const item of list) { result.push(item); }
  }
  return result;
}

function pushAll(list, items) {
  for (const i of range(0, items.length)) { list.push(items[i]); }
  return list.length;
}

function prepend(list, items) {
  const old = list.slice(0, list.length);
  for (const i of range(0, items.length)) { list[i] = items[i]; }
  for (const i of range(0, old.length)) { list[items.length + i] = old[i]; }
  return list.length;
}

function reverseItems(list) {
  const old = list.slice(0, list.length);
  for (const i of range(0, old.length)) { list[i] = old[old.length - 1 - i]; }
  return list;
}

function rangeBy(from, to, step) {
  const list = [];
  for (const i of range(0, div(to - from, step) + 1)) {
    if ((to - from - i * step) * step > 0) { list.push(from + i * step); }
  }
  return list;
}

function valuesOf(object) {
  const list = [];
  for (const key of keys(object)) { list.push(object[key]); }
  return list;
}

function entriesOf(object) {
  const list = [];
  for (const key of keys(object)) { list.push([key, object[key]]); }
  return list;
}

function assignAll(target, sources) {
  for (const source of sources) {
    for (const key of keys(source || {})) { target[key] = source[key]; }
  }
  return target;
}

function withKey(object, key, value) {
  object[key] = value;
  return object;
}

function withoutKey(object, unwanted) {
  const copy = {};
  for (const key of keys(object)) {
    if (key !== "" + unwanted) { copy[key] = object[key]; }
  }
  return copy;
}

function bitAnd(a, b) {
  const x = (a % 4294967296 + 4294967296) % 4294967296;
  const y = (b % 4294967296 + 4294967296) % 4294967296;
  let result = 0;
  let bit = 1;
  for (const i of range(0, 32)) {
    if (div(x, bit) % 2 + div(y, bit) % 2 === 2) { result = result + bit; }
    bit = bit * 2;
  }
  return (result + 2147483648) % 4294967296 - 2147483648;
}

function bitOr(a, b) {
  const x = (a % 4294967296 + 4294967296) % 4294967296;
  const y = (b % 4294967296 + 4294967296) % 4294967296;
  let result = 0;
  let bit = 1;
  for (const i of range(0, 32)) {
    if (div(x, bit) % 2 + div(y, bit) % 2 >= 1) { result = result + bit; }
    bit = bit * 2;
  }
  return (result + 2147483648) % 4294967296 - 2147483648;
}

function bitXor(a, b) {
  const x = (a % 4294967296 + 4294967296) % 4294967296;
  const y = (b % 4294967296 + 4294967296) % 4294967296;
  let result = 0;
  let bit = 1;
  for (const i of range(0, 32)) {
    if (div(x, bit) % 2 + div(y, bit) % 2 === 1) { result = result + bit; }
    bit = bit * 2;
  }
  return (result + 2147483648) % 4294967296 - 2147483648;
}

function shiftLeft(a, count) {
  let result = (a % 4294967296 + 4294967296) % 4294967296;
  for (const i of range(0, (count % 32 + 32) % 32)) { result = result * 2 % 4294967296; }
  return (result + 2147483648) % 4294967296 - 2147483648;
}

function shiftRight(a, count) {
  let result = (a % 4294967296 + 6442450944) % 4294967296 - 2147483648;
  for (const i of range(0, (count % 32 + 32) % 32)) { result = div(result - abs(result % 2), 2); }
  return result;
}

function shiftRightUnsigned(a, count) {
  let result = (a % 4294967296 + 4294967296) % 4294967296;
  for (const i of range(0, (count % 32 + 32) % 32)) { result = div(result, 2); }
  return result;
}
