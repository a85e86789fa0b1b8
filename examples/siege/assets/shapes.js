// The few shapes that everything else is drawn from.

/** @typedef {CanvasRenderingContext2D} Pen */

/** Runs `paint` with the pen moved to a point and scaled. @type {(pen: Pen, x: number, y: number, scale: number, paint: () => void) => void} */
export function at(pen, x, y, scale, paint) {
  pen.save();
  pen.translate(x, y);
  pen.scale(scale, scale);
  paint();
  pen.restore();
}

/** Fills a shape that is written as an SVG path. @type {(pen: Pen, path: string, color: string) => void} */
export function shape(pen, path, color) {
  pen.fillStyle = color;
  pen.fill(new Path2D(path));
}

/** @type {(pen: Pen, x: number, y: number, radius: number, color: string | CanvasGradient) => void} */
export function disc(pen, x, y, radius, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** @type {(pen: Pen, x: number, y: number, radius: number, width: number, color: string) => void} */
export function ring(pen, x, y, radius, width, color) {
  [pen.strokeStyle, pen.lineWidth] = [color, width];
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.stroke();
}

/** @type {(pen: Pen, x: number, y: number, width: number, height: number, corner: number, color: string | CanvasGradient) => void} */
export function box(pen, x, y, width, height, corner, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(x, y, width, height, corner);
  pen.fill();
}

/** @type {(pen: Pen, text: string, x: number, y: number, size: number, color: string, maxWidth?: number) => void} */
export function label(pen, text, x, y, size, color, maxWidth) {
  [pen.font, pen.textAlign, pen.textBaseline, pen.fillStyle] = [`bold ${Math.round(size)}px system-ui, sans-serif`, "center", "middle", color];
  pen.fillText(text, x, y, maxWidth);
}
