// Makes the samples of a sound from a list of ZzFX's 21 parameters. tests/browser/zzfx.test.mjs compares the result with ZzFX's.

export const SAMPLE_RATE = 44_100;

const TURN = 2 * Math.PI;
/** ZzFX plays everything at this share of full scale. */
const LOUDNESS = 0.3;
/** Even a sound without an attack fades in over this many samples, or it would click. */
const SHORTEST_ATTACK = 9;
const MAX_SAMPLES = 5 * SAMPLE_RATE + SHORTEST_ATTACK;

/** The default of each parameter, in the order of the list. Times are in seconds, and pitches in Hz. */
const DEFAULTS = {
  volume: 1, randomness: 0.05, frequency: 220, attack: 0, sustain: 0, release: 0.1, shape: 0, shapeCurve: 1,
  slide: 0, deltaSlide: 0, pitchJump: 0, pitchJumpTime: 0, repeatTime: 0, noise: 0, modulation: 0, bitCrush: 0,
  delay: 0, sustainVolume: 1, decay: 0, tremolo: 0, filter: 0,
};
/** @typedef {typeof DEFAULTS} Parameters */

/** Reads a list such as "[,,925,.04]", in which a blank stands for the default. @param {string} list @returns {Parameters} */
export function parseList(list) {
  const items = list.trim().slice(1, -1).split(",");
  const entries = Object.entries(DEFAULTS).map(([name, usual], index) => [name, items[index]?.trim() ? Number(items[index]) : usual]);
  return /** @type {Parameters} */ (Object.fromEntries(entries));
}

/** `chance` is from 0 to 1, and detunes the sound by up to its `randomness`. @param {Parameters} sound @param {number} chance */
export function synthesise(sound, chance) {
  const { length, levelAt } = envelopeOf(sound);
  const [nextPhase, wave, filter] = [oscillatorOf(sound, chance), waveOf(sound), filterOf(sound.filter)];
  const [period, lag] = [Math.trunc(sound.repeatTime * SAMPLE_RATE), sound.delay * SAMPLE_RATE];
  // Bit crushing holds each value for this many samples.
  const hold = Math.abs(Math.trunc(sound.bitCrush * 100)) || 1;
  const signal = new Float64Array(Math.max(0, Math.min(length, MAX_SAMPLES)));
  let value = 0;
  for (let at = 0; at < signal.length; at++) {
    const phase = nextPhase(at);
    if ((at + 1) % hold === 0) {
      const tremolo = period ? 1 + sound.tremolo * (Math.sin((TURN * at) / period) - 1) : 1;
      const dry = wave(phase) * levelAt(at) * tremolo;
      // The echo feeds back, and fades out over the sound's last `delay`.
      const echo = at < lag ? 0 : (signal[Math.trunc(at - lag)] ?? 0) * Math.min(1, (length - at) / lag);
      value = filter(lag ? (dry + echo) / 2 : dry);
    }
    signal[at] = value;
  }
  return Float32Array.from(signal, (sample) => Math.max(-1, Math.min(1, sample * sound.volume * LOUDNESS)) || 0);
}

/** The level rises, falls to `sustainVolume`, stays, and fades. Then there is room for the echo. @param {Parameters} sound */
function envelopeOf({ sustainVolume, ...sound }) {
  const [decay, sustain, release, delay] = [sound.decay, sound.sustain, sound.release, sound.delay].map((time) => time * SAMPLE_RATE);
  const attack = sound.attack * SAMPLE_RATE || SHORTEST_ATTACK;
  const length = Math.trunc(attack + decay + sustain + release + delay);
  return {
    length,
    /** @param {number} at */
    levelAt(at) {
      if (at < attack) return at / attack;
      if (at < attack + decay) return 1 + ((sustainVolume - 1) * (at - attack)) / decay;
      if (at < attack + decay + sustain) return sustainVolume;
      return at < length - delay ? (sustainVolume * (length - delay - at)) / release : 0;
    },
  };
}

/**
 * Gives a function that returns the next sample's phase, in radians, each time that it is called.
 * @param {Parameters} sound
 * @param {number} chance
 */
function oscillatorOf(sound, chance) {
  const radians = TURN / SAMPLE_RATE;
  // A slide of 1 is 500 Hz a second, and `deltaSlide` adds as much to that each second.
  const [firstSlide, bend] = [(sound.slide * 500 * radians) / SAMPLE_RATE, (sound.deltaSlide * 500 * radians) / SAMPLE_RATE ** 2];
  const period = Math.trunc(sound.repeatTime * SAMPLE_RATE);
  const jumpAfter = Math.max(1, Math.floor(sound.pitchJumpTime * SAMPLE_RATE));
  let home = sound.frequency * (1 + sound.randomness * (2 * chance - 1)) * radians;
  let [phase, pitch, slide, untilJump] = [0, home, firstSlide, jumpAfter];
  return (/** @type {number} */ at) => {
    const current = phase;
    slide += bend;
    pitch += slide;
    phase += pitch * Math.cos(sound.modulation * radians * at) * (1 + sound.noise * Math.sin(at ** 5));
    if (--untilJump === 0) {
      // A repeat starts from the pitch after the jump, so that repeated jumps climb.
      home += sound.pitchJump * radians;
      pitch += sound.pitchJump * radians;
    }
    if (period && (at + 1) % period === 0) [pitch, slide, untilJump] = [home, firstSlide, untilJump > 0 ? untilJump : jumpAfter];
    return current;
  };
}

/** From a phase to a value within ±1. @param {Parameters} sound @returns {(phase: number) => number} */
function waveOf({ shape, shapeCurve }) {
  // For a square wave, the curve is the share of each turn that is high, times 2.
  if (shape > 4) return (phase) => ((phase / TURN) % 1 < shapeCurve / 2 ? 1 : -1);
  /** Sine, triangle, saw, clipped tangent and noise. @type {((phase: number) => number)[]} */
  const shapes = [
    Math.sin,
    (phase) => 1 - 4 * Math.abs(phase / TURN - Math.round(phase / TURN)),
    (phase) => 1 - 2 * (phase / TURN - Math.floor(phase / TURN)),
    (phase) => Math.max(-1, Math.min(1, Math.tan(phase))),
    (phase) => Math.sin(phase ** 3),
  ];
  const plain = shapes[shape === 0 ? 0 : Math.max(1, Math.ceil(shape))];
  return (phase) => {
    const value = plain(phase);
    return (value < 0 ? -1 : 1) * Math.abs(value) ** shapeCurve;
  };
}

/** A biquad with a Q of 2, at twice `cutoff`: high-pass if that is positive, and low-pass if negative. @param {number} cutoff */
function filterOf(cutoff) {
  if (!cutoff) return (/** @type {number} */ input) => input;
  const angle = (2 * TURN * Math.abs(cutoff)) / SAMPLE_RATE;
  const [cosine, damping, side] = [Math.cos(angle), Math.sin(angle) / 4, Math.sign(cutoff)];
  const gain = (1 + side * cosine) / 2;
  let [inputs, outputs] = [[0, 0], [0, 0]];
  return (/** @type {number} */ input) => {
    const forward = gain * (input - 2 * side * inputs[0] + inputs[1]);
    const output = (forward + 2 * cosine * outputs[0] - (1 - damping) * outputs[1]) / (1 + damping);
    [inputs, outputs] = [[input, inputs[0]], [output, outputs[0]]];
    return output;
  };
}
