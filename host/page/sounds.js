// Plays the sound that `meta.sounds` has for an effect.

/** @import { Effect, Meta, Seat } from "./scene.d.ts" */

import { say } from "./language.js";
import { showViewError } from "./view-errors.js";
import { SAMPLE_RATE, parseList, synthesise } from "./zzfx.js";

/** vsbox's two limits: how soon the same sound may play again, and how many sounds may play at once. */
const MIN_GAP_MS = 60;
const MAX_VOICES = 8;
/** A sound file is cut off after this long, since vsbox accepts none that is longer. */
const MAX_SECONDS = 5;

export class Sounds {
  #isMuted = false;
  /** @type {AudioContext | null} */
  #context = null;
  /** The loaded sounds, by the text that names each in `meta`. @type {Map<string, AudioBuffer>} */
  #buffers = new Map();
  /** @type {Map<string, number>} */
  #playedAt = new Map();
  /** @type {Set<AudioBufferSourceNode>} */
  #voices = new Set();
  #sounds;

  /** @param {Meta["sounds"]} sounds */
  constructor(sounds) {
    this.#sounds = new Map(Object.entries(sounds));
    const texts = new Set([...this.#sounds.values()].flatMap(({ self, other }) => [self, other]));
    // Names that start with @ are vsbox's built-in sounds, which rulec does not have.
    for (const text of texts) if (text && !text.startsWith("@")) this.#load(text);
    // Browsers allow sound only after a touch or a key.
    const allow = () => (this.#context ??= new AudioContext()).resume().catch(() => {});
    if (texts.size > 0) for (const type of ["pointerup", "keydown"]) addEventListener(type, allow, { capture: true });
    if (texts.size > 0 && navigator.userActivation?.hasBeenActive) allow();
  }

  /** @param {boolean} isMuted */
  mute(isMuted) {
    this.#isMuted = isMuted;
    if (isMuted) for (const voice of this.#voices) voice.stop();
  }

  /** Plays an effect's sound. `listener` is the seat whose screen this is. @param {Effect} effect @param {Seat | null} listener */
  play({ name, data }, listener) {
    const text = this.#choose(name, data?.owner, listener);
    const [context, buffer, now] = [this.#context, this.#buffers.get(text), performance.now()];
    if (!buffer || context?.state !== "running" || this.#isMuted || this.#voices.size === MAX_VOICES) return;
    if (now - (this.#playedAt.get(text) ?? -Infinity) < MIN_GAP_MS) return;
    this.#playedAt.set(text, now);
    // Making the samples anew for each pitch would stall a frame, so the sound is played faster or slower.
    const playbackRate = 1 + (isList(text) ? parseList(text).randomness * (2 * Math.random() - 1) : 0);
    const voice = new AudioBufferSourceNode(context, { buffer, playbackRate });
    voice.connect(context.destination);
    voice.onended = () => this.#voices.delete(voice);
    this.#voices.add(voice);
    voice.start();
    voice.stop(context.currentTime + MAX_SECONDS);
  }

  /** @param {string} name @param {unknown} owner @param {Seat | null} listener */
  #choose(name, owner, listener) {
    const { self, other } = this.#sounds.get(name) ?? {};
    if (self === other) return self ?? "";
    // With a pair of sounds, the effect's owner decides which one plays. An effect without an owner plays neither.
    return ((owner === "player1" || owner === "player2") && (owner === listener ? self : other)) || "";
  }

  /** @param {string} text */
  async #load(text) {
    if (isList(text)) {
      const samples = synthesise(parseList(text), 0.5);
      const buffer = new AudioBuffer({ length: Math.max(1, samples.length), sampleRate: SAMPLE_RATE });
      buffer.copyToChannel(samples, 0);
      return void this.#buffers.set(text, buffer);
    }
    // As on vsbox, a file that is not there yet is only silent.
    const response = await fetch(`sounds/${encodeURIComponent(text)}`).catch(() => null);
    if (!response?.ok) return;
    try {
      this.#buffers.set(text, await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(await response.arrayBuffer()));
    } catch {
      showViewError(say("This browser cannot play the sound file {0}.", text));
    }
  }
}

/** @param {string} text */
function isList(text) {
  return text.trimStart().startsWith("[");
}
