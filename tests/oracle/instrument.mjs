// Rewrites a game so that each operation goes through `$`, a Checks. The engine still decides scoping,
// control flow and the order of evaluation. The game must be one that `rulec check` accepts.

/** @import * as Syntax from "acorn" */
import { parse } from "acorn";

/** Operators that cannot fail. */
const UNCHECKED_OPERATORS = new Set(["===", "!==", "&&", "||"]);

/** @param {Syntax.Node} node */
const line = (node) => node.loc?.start.line;

/** @param {Syntax.Node} node */
const spend = (node) => `$.spend(${line(node)})`;

/** @param {Syntax.Node} node @returns {never} */
function unsupported(node) {
  throw new SyntaxError(`line ${line(node)}: ${node.type} is not part of the language`);
}

/** The prefix keeps a game's names apart from `$` and `old`. @param {Syntax.AnyNode} node */
const variable = (node) => (node.type === "Identifier" ? `u_${node.name}` : unsupported(node));

/** @param {Syntax.Node} node @param {string} operator @param {string} a @param {string} b */
const binary = (node, operator, a, b) =>
  UNCHECKED_OPERATORS.has(operator) ? `(${a} ${operator} ${b})` : `$.binary(${line(node)}, "${operator}", ${a}, ${b})`;

/** acorn rounds a long hexadecimal, octal or binary number at each digit, and the engine only once. @param {Syntax.Literal} node */
const literalValue = (node) => (typeof node.value === "number" ? Number(node.raw?.replaceAll("_", "")) : node.value);

/** @param {Syntax.AnyNode} node */
function writtenKey(node) {
  if (node.type === "Identifier") return JSON.stringify(node.name);
  return node.type === "Literal" ? JSON.stringify(String(literalValue(node))) : unsupported(node);
}

class Rewriter {
  #functions;

  /** @param {Set<string>} functions The game's own, which hide built-ins of the same name. */
  constructor(functions) {
    this.#functions = functions;
  }

  /** @param {Syntax.AnyNode} node @returns {string} */
  statement(node) {
    switch (node.type) {
      case "EmptyStatement":
        return ";";
      case "BlockStatement":
        return `{\n${node.body.map((inner) => this.statement(inner)).join("\n")}\n}`;
      case "FunctionDeclaration":
        return `function ${variable(node.id ?? node)}(${node.params.map(variable)}) ${this.statement(node.body)}`;
      default:
        return `${spend(node)}; ${this.#countedStatement(node)}`;
    }
  }

  /** @param {Syntax.AnyNode} node @returns {string} */
  #countedStatement(node) {
    switch (node.type) {
      case "VariableDeclaration":
        return `${this.#clause(node)};`;
      case "ExpressionStatement":
        return `${this.#expression(node.expression)};`;
      case "ReturnStatement":
        return `return ${this.#clause(node.argument)};`;
      case "BreakStatement":
        return "break;";
      case "ContinueStatement":
        return "continue;";
      case "IfStatement": {
        const otherwise = node.alternate ? this.statement(node.alternate) : "";
        return `if (${this.#expression(node.test)}) { ${this.statement(node.consequent)} } else { ${otherwise} }`;
      }
      case "ForOfStatement":
        return this.#loop(node, `for (${this.#clause(node.left)} of ${this.#items(node.right)})`);
      case "WhileStatement":
        return this.#loop(node, `while (${this.#expression(node.test)})`);
      case "ForStatement":
        return this.#loop(node, `for (${[node.init, node.test, node.update].map((part) => this.#clause(part)).join("; ")})`);
      default:
        return unsupported(node);
    }
  }

  /** @param {Syntax.Node & { body: Syntax.Statement }} node @param {string} head */
  #loop(node, head) {
    return `${head} { ${spend(node)}; ${this.statement(node.body)} }`;
  }

  /** A declaration, an expression or nothing. @param {Syntax.AnyNode | null | undefined} node @returns {string} */
  #clause(node) {
    if (!node) return "";
    if (node.type !== "VariableDeclaration") return this.#expression(node);
    const declarators = node.declarations.map(({ id, init }) => variable(id) + (init ? ` = ${this.#expression(init)}` : ""));
    return `${node.kind} ${declarators}`;
  }

  /** @param {Syntax.Expression} node */
  #items(node) {
    const isRange = node.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "range";
    if (isRange && !this.#functions.has("range")) return `$.count(${line(node)}, ${this.#list(node.arguments)})`;
    return `$.iterable(${line(node)}, ${this.#expression(node)})`;
  }

  /** @param {(Syntax.AnyNode | null)[]} nodes */
  #list(nodes) {
    return nodes.map((node) => this.#clause(node)).join(", ");
  }

  /** @param {Syntax.AnyNode} node @returns {string} */
  #expression(node) {
    switch (node.type) {
      case "Literal":
        return JSON.stringify(literalValue(node));
      case "TemplateLiteral": {
        const [first, ...rest] = node.quasis.map((quasi) => JSON.stringify(quasi.value.cooked));
        const parts = node.expressions.flatMap((inner, i) => [this.#expression(inner), rest[i]]);
        return parts.reduce((joined, part) => binary(node, "+", joined, part), first);
      }
      case "Identifier":
        return variable(node);
      case "ArrayExpression":
        return `$.made([${this.#list(node.elements)}])`;
      case "ObjectExpression":
        return `$.made({ ${this.#list(node.properties)} })`;
      case "Property":
        return `${writtenKey(node.key)}: ${this.#expression(node.value)}`;
      case "MemberExpression":
        return `$.get(${line(node)}, ${this.#targetAndKey(node)})`;
      case "CallExpression":
        return this.#call(node);
      case "BinaryExpression":
      case "LogicalExpression":
        return binary(node, node.operator, this.#expression(node.left), this.#expression(node.right));
      case "UnaryExpression": {
        const operand = this.#expression(node.argument);
        if (node.operator === "!") return `(!${operand})`;
        return node.operator === "~" ? binary(node, "^", operand, "-1") : binary(node, "*", operand, `${node.operator}1`);
      }
      case "ConditionalExpression":
        return `(${this.#expression(node.test)} ? ${this.#expression(node.consequent)} : ${this.#expression(node.alternate)})`;
      case "UpdateExpression":
        // A subtraction, because `+` would concatenate a string.
        return this.#update(node, node.argument, "-", node.operator === "++" ? "-1" : "1", !node.prefix);
      case "AssignmentExpression": {
        const value = this.#expression(node.right);
        if (node.operator !== "=") return this.#update(node, node.left, node.operator.slice(0, -1), value, false);
        if (node.left.type !== "MemberExpression") return `(${variable(node.left)} = ${value})`;
        return `$.set(${line(node)}, ${this.#targetAndKey(node.left)}, ${value})`;
      }
      default:
        return unsupported(node);
    }
  }

  /** @param {Syntax.MemberExpression} node */
  #targetAndKey({ object, property, computed }) {
    return `${this.#expression(object)}, ${computed ? this.#expression(property) : writtenKey(property)}`;
  }

  /** @param {Syntax.Node} node @param {Syntax.AnyNode} place @param {string} operator @param {string} operand @param {boolean} givesOld */
  #update(node, place, operator, operand, givesOld) {
    const changed = binary(node, operator, "old", operand);
    if (place.type === "MemberExpression") {
      return `$.update(${line(node)}, ${this.#targetAndKey(place)}, (old) => ${changed}, ${givesOld})`;
    }
    const name = variable(place);
    return givesOld ? `((old) => (${name} = ${changed}, +old))(${name})` : `(${name} = ${binary(node, operator, name, operand)})`;
  }

  /** @param {Syntax.CallExpression} node */
  #call(node) {
    const { callee } = node;
    const values = this.#list(node.arguments);
    if (callee.type === "MemberExpression" && !callee.computed) {
      // No value has a method `log`, so this is the console's. Its arguments run, and it costs what a call costs.
      if (writtenKey(callee.property) === '"log"') return `([${values}], ${spend(node)})`;
      const receiver = `$.receiver(${line(node)}, ${this.#expression(callee.object)})`;
      return `$.method(${line(node)}, ${receiver}, ${writtenKey(callee.property)}, ${values})`;
    }
    if (callee.type !== "Identifier") return unsupported(callee);
    if (this.#functions.has(callee.name)) return `(${spend(node)}, ${variable(callee)}(${values}))`;
    return `$.builtin(${line(node)}, "${callee.name}", ${values})`;
  }
}

/**
 * The body of a function of `$` that runs the top level and returns the names in `exported`, with `controlsLine`.
 * @param {string} source @param {string[]} exported
 */
export function instrument(source, exported) {
  const { body } = parse(source, { ecmaVersion: 2022, locations: true });
  const functions = body.filter((node) => node.type === "FunctionDeclaration");
  const constants = body.filter((node) => node.type === "VariableDeclaration").flatMap((node) => node.declarations);
  const rewriter = new Rewriter(new Set(functions.map((node) => node.id.name)));
  const controls = functions.find((node) => node.id.name === "controls");
  const exports = exported.map((name) => `${name}: typeof u_${name} === "undefined" ? undefined : u_${name}`);
  return `"use strict";
    ${body.map((node) => rewriter.statement(node)).join("\n")}
    $.freeze([${constants.map(({ id }) => variable(id))}]);
    return { ${exports}, controlsLine: ${controls && line(controls)} };`;
}
