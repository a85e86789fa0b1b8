// Names and strings that could collide with, or break out of, generated Rust. */ "# r#" {} \
const GAME = 1, Game = 2, game = 3, rt = 4, heap = 5, budget = 6, rulec_runtime = 7, core = 8, SOURCE = "source";
const TABLE = [1, 2], table = [3, 4], Table = { table: 5 }, TABLE_0 = [6], table_1 = [7];
const é = 1, é = 2, ａ = 3, а = 4, a = 5, ǅ = 6, $0 = 7, _0 = 8, a$b = 9, a_b = 10, aB = 11, 𠮷 = 12, ª = 13;
const TEXTS = ["{}", "{0} {{", "\"#", "\\", "\n\r\t\0", "\u001b[31m", "*/ /*", "'", "\u2028", "\u202e", "$crate", "\\u{41}", `a
b`];

function moveTo(x) { return x + 1; }
function move_to(x) { return x + 2; }
function MoveTo(x) { return x + 3; }
function move_to_1(x) { return x + 4; }
function move_to_2(x) { return x + x; }
function Ok(Err, Some, None) { return Err + Some + None; }
function clone(into, from) { return { into: into, from: from }; }
function Self(self, crate, _) { return self + crate + _; }
function abs(min) { return "own abs " + min; }
function range(n) { return [n, n]; }
function $(__) { return __; }
function macro_rules(panic, vec, r, b) { return [panic, vec, r, b]; }
function setup_1(setup, tick) { const bot = setup + tick; return bot; }
function toString(valueOf) { return valueOf; }

function setup(g) { g.state.texts = TEXTS; }

function tick(context, input) {
  const s = context.state;
  const t = context.tick;
  const g = t + 1, m = 2, cx = 3, ctx = 4, result = 5, value = 6, line = 7, t0 = 8, t1 = 9, tmp = 10, v0 = 11, i = 12, index = 13, temporary = 14;
  s.locals = [g, m, cx, ctx, result, value, line, t0 + t1 * (tmp + t), v0, i, index, temporary];
  s.top = [GAME, Game, game, rt, heap, budget, rulec_runtime, core, SOURCE, TABLE[t % 2], table[t % 2], Table.table, TABLE_0[0], table_1[t]];
  s.scripts = [é, é, ａ, а, a, ǅ, $0, _0, a$b, a_b, aB, 𠮷, ª, \u0061];
  s.calls = [moveTo(t), move_to(t), MoveTo(t), move_to_1(t), move_to_2(t), move_to_2("s"), Ok(t, 1, 2), clone(t, 1), Self(t, 2, 3), abs(-t), $(t),
    macro_rules(t), setup_1(t, 1), toString(t)];
  s.ownRange = [];
  for (const x of range(t)) { const x_1 = x + 1; { const x = x_1 * 2; { const x_2 = x; s.ownRange.push(x_2, x_1); } } }
  {
    const TABLE = t, u8 = 1, bool = 2, str = 3, usize = 4, Option = 5, Result = 6, loop = 7, box = 8, union = 9, abstract = 10, macro = 11;
    let ñ = t, ñ = 2, ẋ$ = 3;
    ñ += ñ + ẋ$;
    s.inner = [TABLE, u8, bool, str, usize, Option, Result, loop, box, union, abstract, macro, ñ];
  }
  const o = { hitPoints: t, hit_points: 1, HitPoints: 2, HIT_POINTS: 3, "": 4, " ": 5, "0a": 6, "\n": 7, "\"": 8, toString: 9, length: 10, push: 11, $entity: 12, é: 13, é: 14 };
  o.hitPoints += o.hit_points + o[""] + o["\n"] + o.length + o.push + o.é;
  s.fields = [o, o.valueOf, o.hasOwnProperty];
  s.joined = "{" + TEXTS[t] + "}" + t;
  s.lengths = [];
  for (const text of TEXTS) { s.lengths.push(text.length); }
  context.effect(TEXTS[t], context.spawn({ id: TEXTS[t + 1], kind: TEXTS[t + 2] }));
  if (t === 10) { context.drawMatch(); }
}

function bot(bot, tick) { return { bot: bot.tick, tick: tick }; }
