// Edits a game as a help says to. All new code comes from the help's text; this file only knows where it goes.

/** @import { Fault } from "./check.mjs" */
import { parse } from "acorn";

/** A node of acorn's tree, of any type. @typedef {{ type: string, start: number, end: number, [key: string]: any }} Node */

/** What stands for `limit`, which a help leaves to its reader. */
const LIMIT = "1000";

/** @param {Node} node @returns {Node[]} */
const children = (node) => Object.values(node).flat().filter((child) => typeof child?.type === "string");

/** The nodes around a range, the innermost first. @param {Node} node @param {number} start @param {number} end @returns {Node[]} */
function around(node, start, end) {
  const inner = children(node).find((child) => child.start <= start && end <= child.end);
  return [...(inner ? around(inner, start, end) : []), node];
}

/** @param {Node} node @returns {Node[]} */
const usesOfThis = (node) => (node.type === "ThisExpression" ? [node] : children(node).flatMap(usesOfThis));

/** @param {string} source @param {{ start: number, end: number }} range @param {string} text */
const replaced = (source, { start, end }, text) => source.slice(0, start) + text + source.slice(end);

/** The statements of a body, without its braces. @param {string} source @param {Node} body @param {boolean} [withSelf] */
function inside(source, body, withSelf = false) {
  const text = withSelf ? usesOfThis(body).reduce((text, use) => replaced(text, use, "self"), source) : source;
  return body.type === "BlockStatement" ? text.slice(body.start + 1, body.end - 1) : text.slice(body.start, body.end);
}

/** @param {string} code @param {string} body */
const filled = (code, body) => code.replace("...", () => body);

/** The whole construct that a suggestion stands for. @param {Node[]} nodes @param {string} message */
function construct(nodes, message) {
  const [node, parent, grandparent] = nodes;
  if (/^(`undefined`|`typeof`|spread|computed keys)/.test(message)) return parent;
  if (message.includes("must declare its variable")) return parent;
  if (message.startsWith("assigning to `length`")) return grandparent;
  if (node.type !== "Identifier") return node;
  if (parent.callee === node) return parent;
  if (parent.type !== "MemberExpression" || parent.computed) return node;
  return grandparent.callee === parent ? grandparent : parent;
}

/** Whether following this help changes what a method is, so that its calls are best changed first. @param {Fault} fault */
export const isDefinition = ({ message }) => /^(a `prototype`|`class`|`this`|a function cannot be stored)/.test(message);

/**
 * Follows the helps that move or reshape a whole function.
 * @param {string} source @param {Node[]} nodes @param {Fault} fault @param {string[]} quoted The code in the help.
 */
function reshaped(source, nodes, { message, help }, quoted) {
  const outermost = nodes[nodes.length - 2];
  if (help.startsWith("change ")) {
    const [start, end] = [quoted[1], quoted[4]];
    return replaced(source, outermost.body, `{ ${start} ${inside(source, outermost.body, true)} ${end} }`);
  }
  if (message.startsWith("`class`")) {
    const functions = quoted.filter((code) => code.startsWith("function "));
    /** @type {Node[]} */
    const members = outermost.body.body;
    return replaced(source, outermost, members.map(({ value }, i) => filled(functions[i], inside(source, value.body, true))).join("\n"));
  }
  if (help.includes("around it") && message.startsWith("the top level")) {
    return replaced(source, outermost, filled(quoted[0], inside(source, outermost)));
  }
  if (message.startsWith("default parameters")) {
    const start = outermost.body.start + 1;
    return replaced(replaced(source, { start, end: start }, quoted[1]), around(outermost, nodes[0].start, nodes[0].end)[0], quoted[0]);
  }
  if (help.startsWith("write `function ") && outermost.type !== "FunctionDeclaration") {
    const value = outermost.expression?.right ?? outermost.declarations[0].init;
    return replaced(source, outermost, filled(quoted[0], inside(source, value.body, true)));
  }
  return null;
}

/**
 * The game after following the help, or `null` if that suggests no code.
 * @param {string} source @param {Fault} fault @param {number} choice Which suggestion to take, where there are several.
 */
export function follow(source, fault, choice) {
  const lineStart = source.split("\n", fault.line - 1).reduce((length, line) => length + line.length + 1, 0);
  const nodes = around(parse(source, { ecmaVersion: 2022 }), lineStart + fault.column - 1, lineStart + fault.endColumn - 1);
  const [words, ...lines] = fault.help.split("\n");
  const quoted = [...words.matchAll(/`([^`]*)`/g)].map(([, code]) => code);
  const suggestions = [...words.matchAll(/\bwrite `([^`]*)`/g)].map(([, code]) => code);
  const helpers = words.endsWith("top level:") ? `\n${lines.splice(0).join("\n")}` : "";

  const whole = reshaped(source, nodes, fault, quoted);
  if (whole !== null) return whole + helpers;
  if (suggestions.length === 0) return null;

  const node = construct(nodes, fault.message);
  let code = suggestions[choice] ?? suggestions[0];
  if (node.type.endsWith("Statement")) code = filled(code.replace("limit", LIMIT), inside(source, node.body));
  const edited = replaced(source, node, code) + helpers;
  if (lines.length === 0) return edited;
  const { start } = nodes.find(({ type }) => /(Statement|Declaration)$/.test(type)) ?? node;
  return replaced(edited, { start, end: start }, `${lines.join("\n")}\n`);
}
