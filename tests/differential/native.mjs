// Translates programs, compiles them into one binary with rustc, and plays them.

import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const TARGET = resolve(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"));

/** Without inlining, each of the runtime's small functions is compiled once for a whole batch. */
const QUICK = ["-Copt-level=0", "-Zmir-opt-level=0", "-Zinline-llvm=no", "-Cdebug-assertions=on"];
const OPTIMISED = ["-Copt-level=3"];
const COMMON = ["--edition=2024", "--error-format=json", "-Cdebuginfo=0", "-Ccodegen-units=1", "-Cpanic=abort", "-Cstrip=symbols"];

const jsonLines = (text) => text.split("\n").filter((line) => line.startsWith("{") && line.endsWith("}")).map((line) => JSON.parse(line));

function run(program, words, options) {
  const result = spawnSync(program, words, { encoding: "utf8", maxBuffer: 2 ** 30, ...options });
  if (result.error && result.error.code !== "EPIPE") throw result.error;
  return result;
}

/** One answer for each job. A job that ends the process gets `{ crash }`, and a new process takes the rest. */
function answers(program, jobs) {
  const all = [];
  while (all.length < jobs.length) {
    const input = jobs.slice(all.length).map((job) => `${JSON.stringify(job)}\n`).join("");
    const { stdout, stderr, signal } = run(program, [], { input, env: { ...process.env, RUST_BACKTRACE: "0" } });
    all.push(...jsonLines(stdout));
    const blamed = jobs[all.length];
    // The later plays of that game are not tried, since each might hang too.
    const isSkipped = (job) => job && (job === blamed || (job.game !== undefined && job.game === blamed.game));
    while (isSkipped(jobs[all.length])) all.push({ crash: stderr.trim() || `${signal}` });
  }
  return all;
}

export class Toolchain {
  #folder;
  #translator;
  #interpreter;
  #flags;
  /** Whether the games are built as a user's are. They then have both copies of their code. */
  isOptimised;

  /** Builds the workspace at `root`, and copies the results into `scratch`, so that later builds change nothing here. */
  constructor(root, scratch, { profile, isOptimised }) {
    const words = ["build", "--package=rulec-differential", `--profile=${profile}`, `--target-dir=${TARGET}`, "--message-format=json-render-diagnostics"];
    const { status, stdout } = run("cargo", words, { cwd: root, stdio: ["ignore", "pipe", "inherit"] });
    if (status !== 0) throw new Error(`cargo could not build ${root}`);
    this.isOptimised = isOptimised === true;
    this.#folder = mkdtempSync(join(scratch, "toolchain-"));
    const libraries = join(this.#folder, "libraries");
    mkdirSync(libraries);
    const keep = (path) => {
      const copy = join(libraries, basename(path));
      copyFileSync(path, copy);
      return copy;
    };
    this.#flags = [...COMMON, ...(isOptimised ? OPTIMISED : QUICK), `-Ldependency=${libraries}`];
    for (const { target: made, filenames, executable } of jsonLines(stdout).filter(({ reason }) => reason === "compiler-artifact")) {
      if (made.name === "rulec-differential-translate") this.#translator = keep(executable);
      if (made.name === "rulec-differential-interpret") this.#interpreter = keep(executable);
      if (executable || made.kind.includes("custom-build")) continue;
      const library = keep(filenames[0]);
      if (["rulec_runtime", "rulec_differential"].includes(made.name)) this.#flags.push(`--extern=${made.name}=${library}`);
    }
  }

  /** The names that `Options::without_pass` takes, which it lists when it is given another. */
  passes() {
    const [{ refusal }] = this.translate([{ source: "", withoutPass: "?" }]);
    return refusal.match(/the passes are (.*), or all/)[1].split(", ");
  }

  /** For each `{ source, withoutPass, parameters }`, `{ rust }`, `{ refusal }` or `{ crash }`. */
  translate(builds) {
    return answers(this.#translator, builds.map(({ source, withoutPass, parameters = {} }) => ({ source, withoutPass, parameters: Object.keys(parameters), isOptimised: this.isOptimised })));
  }

  /** Makes the batch from these Rust sources. Gives rustc's first complaint about each that has one, by its index. */
  compile(sources) {
    sources.forEach((rust, i) => writeFileSync(join(this.#folder, `game${i}.rs`), rust));
    const complaints = new Map();
    for (;;) {
      const known = complaints.size;
      const usable = [...sources.keys()].filter((i) => !complaints.has(i));
      const games = [...sources.keys()].map((i) => (complaints.has(i) ? "None" : `Some(&game${i}::GAME)`));
      writeFileSync(join(this.#folder, "batch.rs"), `${usable.map((i) => `mod game${i};\n`).join("")}fn main() { rulec_differential::play_jobs(&[${games}]); }\n`);
      // The variable lets a stable rustc take a -Z flag.
      const { status, stderr } = run("rustc", ["batch.rs", ...this.#flags], { cwd: this.#folder, env: { ...process.env, RUSTC_BOOTSTRAP: "1" } });
      for (const { rendered, code, message } of jsonLines(stderr)) {
        const index = Number(rendered.match(/\bgame(\d+)\.rs:/)?.[1]);
        if (index >= 0 && !complaints.has(index)) complaints.set(index, { name: code?.code ?? message, text: rendered });
      }
      if (status === 0) return complaints;
      if (complaints.size === known) throw new Error(`rustc failed, and named no game:\n${stderr}`);
    }
  }

  /** Plays jobs on the latest batch. A job that has a `source` is played by the interpreter instead. */
  play(jobs) {
    const compiled = answers(join(this.#folder, "batch"), jobs.filter(({ source }) => !source));
    const interpreted = answers(this.#interpreter, jobs.filter(({ source }) => source).map(({ source, ...play }) => ({ game: play.game, source, play })));
    return jobs.map(({ source }) => (source ? interpreted : compiled).shift());
  }
}
