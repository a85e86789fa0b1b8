// The shapes of Marchlands. They know how things look, and view.js knows where they go.

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{ x: number, y: number }} Spot */
/** @typedef {{ q: number, r: number, terrain: string, owner: string | false, troops: number, building?: string | false, unexplored?: boolean }} Cell */

/** @type {Record<string, { name: string, land: string, army: string }>} */
export const COLORS = {
  player1: { name: "Blue", land: "#86b6f7", army: "#2466d6" },
  player2: { name: "Red", land: "#f5a08a", army: "#d2382b" },
  bandits: { name: "Bandits", land: "#aaa39b", army: "#39343a" },
};
/** @type {Record<string, string>} */
const GROUND = { plain: "#a6c96e", forest: "#7bb064", hill: "#c2b47c", lake: "#3f93c0", mine: "#b9ab90", ruin: "#b9b79a" };
const ARROW = new Path2D("M-7 -14 L13 0 L-7 14 Z");

/** Each icon is a list of colours and SVG paths, about 60 wide around the origin. */
const ICONS = Object.fromEntries(
  Object.entries({
    plain: [["#00000024", "M-20 -2 l-3 -10 l6 7 l2 -11 l2 11 l6 -7 l-3 10 Z M10 16 l-3 -9 l6 6 l2 -10 l2 10 l6 -6 l-3 9 Z"]],
    forest: [
      ["#5a3d22", "M-15 10 h6 v9 h-6 Z M10 14 h6 v9 h-6 Z"],
      ["#235c38", "M-12 -28 l13 21 h-6 l11 19 h-36 l11 -19 h-6 Z"],
      ["#327a45", "M13 -20 l12 19 h-5 l10 17 h-34 l10 -17 h-5 Z"],
    ],
    hill: [["#8a7746", "M-4 16 Q14 -30 33 16 Z"], ["#6f5f38", "M-33 18 Q-10 -56 16 18 Z"]],
    lake: [["#ffffff70", "M-26 -8 q9 -9 18 0 t18 0 v5 q-9 9 -18 0 t-18 0 Z M-10 12 q9 -9 18 0 t18 0 v5 q-9 9 -18 0 t-18 0 Z"]],
    mine: [
      ["#6b6468", "M-31 18 L-17 -14 L0 -26 L19 -11 L31 18 Z"],
      ["#211d22", "M-10 18 V4 a10 10 0 0 1 20 0 V18 Z"],
      ["#ffd23f", "M-3 -22 l6 6 l-6 6 l-6 -6 Z M17 -5 l6 6 l-6 6 l-6 -6 Z M-19 0 l5 5 l-5 5 l-5 -5 Z"],
    ],
    ruin: [["#f7f2e4", "M-23 14 V-17 h10 V14 Z M-5 14 V-17 h10 V14 Z M13 14 V-6 l10 6 V14 Z"], ["#6f6a5e", "M-28 13 h56 v7 h-56 Z M-27 -25 h38 l-4 8 h-34 Z"]],
    keep: [
      ["#3d4152", "M-31 20 V-22 h6 v5 h5 v-5 h6 V-5 h28 V-22 h6 v5 h5 v-5 h6 V20 Z"],
      ["#646a80", "M-12 20 V-17 L0 -34 L12 -17 V20 Z"],
      ["#ffd166", "M-3 -12 h6 v10 h-6 Z M-25 -8 h5 v8 h-5 Z M20 -8 h5 v8 h-5 Z"],
    ],
    tower: [["#4b5064", "M-15 22 L-11 -11 L-17 -16 V-29 h8 v6 h5 v-6 h8 v6 h5 v-6 h8 V-16 L11 -11 L15 22 Z"], ["#ffd166", "M-3 -11 h6 v11 h-6 Z"]],
    farm: [["#fff8e6", "M-20 20 V-5 H20 V20 Z"], ["#9c4a22", "M-28 -3 L0 -27 L28 -3 Z M-6 20 V4 H6 V20 Z"]],
    recruit: [["#4b5064", "M-21 -25 H21 V0 Q21 17 0 27 Q-21 17 -21 0 Z"], ["#ffd166", "M-3 -15 h6 v9 h9 v6 h-9 v9 h-6 v-9 h-9 v-6 h9 Z"]],
    end: [["#4b5064", "M-24 -20 L0 0 L-24 20 Z M0 -20 L24 0 L0 20 Z"]],
  }).map(([name, parts]) => [name, parts.map(([color, path]) => ({ color, path: new Path2D(path) }))]),
);

/** The rules take a touch within a circle around each hex's middle, so the corners are rounded to stay close to it. @param {Pen} pen @param {Spot} at @param {number} step */
function traceHex(pen, { x, y }, step) {
  const corner = (/** @type {number} */ index) => [x + step * 0.545 * Math.sin((index * Math.PI) / 3), y + step * 0.545 * Math.cos((index * Math.PI) / 3)];
  pen.beginPath();
  pen.moveTo(x - step * 0.472, y);
  for (let index = 5; index < 11; index++) {
    const [[x1, y1], [x2, y2]] = [corner(index), corner(index + 1)];
    pen.arcTo(x1, y1, x2, y2, step * 0.18);
  }
  pen.closePath();
}

/** @param {Pen} pen @param {Spot} at @param {number} step @param {string} color @param {number} width */
export function outlineHex(pen, at, step, color, width) {
  traceHex(pen, at, step);
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.stroke();
}

/** @param {Pen} pen @param {Cell} cell @param {Spot} at @param {number} step */
export function drawTile(pen, { terrain, owner, building, unexplored }, at, step) {
  traceHex(pen, at, step);
  pen.fillStyle = owner ? COLORS[owner].land : GROUND[terrain];
  pen.fill();
  if (owner) outlineHex(pen, at, step * 0.97, COLORS[owner].army, 4);
  // The icon moves up to make room for the army.
  drawIcon(pen, building || terrain, { x: at.x, y: at.y - (owner ? step * 0.1 : 0) }, step / 111);
  if (unexplored) write(pen, "?", at.x + step * 0.26, at.y - step * 0.2, step * 0.3, "#5b21b6", "center");
}

/** @param {Pen} pen @param {Cell} cell @param {Spot} at @param {number} step */
export function drawArmy(pen, { owner, troops }, { x, y }, step) {
  // One soldier always stays behind, so only an army of two or more can march. Those get a larger badge.
  const radius = step * (troops > 1 ? 0.215 : 0.15);
  if (troops > 1) circle(pen, x, y + step * 0.24, radius + 3, "white");
  circle(pen, x, y + step * 0.24, radius, COLORS[owner || "bandits"].army);
  write(pen, String(troops), x, y + step * 0.255, radius * 1.45, "white", "center", radius * 1.7);
}

/** The arrow lies at `at`, and points away from `from`. @param {Pen} pen @param {Spot} from @param {Spot} at @param {number} step @param {string} color */
export function drawArrow(pen, from, at, step, color) {
  pen.save();
  pen.translate(at.x, at.y);
  pen.rotate(Math.atan2(at.y - from.y, at.x - from.x));
  pen.scale(step / 111, step / 111);
  Object.assign(pen, { fillStyle: color, strokeStyle: "#0f2536", lineWidth: 7, lineJoin: "round" });
  pen.stroke(ARROW);
  pen.fill(ARROW);
  pen.restore();
}

/** @param {Pen} pen @param {string} name @param {Spot} at @param {number} scale */
export function drawIcon(pen, name, { x, y }, scale) {
  pen.save();
  pen.translate(x, y);
  pen.scale(scale, scale);
  for (const { color, path } of ICONS[name]) {
    pen.fillStyle = color;
    pen.fill(path);
  }
  pen.restore();
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius @param {string} fill */
export function circle(pen, x, y, radius, fill) {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} w @param {number} h @param {number} radius @param {string} fill */
export function box(pen, x, y, w, h, radius, fill) {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.roundRect(x, y, w, h, radius);
  pen.fill();
}

/**
 * Text that is wider than `room` is squeezed.
 * @param {Pen} pen @param {string} text @param {number} x @param {number} y @param {number} size @param {string} color @param {CanvasTextAlign} align
 */
export function write(pen, text, x, y, size, color, align = "left", room = 960) {
  pen.font = `600 ${size}px system-ui, sans-serif`;
  pen.fillStyle = color;
  pen.textAlign = align;
  pen.textBaseline = "middle";
  pen.fillText(text, x, y, room);
}
