// Shrinks a failing trial. rustc is slow to start, so many smaller programs are tried in each batch.

import { judge, withExpectations } from "./judge.mjs";
import { edited, isLoop, isStatement, nodesOf, overlap, removal, replacement, textOf } from "./syntax.mjs";

const EDITS_PER_BATCH = 16;
const MAX_MILLISECONDS = 120_000;
const REQUIRED = ["setup", "tick", "bot"];

function statementEdits(source, place) {
  const { node } = place;
  if (node.type === "FunctionDeclaration" && REQUIRED.includes(node.id.name)) return [replacement(node.body, "{}")];
  const bodies = [node.consequent, node.alternate, isLoop(node) && node.body].filter(Boolean);
  return [removal(place), ...bodies.map((body) => replacement(node, textOf(source, body).replace(/^\{(.*)\}$/s, "$1")))];
}

function expressionEdits(source, { node, parent }) {
  if (!/(Expression|TemplateLiteral)$/.test(node.type) || node === parent.callee) return [];
  const items = node.arguments ?? node.elements ?? node.properties ?? [];
  const withoutItems = items.map((item, i) => ({ start: items[i - 1]?.end ?? item.start, end: i === 0 && items[1] ? items[1].start : item.end, text: "" }));
  const parts = [node.left, node.right, node.argument, node.consequent, node.alternate, node.callee?.object, ...(node.arguments ?? [])].filter(Boolean);
  const bare = (part) => (/Binary|Logical|Conditional|Assignment/.test(part.type) ? `(${textOf(source, part)})` : textOf(source, part));
  const texts = parent.type === "ExpressionStatement" ? [] : ["0", "1", ...parts.map(bare)];
  return [...withoutItems, ...texts.map((text) => replacement(node, text))];
}

/** Those that gain the most come first. */
function editsOf(source) {
  const gain = ({ start, end, text }) => end - start - text.length;
  const edits = nodesOf(source).slice(1).flatMap((place) => (isStatement(place) ? statementEdits : expressionEdits)(source, place));
  return edits.filter((edit) => gain(edit) > 0).sort((a, b) => gain(b) - gain(a));
}

/** Null if the edits leave something that is not a program, such as a name without its declaration. */
function candidate(trial, edits) {
  const source = edited(trial.source, edits);
  const declared = (text) => [...text.matchAll(/(?:const|let|function) (\w+)/g)].map((found) => found[1]);
  const [kept, words] = [new Set(declared(source)), new Set(source.match(/(?<![.\w"])\w+/g))];
  if (declared(trial.source).some((name) => !kept.has(name) && words.has(name))) return null;
  try {
    return { ...withExpectations({ ...trial, source }), edits };
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof ReferenceError || error instanceof TypeError) return null;
    throw error;
  }
}

/** Gives a trial that fails under the same name, with its `failure`. */
export function shrink(toolchain, original, failure) {
  let trial = { ...original, builds: failure.builds, plays: failure.plays, failure };
  const stillFailing = (candidates) => {
    const failures = judge(toolchain, candidates);
    return candidates.map((it, i) => ({ ...it, failure: failures[i] })).filter((it) => it.failure?.name === failure.name);
  };
  // By their text, so that they are remembered while the program changes around them.
  const tried = new Set();
  const identify = ({ start, end, text }) => `${trial.source.slice(Math.max(start - 12, 0), end + 12)}→${text}`;
  const deadline = performance.now() + MAX_MILLISECONDS;
  while (performance.now() < deadline) {
    const singles = [];
    for (const edit of editsOf(trial.source)) {
      if (singles.length === EDITS_PER_BATCH) break;
      if (tried.has(identify(edit)) || singles.some(({ edits }) => overlap(edits[0], edit))) continue;
      const single = candidate(trial, [edit]);
      if (single) singles.push(single);
    }
    if (singles.length === 0) break;
    const good = stillFailing(singles);
    const edits = good.map((it) => it.edits[0]);
    for (const { edits: [edit] } of singles) if (!edits.includes(edit)) tried.add(identify(edit));
    const counts = [...new Set([edits.length, edits.length >> 1, edits.length >> 2])].filter((count) => count > 1);
    trial = stillFailing(counts.map((count) => candidate(trial, edits.slice(0, count))).filter(Boolean))[0] ?? good[0] ?? trial;
  }
  // Without the parentheses that are left around names and numbers.
  const tidy = trial.source.replace(/(?<![\w\])]|\b(?:if|while) )\(([a-z]\w*|\d+(?!\)\.))\)/g, "$1");
  return stillFailing([candidate(trial, [{ start: 0, end: trial.source.length, text: tidy }])].filter(Boolean))[0] ?? trial;
}
