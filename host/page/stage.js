// What a player sees of a match, live or in the inspector: the screens, the bar above them, the banner and the sound.

/** @import { Game } from "./about.js" */
/** @import { Ending } from "./protocol.d.ts" */
/** @import { Effect, Seat } from "./scene.d.ts" */
/** @import { Shot } from "./screen.js" */

import { byId, make, setText, showText } from "./dom.js";
import { say } from "./language.js";
import { recall, remember } from "./memory.js";
import { Screen } from "./screen.js";
import { Sounds } from "./sounds.js";
import { guarded } from "./view-errors.js";
import { announcementOf, clockOf, nameOf, resultOf, roleOf, usualScoreOf } from "./wording.js";

/** @type {Seat[]} */
export const SEATS = ["player1", "player2"];
/** Enter is ignored for this long after the end of a match, because it was most likely still meant for the game. */
const ENTER_GUARD_MS = 600;
/** The time that style.css gives the result's banner to appear. */
const FRESH_MS = 1200;
/** The time allowed for decoding an image or a font after it has arrived, before it is drawn. */
const DECODING_MS = 250;

export class Stage {
  /** The screens that are shown. @type {Screen[]} */
  screens = [];
  /** What to say while the room waits, and under the result. */
  remark = "";
  /** @type {Screen[]} */
  #allScreens = [];
  /** The screen that gets the keys. @type {Screen | undefined} */
  #focused;
  /** @type {Shot | null} */
  #shot = null;
  /** @type {Ending | null} */
  #ending = null;
  #endedAt = 0;
  #isDismissed = false;
  #game;
  #sounds;

  /** @param {Game} game @param {number} screens The most that will be shown at once. */
  static async open(game, screens) {
    const stage = new Stage(game);
    for (let number = 0; number < screens; number++) stage.#allScreens.push(await Screen.open(game, number));
    for (const screen of stage.#allScreens) screen.element.addEventListener("focus", () => (stage.#focused = screen));
    stage.#offerTurning();
    return stage;
  }

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#sounds = new Sounds(game.meta.sounds);
    byId("stage").classList.add(game.meta.orientation);
    if (game.meta.frameColor) byId("stage").style.setProperty("--frame-color", game.meta.frameColor);
    byId("mute").hidden = Object.keys(game.meta.sounds).length === 0;
    byId("mute").onclick = () => this.#mute(byId("mute").ariaPressed !== "true");
    this.#mute(recall("muted") === true);
    byId("dismiss").onclick = byId("recall").onclick = () => {
      this.#isDismissed = !this.#isDismissed;
      this.#drawBanner();
    };
    this.#listenToControls();
    this.#redrawWhenAssetsArrive();
  }

  /** Shows one screen for each of these seats. Null stands for a spectator. @param {(Seat | null)[]} seats */
  sit(seats) {
    this.screens = this.#allScreens.slice(0, seats.length);
    this.screens.forEach((screen, index) => screen.sit(seats[index]));
    // A screen that is taken out of the page, even for a moment, loses the fingers and keys that are down on it.
    if (byId("screens").childElementCount !== seats.length) byId("screens").replaceChildren(...this.screens.map(({ holder }) => holder));
    showText("controls", seats.some(Boolean) ? this.#game.controls : "");
    for (const screen of this.screens) screen.fit();
    this.focus();
  }

  /** Gives the keyboard focus to the game. */
  focus() {
    (this.screens.find((screen) => screen === this.#focused) ?? this.screens[0])?.element.focus({ preventScroll: true });
  }

  /**
   * Shows a frame. If `moves` is true, the picture may glide from the previous frame to this one.
   * @param {Shot[]} shots For each screen.
   * @param {Effect[]} effects
   * @param {boolean} moves
   */
  show(shots, effects, moves) {
    this.screens.forEach((screen, index) => screen.show(shots[index], effects, moves));
    for (const effect of effects) this.#sounds.play(effect, (this.#focused ?? this.screens[0]).seat);
    const shot = (this.#shot = shots[0]);
    setText(byId("clock"), clockOf(shot, shot.frame));
    for (const seat of SEATS) {
      const [name, role] = [nameOf(shot, seat), roleOf(shot.players[seat], seat === this.#reader)];
      const notes = [name !== seat && seat, role].filter(Boolean).join(" · ");
      if (byId(seat).textContent !== name + notes) byId(seat).replaceChildren(make("span", "", make("bdi", "", name)), make("small", "", notes));
    }
    this.#drawBanner();
  }

  /** Shows how the match ended. Null means that the match is not over, or that another has begun. @param {Ending | null} ending */
  finish(ending) {
    if (!this.#ending) [this.#endedAt, this.#isDismissed] = [performance.now(), false];
    this.#ending = ending;
    this.#drawBanner();
  }

  /** The seat of the one person who looks at this page, if there is such a person. */
  get #reader() {
    const seat = this.screens.length === 1 ? this.screens[0].seat : null;
    return seat && this.#shot?.players[seat]?.cpu === null ? seat : null;
  }

  #drawBanner() {
    const [shot, ending] = [this.#shot, this.#ending];
    if (!shot) return;
    const isWaiting = shot.phase === "waiting" && !ending;
    let [headline, detail] = this.#game.view?.announcements === false ? ["", ""] : announcementOf(shot);
    if (isWaiting) headline = say("Waiting for a player");
    if (ending) [headline, detail] = resultOf(ending, shot, this.#reader, !this.#game.isStatic);
    byId("banner").hidden = !headline || (ending !== null && this.#isDismissed);
    byId("banner").className = ending ? "result" : isWaiting ? "waiting" : "announcement";
    // The winning move stays in sight for a moment before the result covers it.
    byId("banner").classList.toggle("fresh", ending !== null && !ending.error && !ending.reason && performance.now() - this.#endedAt < FRESH_MS);
    byId("recall").hidden = !(ending && this.#isDismissed);
    byId("dismiss").hidden = !ending;
    setText(byId("headline"), headline);
    showText("score", ending && !ending.error && shot.view !== null ? this.#score(shot) : "");
    showText("detail", [detail, (ending || isWaiting) && this.remark].filter(Boolean).join("\n"));
  }

  /** @param {Shot} shot */
  #score(shot) {
    const [view, scene] = [this.#game.view, this.screens[0].scene];
    return view?.score && scene ? guarded(() => String(view.score?.(scene) ?? "")) : usualScoreOf(shot);
  }

  /** @param {boolean} isMuted */
  #mute(isMuted) {
    this.#sounds.mute(isMuted);
    byId("mute").ariaPressed = String(isMuted);
    remember("muted", isMuted);
  }

  /** Redraws when an image or a font arrives. No frames come during a pause, so the picture would otherwise stay without it. */
  #redrawWhenAssetsArrive() {
    const redraw = () => this.screens.forEach((screen) => screen.redraw());
    new PerformanceObserver((loads) => {
      if (!loads.getEntries().some(({ name }) => name.includes("/assets/"))) return;
      redraw();
      setTimeout(redraw, DECODING_MS);
    }).observe({ type: "resource" });
  }

  /** Offers to turn the board of a game without a view. Only the player can know whether player2 should look from the far side. */
  #offerTurning() {
    byId("turn").hidden = !this.#allScreens[0].picture?.boardCamera;
    byId("turn").onclick = () => {
      const screen = this.#focused ?? this.screens[0];
      const camera = screen.picture?.boardCamera;
      if (camera) byId("turn").ariaPressed = String((camera.isTurned = !camera.isTurned));
      screen.redraw();
    };
  }

  /** Using one of the page's controls must not take the keys away from the game. */
  #listenToControls() {
    const [stage, menu] = [byId("stage"), /** @type {HTMLDetailsElement} */ (byId("menu"))];
    const isIn = (/** @type {Event} */ { target }, /** @type {string} */ selector) => target instanceof Element && target.closest(selector) !== null;
    document.addEventListener("mousedown", (event) => !stage.hidden && isIn(event, "button, summary") && event.preventDefault());
    document.addEventListener("pointerdown", (event) => !isIn(event, "#menu") && (menu.open = false));
    document.addEventListener("click", (event) => {
      if (isIn(event, "#menu button:not(#share)")) menu.open = false;
      const isTyping = isIn(event, "select, label:not(.check), input:not([type=range], [type=checkbox])");
      // A click made with the keyboard has a `detail` of 0. The focus then stays where it is, so that the user keeps their place.
      if (!stage.hidden && !isTyping && event.detail > 0 && getSelection()?.isCollapsed) this.focus();
    });
    stage.addEventListener("change", (event) => isIn(event, "select, [type=range], .columns") && this.focus());
    addEventListener("keydown", (event) => {
      if (stage.hidden || event.repeat) return;
      const isOnScreen = isIn(event, ".screen") || event.target === document.body;
      // Tab is sent to the game, so Escape moves the focus to the page's controls and back.
      if (event.code === "Escape" && isOnScreen) menu.querySelector("summary")?.focus();
      else if (event.code === "Escape") this.focus();
      const mayPlayAgain = this.#ending && !byId("again").hidden && performance.now() - this.#endedAt > ENTER_GUARD_MS;
      if (event.key === "Enter" && isOnScreen && mayPlayAgain) byId("again").click();
    });
  }
}
