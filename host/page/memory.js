// What the browser remembers: a player's choices, and the seats that they can take back.

/** @import { Join } from "./protocol.d.ts" */
/** @typedef {{ door: string, join: Join }} Entrance How a room is entered: `new`, `next` or its code, and the first message. */
/** @typedef {{ room: string, token: string | null, entrance: Entrance, time: number }} Visit */

const VISIT_LIFETIME_MS = 24 * 3600 * 1000;
/** Another tab of this browser answers well within this time, even if it is busy drawing. */
const ANSWER_MS = 1000;

/** Adds the page's path to a storage key, because one site can serve several games, each under its own path. @param {string} key */
const scoped = (key) => `rulec ${location.pathname} ${key}`;

/** Gives null where storage is forbidden. @param {string} key @param {"localStorage" | "sessionStorage"} storage */
export function recall(key, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(scoped(key)) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value @param {"localStorage" | "sessionStorage"} storage */
export function remember(key, value, storage = "localStorage") {
  try {
    window[storage].setItem(scoped(key), JSON.stringify(value));
  } catch {
    // If storage is forbidden or full, the page still works, and only remembers nothing.
  }
}

/** @returns {Visit[]} */
const visits = () => (recall("visits") ?? []).filter((/** @type {Visit} */ { time }) => Date.now() - time < VISIT_LIFETIME_MS);

/** @type {Visit | null} */
let current = null;
const tabs = new BroadcastChannel(scoped("seats"));
tabs.addEventListener("message", ({ data }) => data.asks && data.asks === current?.token && tabs.postMessage({ holds: data.asks }));

/** Remembers the room that this tab is in. Null means that the tab has left its room for good. @param {Omit<Visit, "time"> | null} visit */
export function rememberVisit(visit) {
  const others = visits().filter(({ token }) => token !== current?.token && token !== visit?.token);
  current = visit && { ...visit, time: Date.now() };
  remember("visit", current, "sessionStorage");
  remember("visits", current?.token ? [...others, current] : others);
}

/** Gives up this tab's visit after another tab has taken its seat. The browser still remembers the seat, for that other tab. */
export function yieldVisit() {
  current = null;
}

/**
 * This tab's own visit to the room, or else a seat that a closed tab has left. A seat that an open tab holds is not
 * taken, so that one person can try both seats in two tabs.
 * @param {string} room
 * @returns {Promise<Visit | undefined>}
 */
export async function recallVisit(room) {
  const own = recall("visit", "sessionStorage");
  if (own?.room === room) return (current = own);
  const [seats, held] = [visits().filter((visit) => visit.room === room), new Set()];
  if (seats.length === 0) return undefined;
  await new Promise((resolve) => {
    tabs.addEventListener("message", ({ data }) => held.add(data.holds) && seats.every(({ token }) => held.has(token)) && resolve(null));
    for (const { token } of seats) tabs.postMessage({ asks: token });
    setTimeout(resolve, ANSWER_MS);
  });
  const free = seats.find(({ token }) => !held.has(token));
  current = free ?? null;
  return free;
}
