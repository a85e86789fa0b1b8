// Shows that the fuzzer has teeth: plants optimiser faults in a copy of the project, one at a time, and counts
// the programs that it takes to catch each.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { batches, scratchFolder, wholeNumber } from "./campaign.mjs";
import { judge } from "./judge.mjs";
import { ROOT, Toolchain } from "./native.mjs";

/** In each, the text `right` of a file under transpiler/src becomes `wrong`. */
const PLANTS = [
  {
    name: "intervals: `a <= b` narrows as `a < b` does",
    file: "types/outcomes.rs",
    right: "Comparison::LessOrEqual => Interval::new(f64::NEG_INFINITY, right.high),",
    wrong: "Comparison::LessOrEqual => Interval::new(f64::NEG_INFINITY, right.high - 1.0),",
  },
  {
    name: "by-value: `===` does not pin an object's identity",
    file: "layout/by_value.rs",
    right: "pinned.extend(left.ty.objects.meet(&right.ty.objects).iter());",
    wrong: "let _ = (left, right);",
  },
  {
    name: "effects: a write past the end does not resize an array",
    file: "lowered/effects.rs",
    right: "Op::PutItem => self.write(target(), None, false),",
    wrong: "Op::PutItem | Op::SetItem => self.write(target(), None, false),",
  },
  {
    name: "budget: `continue` does not pay for its iteration",
    file: "optimise/budget.rs",
    right: "owed - self.before_loop[label]",
    wrong: "(owed - self.before_loop[label]).min(0)",
  },
  {
    name: "the API's table: `keys` does not tell the order of an object's keys",
    file: "api/table.rs",
    right: '&[("object", Uses::LISTS_KEYS)]',
    wrong: '&[("object", READS)]',
  },
];

const flags = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    programs: { type: "string", default: "500" },
    check: { type: "boolean", default: false },
  },
}).values;
const [firstSeed, programs] = [wholeNumber(flags, "seed", 0), wholeNumber(flags, "programs", 1)];
const BATCH_SIZE = 15;

const pathOf = (root, { file }) => join(root, "transpiler/src", file);
const stale = PLANTS.filter((plant) => readFileSync(pathOf(ROOT, plant), "utf8").split(plant.right).length !== 2);
for (const { name, file } of stale) console.error(`error: the plant "${name}" does not fit exactly one place in ${file}`);
if (stale.length > 0 || flags.check) process.exit(stale.length > 0 ? 2 : 0);

const scratch = scratchFolder();
const copy = join(scratch, "project");
const files = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT, encoding: "utf8" });
for (const file of files.split("\0").filter(Boolean)) cpSync(join(ROOT, file), join(copy, file));
// Under another version the copy can share the built dependencies, and cargo never takes its crates for the real ones.
const manifest = join(copy, "Cargo.toml");
writeFileSync(manifest, readFileSync(manifest, "utf8").replace(/^(version = "[^"]+)"/m, '$1+planted"'));

const sound = new Toolchain(ROOT, scratch, { profile: "differential" });

/** The first failure that the real compiler does not have too. */
function firstCatch(toolchain) {
  for (const batch of batches(toolchain, firstSeed, programs, BATCH_SIZE)) {
    const found = batch.find(({ trial, failure }) => failure && !judge(sound, [trial])[0]);
    if (found) return found;
  }
  return null;
}

const caught = PLANTS.filter((plant) => {
  const original = readFileSync(pathOf(copy, plant), "utf8");
  writeFileSync(pathOf(copy, plant), original.replace(plant.right, () => plant.wrong));
  const found = firstCatch(new Toolchain(copy, scratch, { profile: "differential" }));
  writeFileSync(pathOf(copy, plant), original);
  console.log(`${plant.name}: ${found ? `caught by program ${found.trial.seed - firstSeed + 1} (${found.failure.name})` : `missed by ${programs} programs`}`);
  return found;
});
console.log(`${caught.length} of ${PLANTS.length} planted faults were caught`);
process.exitCode = caught.length === PLANTS.length ? 0 : 1;
