// Integer geometry. Angles are thousandths of a degree.

export const RADIANS_PER_UNIT = Math.PI / 180000;

/** Rounds to the nearest integer, with halves away from zero. It never gives -0. @param {number} x */
export const round = (x) => (x < 0 ? -Math.round(-x) : Math.round(x)) + 0;

const sines = new Int32Array(360000);

/** Gives the sine in millionths. @param {number} angle */
function sine(angle) {
  const reduced = ((angle % 360000) + 360000) % 360000;
  return (sines[reduced] ||= round(Math.sin(reduced * RADIANS_PER_UNIT) * 1e6));
}

/** @param {number} angle */
const cosine = (angle) => sine((angle % 360000) + 90000);

/** @param {number} angle */
export const sin = (angle) => round(sine(angle) / 1000);

/** @param {number} angle */
export const cos = (angle) => round(cosine(angle) / 1000);

/** @param {number} z @param {number} x */
export const atan2 = (z, x) => round(Math.atan2(z + 0, x + 0) / RADIANS_PER_UNIT);

/** @param {number} x @param {number} z @param {number} angle */
export function rotate(x, z, angle) {
  const [s, c] = [sine(angle), cosine(angle)];
  return { x: round((x * c - z * s) / 1e6), z: round((x * s + z * c) / 1e6) };
}
