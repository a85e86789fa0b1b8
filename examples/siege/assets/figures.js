// The towers, creeps and buildings. Each is drawn around the pen's origin, to fit a cell of 100 by 100.

/** @import { Pen } from "./shapes.js" */

import { box, disc, shape } from "./shapes.js";

const INK = "#241d18";
export const GOLD = "#ffd45e";

/** `angle` is where it aims on the screen, in radians. @param {Pen} pen @param {string} type @param {number} angle */
export function drawTower(pen, type, angle) {
  box(pen, -44, -36, 90, 84, 16, "#00000030");
  box(pen, -43, -40, 86, 84, 14, "#6d6a70");
  box(pen, -43, -44, 86, 76, 14, "#b9b5b0");
  for (const x of [-43, 23]) for (const y of [-44, 12]) box(pen, x, y, 20, 20, 6, "#dedad2");
  disc(pen, 0, -6, 29, type === "arrow" ? "#8a5a2e" : type === "cannon" ? "#a33b32" : "#2b6d9c");
  pen.save();
  pen.translate(0, -6);
  if (type === "frost") {
    shape(pen, "M0-40L20-6L0 24L-20-6Z", "#e4faff");
    shape(pen, "M0-40L20-6L0 24Z", "#7fd8f5");
  } else if (type === "cannon") {
    pen.rotate(angle);
    disc(pen, -4, 0, 20, "#2c2f38");
    box(pen, 0, -12, 40, 24, 3, "#2c2f38");
    box(pen, 34, -15, 10, 30, 4, "#565c6b");
    disc(pen, -6, 0, 7, "#767d8f");
  } else {
    pen.rotate(angle);
    shape(pen, "M-2-35Q44 0-2 35Q24 0-2-35", "#f5cf8a");
    shape(pen, "M-24-4H26V-10L44 0L26 10V4H-24Z", "#fff8e8");
  }
  pen.restore();
}

/** `beat` goes from -1 to 1 and back as the creep moves. @param {Pen} pen @param {string} type @param {number} beat */
export function drawCreep(pen, type, beat) {
  if (type === "rat") {
    shape(pen, `M-4-12Q${beat * 18}-28 ${beat * 6}-42Q${beat * 18 + 8}-26 4-12Z`, "#d9808f");
    shape(pen, "M0 27C-26 2-18-19 0-19S26 2 0 27", "#5f5560");
    for (const side of [-1, 1]) disc(pen, side * 14, 2, 8, "#f0a9b4");
    disc(pen, 0, 25, 4, "#f0a9b4");
    drawEyes(pen, 5, 13, 3.5);
  } else if (type === "ogre") {
    for (const side of [-1, 1]) disc(pen, side * 33, 10 + side * beat * 7, 11, "#8c3d27");
    box(pen, -30, -24, 60, 58, 22, "#bd5b38");
    shape(pen, "M-28-12L-36-40L-14-25H14L36-40L28-12Z", "#f3e7cb");
    box(pen, -29, -30, 58, 22, 11, "#555b68");
    shape(pen, "M-17 24L-14 11L-8 20H8L14 11L17 24Z", "#f3e7cb");
    drawEyes(pen, 11, 2, 6);
  } else if (type === "bat") {
    const tip = -14 + beat * 14;
    for (const side of [-1, 1]) shape(pen, `M0-6Q${side * 22}-26 ${side * 47} ${tip}L${side * 33} 12L${side * 24} 4L${side * 12} 15Z`, "#7a48bd");
    shape(pen, "M-14 0L-12-25L-3-13H3L12-25L14 0A14 17 0 0 1-14 0", "#452573");
    drawEyes(pen, 6, -2, 4);
  } else {
    const [wide, top] = [33 + beat * 3, -42 + beat * 6];
    shape(pen, `M${-wide} 18C${-wide} ${top} ${wide} ${top} ${wide} 18Q0 36 ${-wide} 18`, "#14b8a6");
    disc(pen, -12, -13, 6, "#ffffff90");
    drawEyes(pen, 10, 5, 6);
  }
}

/** @param {Pen} pen @param {number} apart @param {number} y @param {number} radius */
function drawEyes(pen, apart, y, radius) {
  for (const side of [-1, 1]) {
    disc(pen, side * apart, y, radius, "white");
    disc(pen, side * apart, y + 1, radius * 0.55, INK);
  }
}

/** @param {Pen} pen */
export function drawGate(pen) {
  shape(pen, "M-50 40V-10A50 40 0 0 1 50-10V40Z", "#8b8790");
  shape(pen, "M-33 40V-6A33 28 0 0 1 33-6V40Z", INK);
  for (const x of [-20, -3, 14]) box(pen, x, -28, 6, 30, 2, "#6d6a70");
}

/** @param {Pen} pen @param {string} color */
export function drawKeep(pen, color) {
  box(pen, -32, -14, 64, 60, 0, "#b9b5b0");
  shape(pen, "M-14 46V22A14 14 0 0 1 14 22V46Z", INK);
  for (const x of [-38, 38]) {
    box(pen, x - 14, -20, 28, 66, 3, "#dedad2");
    shape(pen, `M${x - 19}-18L${x}-52L${x + 19}-18Z`, color);
    box(pen, x - 4, -6, 8, 16, 4, INK);
  }
}

/** @param {Pen} pen */
export function drawHeart(pen) {
  shape(pen, "M0 20C-44-8-12-34 0-11C12-34 44-8 0 20", "#ff6470");
}

/** @param {Pen} pen */
export function drawCoin(pen) {
  disc(pen, 0, 0, 19, "#c98f1d");
  disc(pen, 0, 0, 14, GOLD);
}
