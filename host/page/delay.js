// Lets `rulec dev` simulate a bad connection for a seat.

/** @import { Network } from "./moment.d.ts" */
/** @import { Input } from "./protocol.d.ts" */

import { FRAME_MS } from "./clock.js";
import { byId, field } from "./dom.js";
import { recall, remember } from "./memory.js";

const MAX_MS = 2000;
const FIELDS = ["delay1", "delay2", "jitter1", "jitter2"];

export class Delay {
  /** For each seat, the reports that are on their way, each with its time of arrival. @type {[number, Input][][]} */
  #reports = [[], []];

  /** Shows the fields. What was typed in them outlasts a reload, for as long as the flags stay the same. @param {Network} flags */
  offer(flags) {
    const key = `network ${JSON.stringify(flags)}`;
    const [predict, ...times] = recall(key, "sessionStorage") ?? [flags.predict, ...flags.delay, ...flags.jitter];
    FIELDS.forEach((id, place) => (field(id).value = times[place]));
    field("predict").checked = predict;
    Object.assign(byId("network"), { hidden: false, open: FIELDS.some((id) => timeIn(id) > 0) });
    byId("network").oninput = () => remember(key, [field("predict").checked, ...FIELDS.map(timeIn)], "sessionStorage");
  }

  /** @param {number} place @param {Input} input */
  send(place, input) {
    this.#reports[place].push([performance.now() + (field("predict").checked ? 0 : roundTrip(place)), input]);
  }

  /** Takes each seat's input reports that have arrived by now. They stay in order, as they would on a socket. */
  takeArrived() {
    return this.#reports.map((reports) => {
      const late = reports.findIndex(([time]) => time > performance.now());
      return reports.splice(0, late === -1 ? reports.length : late).map(([, input]) => input);
    });
  }

  /** With prediction, how many frames of the opponent's input each seat has not yet received. */
  lags() {
    return field("predict").checked ? [0, 1].map((place) => Math.round(roundTrip(place) / FRAME_MS)) : undefined;
  }
}

/** @param {string} id */
function timeIn(id) {
  // A Japanese keyboard types full-width digits.
  return Math.max(0, Math.min(MAX_MS, parseInt(field(id).value.normalize("NFKC")) || 0));
}

/** @param {number} place */
function roundTrip(place) {
  return timeIn(`delay${place + 1}`) + Math.random() * timeIn(`jitter${place + 1}`);
}
