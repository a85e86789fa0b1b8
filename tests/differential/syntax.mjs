// Finds the parts of a program, and edits its text.

import { parse } from "acorn";

/** The nodes whose type matches, and that of each around them, outer ones first, as `{ node, parent, owner }`. `owner` is a function. */
export function nodesOf(source, types = /./) {
  const found = [];
  const visit = (node, parent, owner) => {
    found.push({ node, parent, owner });
    for (const part of Object.values(node)) {
      for (const child of Array.isArray(part) ? part : [part]) {
        if (child?.type && types.test(child.type)) visit(child, node, node.type === "FunctionDeclaration" ? node : owner);
      }
    }
  };
  visit(parse(source, { ecmaVersion: 2022, locations: true }), null, null);
  return found;
}

export const STATEMENTS = /(Statement|Declaration)$/;

export const isLoop = (node) => /^(For|While)/.test(node.type);

export const isStatement = ({ node, parent }) =>
  STATEMENTS.test(node.type) && node.type !== "BlockStatement" && node !== parent.init && node !== parent.left;

export const textOf = (source, node) => source.slice(node.start, node.end);

export const replacement = ({ start, end }, text) => ({ start, end, text });

export const removal = ({ node, parent }) => replacement(node, Array.isArray(parent.body) ? "" : "{}");

export const overlap = (a, b) => a.start < b.end && b.start < a.end;

/** The edits must not overlap. Blank lines go. */
export function edited(source, edits) {
  const apply = (text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end);
  return edits.toSorted((a, b) => b.start - a.start).reduce(apply, source).replace(/^\s*\n/gm, "");
}
