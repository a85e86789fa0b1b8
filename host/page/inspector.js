// The page of `rulec dev` and `replay --view`. It keeps the time, and asks the program for one position after another.

/** @import { Game } from "./about.js" */
/** @import { Ask, Audience, Moment, Status } from "./moment.d.ts" */
/** @import { Row } from "./panel.js" */
/** @import { Fields } from "./protocol.d.ts" */

import { FRAME_MS } from "./clock.js";
import { Delay } from "./delay.js";
import { byId, field, notify, setText, showProblem, showText } from "./dom.js";
import { fetchAbout, looksDifferent } from "./about.js";
import { say } from "./language.js";
import { recall, remember } from "./memory.js";
import { Panel, rowOfEffect, valuesOf } from "./panel.js";
import { areEqual, sceneAfter } from "./patch.js";
import { SEATS, Stage } from "./stage.js";
import { forgetViewError } from "./view-errors.js";

/** How often `rulec dev` is asked whether a file was saved. */
const POLL_MS = 150;

const sleep = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Fetches the program's status, and shows its faults and warnings. Gives null if the program has ended.
 * @returns {Promise<Status | null>}
 */
async function fetchStatus() {
  const status = await fetch("inspect/status").then((response) => response.json()).catch(() => null);
  if (!status) return null;
  showProblem("faults", status.faults);
  showProblem("warnings", status.warnings);
  return status;
}

/**
 * Whether the page must be reloaded. A changed view needs that, because a browser cannot load a module a second time.
 * @param {Game} game
 */
async function isOutdated(game) {
  const about = await fetchAbout().catch(() => game);
  return !about || looksDifferent(game, about);
}

/** Shows the game's faults until `rulec dev` accepts the game for the first time. */
export async function waitForGame() {
  while ((await fetchStatus())?.faults !== null) await sleep(POLL_MS);
  location.reload();
}

/** @param {Game} game */
export async function openInspector(game) {
  const inspector = new Inspector(game, await Stage.open(game, 2));
  const status = await fetchStatus();
  // The program switches to a newly saved game only when it is asked for its status. So the game that the page loaded before that
  // request may already be out of date.
  if (game.isDev && (await isOutdated(game))) return location.reload();
  if (status?.network) inspector.delay.offer(status.network);
  await inspector.begin(status?.position ?? 0);
  if (game.isDev) await inspector.followEdits(status?.edition ?? 0);
}

class Inspector {
  #panel = new Panel();
  /** @type {Moment | null} */
  #moment = null;
  /** The next request to send, or null if the page is up to date. @type {Ask | null} */
  #wish = null;
  /** Holds the input that each seat's device has reported, until a frame uses it. */
  delay = new Delay();
  #isAsking = false;
  #isPlaying = false;
  /** While the page reloads it asks for nothing and shows nothing, so that the next page finds the address and the program unchanged. */
  #isReloading = false;
  /** True from when the game is saved until the page first asks for a moment under the new rules. */
  #hasNewRules = false;
  /** Whether the frame's field holds a number that is still being typed. */
  #isTypingFrame = false;
  #timer = 0;
  #due = 0;
  #game;
  #stage;

  /** @param {Game} game @param {Stage} stage */
  constructor(game, stage) {
    this.#game = game;
    this.#stage = stage;
    byId("stage").hidden = byId("transport").hidden = false;
    byId("stage").classList.add("inspecting");
    byId("setup").hidden = byId("again").hidden = !game.isDev;
    this.#panel.open(innerWidth > innerHeight);
    const opponents = (game.meta.opponents ?? [{ name: "CPU" }]).map(({ name }, index) => [name, `cpu:${index}`]);
    for (const id of ["p1", "p2"]) byId(id).append(...[[say("You"), "human"], ...opponents, [say("Monkey"), "monkey"]].map(([name, seat]) => new Option(name, seat)));
    field("keep").checked = recall("keep") ?? true;
    field("keep").onchange = () => remember("keep", field("keep").checked);
    byId("restart").onclick = () => this.#restart(field("seed").value.trim());
    byId("again").onclick = () => this.#restart(String(BigInt.asUintN(64, BigInt(this.#moment?.seed ?? 0) + 1n)));
    byId("pause").onclick = () => this.#toggle();
    byId("back").onclick = () => this.#step(-1);
    byId("forward").onclick = () => this.#step(1);
    byId("branch").onclick = () => this.#play({ position: this.#position, branch: true });
    field("seek").oninput = () => this.#pauseAt(field("seek").valueAsNumber);
    field("frame").onfocus = () => this.#step(0);
    field("frame").oninput = () => (this.#isTypingFrame = true);
    field("frame").onblur = () => (this.#isTypingFrame = false);
    field("frame").onchange = () => {
      this.#isTypingFrame = false;
      this.#pauseAt(positionAfter(field("frame").valueAsNumber));
    };
    field("frame").onkeyup = (event) => event.key === "Enter" && stage.focus();
    field("seed").onkeyup = (event) => {
      if (event.key !== "Enter") return;
      byId("restart").click();
      stage.focus();
    };
    field("audience").onchange = () => this.#changeAudience(field("audience").value);
    addEventListener("keydown", (event) => this.#hearKey(event), { capture: true });
  }

  /** `position` is where the program was last asked to go. @param {number} position */
  async begin(position) {
    const { players } = await this.#ask({ position: 0 }, []);
    this.#seatAudience(recall("audience", "sessionStorage") ?? usualAudience(players));
    if (!this.#followAddress()) this.#play({ position });
    addEventListener("hashchange", () => this.#followAddress());
  }

  /** Goes to the frame that the address names. Gives false if it names none. */
  #followAddress() {
    const frame = location.hash.match(/^#frame=(\d+|setup)$/)?.[1];
    if (frame) this.#pauseAt(positionAfter(Number(frame)));
    return frame !== undefined;
  }

  /** Keeps polling for saves of the game, and never returns. @param {number} edition */
  async followEdits(edition) {
    for (let isGone = false; ; await sleep(POLL_MS)) {
      const status = await fetchStatus();
      if (!status) notify(say("rulec dev has ended. This page goes on when you start it again."));
      if (status && isGone) return location.reload();
      isGone = !status;
      if (!status || status.edition === edition) continue;
      edition = status.edition;
      if (!status.faults) await this.#takeEdition();
    }
  }

  async #takeEdition() {
    const needsReload = await isOutdated(this.#game);
    const restart = field("keep").checked ? undefined : this.#restartWith(this.#moment?.seed ?? "1");
    // The program holds the match, so a reload loses nothing.
    if (needsReload) {
      [this.#isReloading, this.#wish] = [true, null];
      if (restart) await this.#ask(restart, []).then(() => history.replaceState(null, "", location.pathname), () => {});
      return location.reload();
    }
    this.#hasNewRules = true;
    if (restart) this.#play(restart);
    else this.#want({ position: this.#position });
  }

  /** The position that the page shows, or that it has asked for and is waiting for. */
  get #position() {
    return this.#wish?.position ?? this.#moment?.position ?? 0;
  }

  /** @param {string} seed @returns {Ask} */
  #restartWith(seed) {
    return { position: 0, restart: { seed, players: [field("p1").value, field("p2").value] } };
  }

  /** @param {string} seed */
  #restart(seed) {
    const players = [field("p1").value, field("p2").value];
    if (!areEqual(players, this.#moment?.players)) this.#seatAudience(usualAudience(players));
    this.#play(this.#restartWith(seed));
  }

  /** @param {string} choice Seats with a space between them, or none for a spectator. */
  #seatAudience(choice) {
    field("audience").value = choice;
    this.#stage.sit(choice ? SEATS.filter((seat) => choice.includes(seat)) : [null]);
  }

  /** @param {string} choice */
  #changeAudience(choice) {
    remember("audience", choice, "sessionStorage");
    this.#seatAudience(choice);
    this.#want({ position: this.#position });
  }

  /** @param {KeyboardEvent} event */
  #hearKey(event) {
    const isTyping = event.target instanceof Element && event.target.matches("input:not([type=range], [type=checkbox])");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const stride = event.shiftKey ? 30 : 1;
    /** @type {Record<string, () => void>} */
    const actions = this.#isPlaying && this.#stage.screens.some((screen) => screen.onInput)
      ? { Escape: () => this.#toggle() }
      : { Space: () => this.#toggle(), ArrowLeft: () => this.#step(-stride), ArrowRight: () => this.#step(stride) };
    if (!actions[event.code]) return;
    event.preventDefault();
    event.stopPropagation();
    // Repeats are ignored, so that a key that was still held for the game when the match ended does not rewind the match.
    if (!event.repeat || (event.code !== "Space" && !this.#moment?.ending)) actions[event.code]();
  }

  #toggle() {
    if (this.#isPlaying) this.#step(0);
    else this.#play({ position: this.#moment?.ending ? 0 : this.#position });
  }

  /** @param {number} frames */
  #step(frames) {
    this.#pauseAt(Math.max(0, this.#position + frames));
  }

  /** @param {number} position */
  #pauseAt(position) {
    this.#isPlaying = false;
    this.#want({ position });
  }

  /** @param {Ask} first */
  #play(first) {
    [this.#isPlaying, this.#due] = [true, performance.now()];
    this.#want(first);
  }

  /**
   * Asks for a moment. Only one request is sent at a time, and if several wishes come meanwhile, only the latest is sent next.
   * @param {Ask} wish
   */
  async #want(wish) {
    clearTimeout(this.#timer);
    if (this.#isReloading) return;
    this.#wish = wish;
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      while (this.#wish) await this.#fulfil(this.#wish);
      notify();
    } catch (error) {
      [this.#isPlaying, this.#wish] = [false, null];
      notify(say("The frame cannot be loaded: {0}", error instanceof Error ? error.message : error));
    }
    this.#isAsking = false;
    if (this.#isReloading) return;
    this.#showTransport();
    if (!this.#isPlaying) return;
    // The page waits for each frame, so a slow game plays slowly and no effect is skipped.
    this.#due = Math.max(this.#due + FRAME_MS, performance.now() - FRAME_MS);
    this.#timer = setTimeout(() => this.#want({ position: this.#position + 1 }), this.#due - performance.now());
  }

  /** @param {Ask} wish */
  async #fulfil(wish) {
    const [last, audiences] = [this.#moment, this.#stage.screens.map(({ seat }) => seat)];
    // While paused, the page shows the match as it really is, without the simulated lag.
    const [reports, lags] = [this.delay.takeArrived(), this.#isPlaying ? this.delay.lags() : undefined];
    const hasNewRules = this.#hasNewRules;
    this.#hasNewRules = false;
    const moment = await this.#ask({ ...wish, reports, lags }, audiences);
    const isStep = moment.hasArrived && !wish.restart && last?.position === moment.position - 1;
    let before = isStep ? last : null;
    if (!isStep && moment.hasArrived && moment.position > 0 && !(this.#isPlaying && !moment.ending)) {
      // Marking what has changed needs the previous frame, so fetch that too. Then move the program back to this position, so
      // that a reload finds it here.
      before = await this.#ask({ position: moment.position - 1 }, audiences);
      await this.#ask({ position: moment.position }, []);
    }
    if (this.#wish === wish) this.#wish = moment.hasArrived ? null : { position: wish.position };
    this.#moment = moment;
    if (moment.ending && !this.#wish) this.#isPlaying = false;
    if (wish.restart || !last) [field("seed").value, field("p1").value, field("p2").value] = [moment.seed, ...moment.players];
    // A view that could not be loaded is still broken, whatever the rules are.
    if (hasNewRules && this.#stage.screens.every(({ picture }) => !picture?.boardCamera)) forgetViewError();
    // If the chosen seats changed during the request, skip this answer. The next one is for the new seats.
    if (!areEqual(audiences, this.#stage.screens.map(({ seat }) => seat))) return;
    this.#show(moment, before ?? moment, isStep || (moment.position === 0 && this.#isPlaying));
  }

  /** @param {Ask} ask @param {Audience[]} audiences @returns {Promise<Moment>} */
  async #ask(ask, audiences) {
    const response = await fetch("inspect", { method: "POST", body: JSON.stringify({ ...ask, audiences }) });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }

  /**
   * Shows a moment. `isNew` means that the match has just reached it, so its effects are played.
   * @param {Moment} moment
   * @param {Moment} before
   * @param {boolean} isNew
   */
  #show(moment, before, isNew) {
    const { ending, position } = moment;
    const shots = moment.scenes.map((message) => ({ ...sceneAfter(null, message), frame: message.frame }));
    this.#stage.show(shots, isNew ? moment.newEffects : [], this.#isPlaying);
    // An error gets no banner, because the panel shows its whole report and the banner would only cover the picture.
    this.#stage.finish(ending?.error ? null : ending);
    if (ending?.error) this.#panel.open(true);
    const outcome = say(ending?.outcome ?? "");
    const summary = ending?.winner
      ? say("Ending: {0} for {1} after {2} frames", outcome, ending.winner, ending.frames)
      : say("Ending: {0} after {1} frames", outcome, ending?.frames);
    showText("ending", ending && `${summary}\n${ending.report ?? ""}`.trim());
    byId("ending").classList.toggle("error", Boolean(ending?.error));
    showText("notes", moment.notes.join("\n\n"));
    field("seek").max = String(Math.max(moment.length, position));
    field("seek").value = String(position);
    const frame = position === 0 ? "" : String(position - 1);
    if (!this.#isTypingFrame && field("frame").value !== frame) {
      field("frame").value = frame;
      // The match may pause one frame after the field got the focus. Select the new number, so that typing replaces it instead of
      // adding to it.
      if (document.activeElement === field("frame")) field("frame").select();
    }
    this.#panel.show(() => ({
      values: allValuesOf(moment, hasOwnView(ending?.error ? before : moment)),
      before: allValuesOf(before, true),
      effects: moment.effects.map(rowOfEffect),
      printed: moment.console.map(({ frame, line, text }) => /** @type {Row} */ ([frame, say("line {0}", line), text])),
    }));
  }

  #showTransport() {
    const moment = this.#moment;
    setText(byId("pause"), this.#isPlaying ? say("Pause") : say("Play"));
    if (!moment) return;
    const isAtPresent = moment.isLive && moment.position === moment.length;
    field("branch").disabled = isAtPresent || moment.ending !== null;
    for (const screen of this.#stage.screens) {
      const place = screen.seat ? SEATS.indexOf(screen.seat) : -1;
      const [wasHeard, isHeard] = [screen.onInput !== null, this.#isPlaying && isAtPresent && moment.players[place] === "human"];
      screen.onInput = isHeard ? (input) => this.delay.send(place, input) : null;
      if (isHeard && !wasHeard) screen.report();
    }
    // The address names the frame of a pause, so that a reload comes back to it.
    const hash = this.#isPlaying ? "" : `#frame=${moment.position === 0 ? "setup" : moment.position - 1}`;
    if (hash !== location.hash) history.replaceState(null, "", hash || location.pathname);
  }
}

/** Gives the position just after a frame. A negative number or NaN gives position 0, which is the first `setup`. @param {number} frame */
function positionAfter(frame) {
  return Math.max(0, Math.min(Math.floor(frame) + 1 || 0, Number.MAX_SAFE_INTEGER));
}

/** The seats to show by default: those that people play, or player1 if there are none. @param {string[]} players */
function usualAudience(players) {
  return SEATS.filter((_, place) => players[place] === "human").join(" ") || "player1";
}

/**
 * Whether the view differs from the state. The answer is unreliable at an error, where the view is one frame older than the
 * state.
 * @param {Moment} moment
 */
function hasOwnView({ state, scenes }) {
  return !areEqual(sceneAfter(null, scenes[0]).view, state);
}

/** @param {Moment} moment @param {boolean} withView @returns {Fields} */
function allValuesOf({ state, scenes, received, sent }, withView) {
  const { view, ...rest } = valuesOf(sceneAfter(null, scenes[0]));
  const bySeat = (/** @type {Moment["sent"]} */ pair) => Object.fromEntries(SEATS.map((seat, place) => [seat, pair[place]]));
  // With `controls`, `tick` gets a pick in place of what the device sent.
  const hasDevices = sent.some((input, place) => input && !areEqual(input, received[place]));
  return { state, ...(withView && { view }), ...rest, input: bySeat(received), ...(hasDevices && { device: bySeat(sent) }) };
}
