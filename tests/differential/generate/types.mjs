// What the generator means a value to be. It is only an intention: programs also break it, on purpose.

export const INTEGER = { kind: "integer", plain: "1" };
export const BOOLEAN = { kind: "boolean", plain: "true" };
export const TEXT = { kind: "text", plain: '"x"' };
export const ANY = { kind: "any", plain: "null" };

/** The names of fields, and the strings that programs compute with, so that computed keys hit. */
export const KEYS = ["x", "z", "hp", "k", "xz", "length", "id", "0", "1", "10"];

export const isScalar = (type) => !type.item && !type.fields;
export const member = (target, key) => (/^\d/.test(key) ? `${target}[${key}]` : `${target}.${key}`);

/** `length` is how long the arrays start. Only those that are `resized` are meant to change it. */
export function list(item, length, isResized = false) {
  return { kind: "list", item, length, isResized, plain: `[${Array(length).fill(item.plain).join(", ")}]` };
}

/** An object with computed keys, which are mostly these two. A read of it may well find nothing. */
const table = (item, keys) => ({ kind: "table", item, keys, isSparse: true, plain: `{ ${keys.map((key) => `${key}: ${item.plain}`).join(", ")} }` });

/** Fields are `{ key, type, isLate }`. An object that `isValue` is seldom written or compared. */
export function record(fields, isValue = false) {
  const plain = `{ ${fields.map(({ key, type }) => `${key}: ${type.plain}`).join(", ")} }`;
  return { kind: "record", fields, isValue, plain };
}

export const POINT = record([{ key: "x", type: INTEGER }, { key: "z", type: INTEGER }], true);

/** A program's few types, so that its values meet each other often. */
export function inventTypes(dice, hasMixedKinds) {
  const scalars = [INTEGER, INTEGER, INTEGER, INTEGER, BOOLEAN, TEXT, ...(hasMixedKinds ? [ANY, ANY] : [])];
  const containers = [list(INTEGER, dice.between(2, 6), dice.percent(40))];
  const part = () => dice.pick(dice.percent(35) ? containers.filter((type) => type.plain.length < 50) : scalars) ?? INTEGER;
  const fields = () => {
    const keys = new Set(dice.times(1, 4, () => dice.pick(dice.percent(85) ? KEYS.slice(0, 4) : KEYS)));
    return [...keys].map((key, i) => ({ key, type: part(), isLate: i > 0 && dice.percent(15) }));
  };
  const makers = [
    () => POINT,
    () => record(fields(), dice.percent(40)),
    () => record(fields()),
    () => list(part(), dice.between(1, 4), dice.percent(50)),
    () => list(containers.at(-1).plain.length < 50 ? containers.at(-1) : INTEGER, dice.between(2, 3), dice.percent(40)),
    () => table(part(), dice.pick([["0", "1"], ["k0", "k1"], ["x", "z"], ["z", "1"]])),
  ];
  dice.times(1, 4, () => containers.push(dice.pick(makers)()));
  return { scalars, containers };
}
