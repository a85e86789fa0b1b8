// Lints the project's own JavaScript. Games are written in another language, which `rulec check` checks.
// `npm run lint` runs it from the repository's root, where these patterns start.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "benches/games/", "examples/**/game.js", "examples/**/*.test.js", "tests/fuzz/corpus/", "src/**/game*.js", "tests/cases/", "tests/dominion/", "transpiler/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["host/page/**", "tests/browser/**", "examples/**", "src/**"], languageOptions: { globals: globals.browser } },
];
