// One seat's screen: its size, what is touched on it, and when its picture is drawn.

/** @import { Game } from "./about.js" */
/** @import { Picture } from "./picture.js" */
/** @import { Input, Served } from "./protocol.d.ts" */
/** @import { Effect, Entity, Point, Scene, Seat } from "./scene.d.ts" */
/** @typedef {Served & { frame: number }} Shot A scene as the server sent it, with its frame. */

import { FRAME_MS } from "./clock.js";
import { make } from "./dom.js";
import { DEVICE, importView } from "./about.js";
import { listenToDevice } from "./input.js";
import { say } from "./language.js";
import { pictureOf } from "./picture.js";

/** The screen's short side is 1000 units. Its long side follows the shape of the window, within these bounds. */
const LONG_SIDE = { least: 1600, most: 2400 };
/** The least time between two pictures. A 120 Hz display is redrawn at every other refresh, and a 90 Hz one at every refresh. */
const MIN_DRAW_PERIOD_MS = 10;
/** If drawing takes longer than this, the screen draws only one picture for each frame of the match. */
const SLOW_DRAW_MS = 16;
/** Time goes on for this long after the last frame, so that a view's animations can finish. */
const EPILOGUE_MS = 3000;

export class Screen {
  /** The element that receives the touches and the keys. */
  element = Object.assign(make("div", "screen"), { tabIndex: 0, ariaLabel: say("The game's screen, which takes touches and keys") });
  /** The element whose space the screen may fill. */
  holder = make("div", "holder", this.element);
  /** @type {Seat | null} */
  seat = null;
  /** The function that receives the input. While it is null, keys are left to the browser. @type {((input: Input) => void) | null} */
  onInput = null;
  /** Sends the input again. */
  report;
  /** @type {Picture | null} */
  picture = null;
  #game;
  #size = { w: 1000, h: 1000, dp: 393 };
  /** @type {Pick<Input, "touches" | "keys">} */
  #down = { touches: [], keys: [] };
  /** @type {Shot | null} */
  #shot = null;
  /** @type {Shot | null} */
  #before = null;
  #shownAt = 0;
  /** How many frames lie between `#before` and `#shot`. */
  #stride = 1;
  #drawnAt = 0;
  #meanDrawMs = 0;
  #isSlow = false;
  #isDrawPending = false;

  /** @param {Game} game @param {number} number */
  static async open(game, number) {
    const screen = new Screen(game);
    screen.picture = await pictureOf(screen.element, game.view && (await importView(number)), game.meta);
    return screen;
  }

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.report = listenToDevice(this.element, {
      isWanted: () => this.onInput !== null,
      size: () => this.#size,
      ray: (x, y) => (this.#shot && this.picture ? this.picture.ray(x, y, this.#scene(this.#shot)) : undefined),
      report: (input) => {
        this.#down = input;
        this.onInput?.(input);
        this.redraw();
      },
    });
    new ResizeObserver(() => this.fit()).observe(this.holder);
  }

  /**
   * Changes the seat. Nothing is drawn until the new seat's scene comes, since the last scene has another seat's cards and memo.
   * @param {Seat | null} seat
   */
  sit(seat) {
    if (seat !== this.seat) [this.seat, this.#shot, this.#before] = [seat, null, null];
  }

  /** Makes the screen as large as its holder allows. */
  fit() {
    const isLandscape = this.#game.meta.orientation === "landscape";
    const room = [this.holder.clientWidth, this.holder.clientHeight];
    const [across, along] = isLandscape ? room.reverse() : room;
    if (across === 0 || along === 0) return;
    const long = Math.round(Math.max(LONG_SIDE.least, Math.min(LONG_SIDE.most, (1000 * along) / across)));
    const dp = Math.max(1, Math.floor(Math.min(across, (1000 * along) / long + 0.5)));
    const [w, h] = isLandscape ? [long, 1000] : [1000, long];
    this.#size = { w, h, dp };
    Object.assign(this.element.style, { width: `${(w * dp) / 1000}px`, height: `${(h * dp) / 1000}px` });
    this.report();
  }

  /**
   * Shows a scene. If `moves` is true, the picture may glide from the previous scene to this one.
   * @param {Shot} sent
   * @param {Effect[]} effects
   * @param {boolean} moves
   */
  show({ preview, ...sent }, effects, moves) {
    const last = this.#shot;
    // A countdown's preview ends one frame before the round has a view. Keep the last view for that frame, so that the picture
    // does not blink.
    const isInGap = last?.round === sent.round && (sent.frame === last.frame || (last.phase === "countdown" && this.#comesAfter(last, sent)));
    const shot = { ...sent, view: sent.view ?? preview ?? (isInGap ? last.view : null) };
    if (!last || last.frame !== shot.frame || !moves) {
      const follows = moves && last !== null && this.#comesAfter(last, shot) && last.round === shot.round && last.view !== null;
      this.#stride = follows ? shot.frame - last.frame : 1;
      [this.#before, this.#shownAt] = [follows && this.#game.meta.interpolate ? last : null, performance.now()];
    }
    this.#shot = shot;
    if (effects.length > 0) {
      const scene = this.#scene(shot);
      for (const effect of effects) this.picture?.effect(effect, scene);
    }
    this.redraw();
  }

  /** Whether no frame that the page asks for lies between the two. @param {Shot} earlier @param {Shot} later */
  #comesAfter(earlier, later) {
    return later.frame > earlier.frame && later.frame - earlier.frame <= 30 / this.#game.rate;
  }

  /** The latest scene, as a view gets it. */
  get scene() {
    return this.#shot && this.#scene(this.#shot);
  }

  redraw() {
    if (this.#isDrawPending) return;
    this.#isDrawPending = true;
    requestAnimationFrame((now) => {
      this.#isDrawPending = false;
      if (now - this.#drawnAt < MIN_DRAW_PERIOD_MS) return this.redraw();
      this.#drawnAt = now;
      this.#draw();
    });
  }

  #draw() {
    const [began, scene] = [performance.now(), this.scene];
    if (!scene || this.holder.clientWidth === 0) return;
    this.picture?.draw(scene);
    // The first pictures are always slow, so each picture's weight in the mean is capped.
    this.#meanDrawMs += (Math.min(performance.now() - began, 4 * SLOW_DRAW_MS) - this.#meanDrawMs) / 30;
    this.#isSlow ||= this.#meanDrawMs > SLOW_DRAW_MS;
    if (scene.fraction < 1 || (scene.phase === "over" && began - this.#shownAt < EPILOGUE_MS)) this.redraw();
  }

  /** @param {Shot} shot @returns {Scene} */
  #scene(shot) {
    const since = performance.now() - this.#shownAt;
    const fraction = this.#before && !this.#isSlow ? Math.min(1, since / FRAME_MS / this.#stride) : 1;
    const epilogue = shot.phase === "over" ? Math.max(0, Math.min(since, EPILOGUE_MS) - FRAME_MS) : 0;
    const scene = this.#complete(shot, fraction, (shot.frame - (1 - fraction) * this.#stride) / 30 + epilogue / 1000);
    if (this.#before) scene.previous = this.#complete(this.#before, 1, this.#before.frame / 30);
    return scene;
  }

  /** @param {Shot} shot @param {number} fraction @param {number} time @returns {Scene} */
  #complete(shot, fraction, time) {
    /** @type {Map<string, Entity> | undefined} */
    let byId;
    /** @type {ReturnType<Picture["lens"]> | undefined} */
    let lens;
    const { player1, player2 } = shot.players;
    const scene = /** @type {Scene} */ ({
      ...shot,
      ...this.#size,
      seat: this.seat,
      looks: { player1: player1?.looks ?? {}, player2: player2?.looks ?? {} },
      meta: this.#game.meta,
      device: DEVICE,
      touches: /** @type {Scene["touches"]} */ (this.#down.touches),
      keys: this.#down.keys,
      fraction,
      time,
      // If two entities have the same id, the rules find the older one, so the view does too.
      entity: (it) => (byId ??= new Map(shot.entities.toReversed().map((entity) => [entity.id, entity]))).get(typeof it === "string" ? it : it?.$entity),
      project: (point) => (lens ??= /** @type {Picture} */ (this.picture).lens(scene)).project(/** @type {Partial<Point>} */ (point)),
    });
    scene.previous = scene;
    return scene;
  }
}
