// The first screen: a name, looks, and whom to play.

/** @import { Join, Meta } from "./protocol.d.ts" */

import { byId, field, make, notify, setText } from "./dom.js";
import { enter, rememberedJoin } from "./live.js";

/** @param {Meta} meta */
export function openLobby(meta) {
  const looks = meta.looks.map(({ id, name, owner, options }) => {
    const select = make("select", "", ...options.map((option) => new Option(option.name, option.id)));
    byId("profile").append(make("label", "", owner ? `${name} (as ${owner})` : name, select));
    return { id, select };
  });

  /** @param {string} door @param {Join} more */
  function go(door, more = {}) {
    const name = field("name").value.trim() || undefined;
    byId("invitation").hidden = true;
    enter(meta, door, { name, looks: Object.fromEntries(looks.map(({ id, select }) => [id, select.value])), ...more });
  }

  /** Takes a code, or a link that ends in one. @param {Join} more */
  function goToCode(more = {}) {
    const code = field("code").value.replace(/.*#/, "").trim();
    if (code) return go(code.toUpperCase(), more);
    notify("Enter the code of a room, or create one.");
    field("code").focus();
  }

  const opponents = meta.opponents ?? [{ name: "CPU", description: null, rating: "" }];
  opponents.forEach(({ name, description, rating }, index) => {
    const about = [make("small", "", String(rating)), make("small", "description", description ?? "")];
    const button = make("button", "", make("b", "", name), ...about);
    const player = (/** @type {string} */ seat) => (field("side").value === seat ? "human" : `cpu:${index}`);
    button.onclick = () => go("new", { players: [player("player1"), player("player2")] });
    byId("opponents").append(button);
  });
  byId("create").onclick = () => go("new");
  byId("next").onclick = () => go("next");
  byId("join").onclick = byId("accept").onclick = () => goToCode();
  byId("watch").onclick = byId("accept-watching").onclick = () => goToCode({ watch: true });
  field("code").onkeydown = (event) => {
    if (event.key === "Enter") goToCode();
  };

  const code = location.hash.slice(1);
  const join = rememberedJoin(code);
  field("code").value = code;
  setText(byId("invited-code"), code);
  byId("invitation").hidden = !code || join !== null;
  byId("lobby").hidden = join !== null;
  if (join) enter(meta, code, join);
  addEventListener("hashchange", () => location.reload());
}
