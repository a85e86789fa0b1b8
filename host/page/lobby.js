// The first screen: a name, looks, and whom to play.

/** @import { Game } from "./about.js" */
/** @import { Join } from "./protocol.d.ts" */

import { byId, field, make, notify, setText, showText } from "./dom.js";
import { say } from "./language.js";
import { Live } from "./live.js";
import { recall, recallVisit, remember } from "./memory.js";
import { recallRatings } from "./rating.js";
import { Stage } from "./stage.js";

/** @param {Game} game */
export async function openLobby(game) {
  const { meta } = game;
  const live = new Live(game, await Stage.open(game, 1), (fullRoom) => show(fullRoom ?? "", true));
  const profile = recall("profile") ?? {};
  setText(byId("title"), game.title);
  showText("how", game.controls);
  field("name").value = profile.name ?? "";
  const looks = meta.looks.map(({ id, name, owner, options }) => {
    const select = make("select", "", ...options.map((option) => new Option(option.name, option.id, false, option.id === profile.looks?.[id])));
    byId("profile").append(make("label", "", owner ? say("{0} (as {1})", name, owner) : name, select));
    return { id, select };
  });
  const chosen = () => ({ name: field("name").value.trim() || undefined, looks: Object.fromEntries(looks.map(({ id, select }) => [id, select.value])) });
  byId("profile").addEventListener("input", () => remember("profile", chosen()));

  /** Shows the lobby. If a room's code is given, the lobby invites the player to that room. @param {string} code @param {boolean} isFull */
  function show(code, isFull) {
    field("code").value = code;
    setText(byId("invited-code"), code);
    [byId("lobby").hidden, byId("invitation").hidden, byId("accept").hidden] = [false, !code || game.needsTicket, isFull];
    byId("accept-watching").classList.toggle("primary", isFull);
    if (game.isStatic) showRatings(meta);
  }

  /** @param {string} door @param {Join} more */
  function go(door, more = {}) {
    live.enter({ door, join: { ...chosen(), ...more } });
  }

  /** Enters the room that the player typed, as a code or as a link that ends in one. @param {Join} more */
  function goToCode(more = {}) {
    const code = field("code").value.replace(/.*#/, "").trim();
    if (code) return go(code.toUpperCase(), more);
    notify(say("Enter the code of a room, or create one."));
    field("code").focus();
  }

  const opponents = meta.opponents ?? [{ name: "CPU", description: null, rating: "" }];
  [byId("cpus").hidden, byId("people").hidden] = [opponents.length === 0 || game.needsTicket, game.isStatic || game.needsTicket];
  byId("private").hidden = !game.needsTicket;
  if (game.isStatic && opponents.length === 0) notify(say("This game has no CPU, so it needs a server and two people."));
  opponents.forEach(({ name, description, rating }, index) => {
    const about = [make("small", "rating", String(rating)), make("small", "description", description ?? "")];
    const button = make("button", "", make("b", "", name), ...about);
    const player = (/** @type {string} */ seat) => (field("side").value === seat ? "human" : `cpu:${index}`);
    button.onclick = () => go("new", { players: [player("player1"), player("player2")] });
    byId("opponents").append(button);
  });
  byId("create").onclick = () => go("new");
  byId("next").onclick = () => go("next");
  byId("join").onclick = byId("accept").onclick = () => goToCode();
  byId("watch").onclick = byId("accept-watching").onclick = () => goToCode({ watch: true });
  byId("notice").onclick = () => getSelection()?.isCollapsed && notify();
  field("code").onkeydown = (event) => {
    if (event.key === "Enter") goToCode();
  };

  if (game.isStatic) {
    history.replaceState(null, "", location.pathname + location.search);
    return show("", false);
  }
  const [code, ticket] = location.hash.slice(1).toUpperCase().split(".");
  // A ticket should not stay in the address, from where it might be shared.
  if (ticket) history.replaceState(null, "", `#${code}`);
  const visit = await recallVisit(code);
  // A ticket works once. Whoever opens its link again gets their seat back by its token.
  if (visit && (!ticket || visit.entrance.join.ticket === ticket)) live.rejoin(visit);
  else if (ticket) go(code, { ticket });
  else show(code, false);
}

/** @param {Game["meta"]} meta */
function showRatings(meta) {
  const { own, rivals } = recallRatings(meta);
  showText("rating", say("Your rating: {0}", own));
  document.querySelectorAll("#opponents .rating").forEach((element, index) => {
    const { rating, wins, draws, losses } = rivals[index];
    const results = Object.entries({ won: wins, drawn: draws, lost: losses }).filter(([, count]) => count > 0);
    setText(element, [rating, ...results.map((result) => result.join(" "))].join(" · "));
  });
}
