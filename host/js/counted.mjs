// Turns `for (const i of range(...))` into a counted loop, which is the form that a JavaScript engine runs fastest.
// It needs no parser, because a game that rulec accepts has no `/` outside comments and strings.

const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|"(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*'/y;
/** Matches a template's text: from a backquote or the end of a substitution, to the next substitution or the template's end. */
const TEMPLATE_TEXT = /[`}](?:\\[^]|[^\\])*?(?:`|\$\{)/y;
const LOOP_HEAD = /\bfor\s*\(\s*(const|let)\s+(\S+)\s+of\s+range\s*\(/g;

/** Replaces comments with spaces and strings with underscores, so that every offset stays the same. @param {string} source */
function masked(source) {
  let code = "";
  /** For each open brace, whether it began a substitution. @type {boolean[]} */
  const braces = [];
  while (code.length < source.length) {
    const next = source[code.length];
    const isTemplate = next === "`" || (next === "}" && braces.pop());
    const pattern = isTemplate ? TEMPLATE_TEXT : COMMENT_OR_STRING;
    pattern.lastIndex = code.length;
    const skipped = pattern.exec(source)?.[0];
    if (next === "{" || (isTemplate && skipped?.endsWith("{"))) braces.push(next !== "{");
    code += skipped ? (next === "/" ? " " : "_").repeat(skipped.length) : next;
  }
  return code;
}

/** Where each argument of a call ends. @param {string} code @param {number} start Just after the `(`. */
function argumentEnds(code, start) {
  const ends = [];
  for (let at = start, depth = 0; depth >= 0; at++) {
    depth += Number("([{".includes(code[at])) - Number(")]}".includes(code[at]));
    if (depth < 0 || (depth === 0 && code[at] === ",")) ends.push(at);
  }
  return ends;
}

/** @param {string} keyword @param {string} name @param {string[]} bounds @param {string} prefix No name in the game starts with it. */
function countedHead(keyword, name, bounds, prefix) {
  const [from, to, step] = bounds.length === 1 ? ["0", ...bounds] : bounds;
  // The loop's body may assign to a `let` variable, so such a loop counts in a separate variable.
  const at = keyword === "const" ? name : `${prefix}at`;
  const [end, by] = [`${prefix}end`, `${prefix}step`];
  const start = `let ${at} = (${from}), ${end} = (${to})${step ? `, ${by} = (${step})` : ""}`;
  const test = step ? `(${by} > 0 ? ${at} < ${end} : ${at} > ${end})` : `${at} < ${end}`;
  const update = step ? `${at} += ${by}` : `${at}++`;
  return at === name ? `for (${start}; ${test}; ${update})` : `for (${start}, ${name}; ${test} && (${name} = ${at}, true); ${update})`;
}

/** @param {string} source */
export function withCountedLoops(source) {
  const code = masked(source);
  if (/\bfunction\s+range\s*\(/.test(code)) return source;
  let prefix = "$";
  while (source.includes(prefix + "at") || source.includes(prefix + "end") || source.includes(prefix + "step")) prefix += "$";
  let [rewritten, copied] = ["", 0];
  for (const { 0: head, 1: keyword, 2: name, index } of code.matchAll(LOOP_HEAD)) {
    const ends = argumentEnds(code, index + head.length);
    const spans = ends.map((end, i) => [i === 0 ? index + head.length : ends[i - 1] + 1, end]);
    const bounds = spans.filter((span) => code.slice(...span).trim()).map((span) => source.slice(...span));
    const close = /\)\s*\)/y;
    close.lastIndex = ends[ends.length - 1];
    if (!close.test(code) || bounds.length === 0 || bounds.length > 3) continue;
    rewritten += source.slice(copied, index) + countedHead(keyword, name, bounds, prefix);
    copied = close.lastIndex;
  }
  return rewritten + source.slice(copied);
}
