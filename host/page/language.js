// Speaks Japanese if the browser prefers it to English. The translations are those of host/src/locale/ja.po.

const preferred = navigator.languages.map((tag) => tag.split("-")[0]).find((language) => language === "en" || language === "ja");

/** The English and the Japanese of each entry. Without them, the page stays in English. @type {Record<string, [string, string][]>} */
const { own = [], messages = [] } = preferred === "ja" ? await fetch("ja.json").then((response) => response.json()).catch(() => ({})) : {};
const exact = new Map(own);

const PLACEHOLDER = /\{(\w*)(?::\S*?|([!~#]))?\}/g;
/** What a placeholder matches, by its mark in the Japanese. pattern.rs explains the marks. @type {Record<string, string>} */
const FILLINGS = { "": "(.*?)", "!": "(.*?)", "~": "(\\S+)", "#": '([^\\sA-Za-z"]+)' };
/** A longer message is the game's own text more than ours, and would take long to match. */
const MAX_CHARACTERS = 400;

/** Those with the most text of their own come first. */
const rules = messages.map(ruleOf).sort((one, other) => other.weight - one.weight);

/** One of the page's own texts. `{0}` in it stands for the first value. @param {string} english @param {unknown[]} values */
export function say(english, ...values) {
  return (exact.get(english) ?? english).replace(/\{(\d)\}/g, (_, index) => String(values[index]));
}

/** A finished message from the server or from the game's module, such as that of an error. @param {string} message @returns {string} */
export function translated(message) {
  const isQuoted = /^"(?:[^"\\]|\\.)*"$/.test(message);
  for (const { pattern, names, japanese } of isQuoted || message.length > MAX_CHARACTERS ? [] : rules) {
    const found = pattern.exec(message);
    if (!found) continue;
    const fill = (/** @type {string} */ _, /** @type {string} */ name, /** @type {string} */ mark) => {
      const value = found[names.indexOf(name) + 1];
      return mark === "!" ? translated(value) : value;
    };
    return japanese.replace(PLACEHOLDER, fill);
  }
  return message;
}

/** @param {[string, string]} entry */
function ruleOf([english, japanese]) {
  const marks = new Map(Array.from(japanese.matchAll(PLACEHOLDER), ([, name, mark]) => [name, mark]));
  const texts = english.split(PLACEHOLDER).filter((_, index) => index % 3 === 0);
  let unnamed = 0;
  const names = Array.from(english.matchAll(PLACEHOLDER), ([, name]) => name || String(unnamed++));
  const source = texts.map((text, index) => text.replace(/\W/g, "\\$&") + (index < names.length ? FILLINGS[marks.get(names[index]) ?? ""] : ""));
  return { pattern: new RegExp(`^${source.join("")}$`), names, japanese, weight: texts.join("").length };
}

/** Translates what index.html says. It runs before any text of a game's or a player's is on the page. */
export function translateDocument() {
  if (own.length === 0) return;
  document.documentElement.lang = "ja";
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) node.nodeValue = node.nodeValue?.replace(/\S(.*\S)?/s, (text) => say(text)) ?? "";
  for (const name of ["title", "placeholder", "aria-label"]) {
    for (const element of document.querySelectorAll(`[${name}]`)) element.setAttribute(name, say(element.getAttribute(name) ?? ""));
  }
}
