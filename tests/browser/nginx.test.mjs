// docs/nginx.conf, with only its ports and paths changed, in front of two servers.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { WebSocket } from "ws";

import { WINDOW, leave, open, see } from "./chromium.mjs";
import { PARLOUR, eventually, findProgram, gameOf, scratchFolder, serve } from "./harness.mjs";

const CONFIGURATION = readFileSync("docs/nginx.conf", "utf8");

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function startNginx(t, servers) {
  const [folder, port] = [scratchFolder(t), await freePort()];
  const files = ["-keyout", join(folder, "key.pem"), "-out", join(folder, "fullchain.pem")];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost".split(" ");
  execFileSync("openssl", [...request, ...files], { stdio: "ignore" });
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  const configure = (text) => {
    const site = text
      .replace(/127\.0\.0\.1:808([12])/g, (_, number) => servers[number - 1].address)
      .replace("listen 443", `listen 127.0.0.1:${port}`)
      .replaceAll("/etc/ssl/game", folder);
    const main = `daemon off; worker_processes 2; pid nginx.pid; events {}`;
    writeFileSync(join(folder, "nginx.conf"), `${main} http { access_log off; ${paths.join(" ")}\n${site} }`);
  };
  configure(CONFIGURATION);
  const nginx = spawn(findProgram("nginx"), ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  t.after(() => nginx.kill("SIGTERM"));
  // It writes this file once it is listening.
  while (!existsSync(join(folder, "nginx.pid"))) {
    assert.equal(nginx.exitCode, null, "nginx did not start");
    await setTimeout(20);
  }
  const reload = (text) => {
    configure(text);
    nginx.kill("SIGHUP");
  };
  return { url: `https://127.0.0.1:${port}/`, reload };
}

/** A client without a browser. It gives its first message of a type. */
function connect(t, url, door, fields = {}) {
  const socket = new WebSocket(`${url.replace("http", "ws")}rooms/${door}`, { rejectUnauthorized: false });
  const [messages, send] = [[], (message) => socket.send(JSON.stringify(message))];
  socket.on("open", () => send({ type: "join", protocol: 1, quiet: true, ...fields }));
  socket.on("message", (text) => messages.push(JSON.parse(text)));
  socket.on("error", () => {});
  t.after(() => socket.terminate());
  return { send, first: (type) => eventually(() => messages.find((message) => message.type === type) ?? assert.fail(`no ${type} came`)) };
}

test("nginx gives TLS, takes each code to its server, and passes over one that is draining", async (t) => {
  const servers = await Promise.all(["A", "B"].map((prefix) => serve(t, PARLOUR, "--room-prefix", prefix)));
  const { url } = await startNginx(t, servers);
  const visit = () => open(t, url, { ...WINDOW, ignoreHTTPSErrors: true });
  const [first, second, guest] = await Promise.all([visit(), visit(), visit()]);
  assert.equal(await guest.evaluate(async () => (await fetch("metrics")).status), 404);
  async function enter(page, button) {
    if (await page.isVisible("#stage")) await leave(page);
    await page.click(button);
    await page.locator("#stage").waitFor();
    return page.textContent("#room-code");
  }

  assert.equal(await enter(first, "#next"), await enter(second, "#next"));
  await leave(second);
  const hosts = new Map([[await enter(first, "#create"), first]]);
  // Requests for the page's files take turns too, so the first try may go to the same server.
  let code = "";
  for (let tries = 0; tries < 5 && (!code || code[0] === [...hosts.keys()][0][0]); tries++) {
    code = await enter(second, "#create");
  }
  hosts.set(code, second);
  assert.deepEqual([...hosts.keys()].map((code) => code[0]).sort(), ["A", "B"]);
  const [codeOfA, codeOfB] = [...hosts.keys()].sort();
  for (const code of [codeOfB, codeOfA]) {
    if (await guest.isVisible("#stage")) await leave(guest);
    await guest.fill("#code", code);
    assert.equal(await enter(guest, "#join"), code);
  }
  await see(hosts.get(codeOfB), "#banner", "By forfeit");

  servers[0].child.kill("SIGTERM");
  while ((await fetch(`${servers[0].url}/healthz`)).ok) await setTimeout(20);
  for (const button of ["#next", "#create", "#create"]) assert.match(await enter(hosts.get(codeOfB), button), /^B-/);
  await guest.reload();
  await see(guest, "#player2", "you");
  await guest.keyboard.press("KeyW");
  await see(hosts.get(codeOfA), "#headline", "You lose");
  assert.deepEqual(await servers[0].exited, [0, null]);
});

test("pairs of strangers are spread over the servers, and a changed game takes over while the old one drains", async (t) => {
  const changed = gameOf(t, { "game.js": readFileSync(PARLOUR, "utf8").replace("KeyW: WIN", "KeyV: WIN") });
  const servers = await Promise.all([serve(t, PARLOUR, "--room-prefix", "A"), serve(t, changed, "--room-prefix", "B")]);
  const { url, reload } = await startNginx(t, servers);
  const roomOf = async (door) => (await connect(t, url, door).first("welcome")).room;
  const pairs = [];
  for (let count = 0; count < 4; count++) pairs.push([await roomOf("next"), await roomOf("next")]);
  assert(pairs.every(([one, other]) => one === other));
  assert.deepEqual(pairs.map(([room]) => room[0]).sort(), ["A", "A", "B", "B"]);

  const against = { players: ["human", "cpu:0"] };
  const both = [await connect(t, url, "new", against).first("welcome"), await connect(t, url, "new", against).first("welcome")];
  const { room, token } = both.find(({ room }) => room.startsWith("A-"));
  reload(CONFIGURATION.replaceAll("    server 127.0.0.1:8081;", "    server 127.0.0.1:8081 down;"));
  await eventually(async () => assert.deepEqual([(await roomOf("new"))[0], (await roomOf("new"))[0], (await roomOf("new"))[0]], ["B", "B", "B"]));
  servers[0].child.kill("SIGTERM");
  await eventually(() => assert.match(servers[0].log(), /draining/));
  const [old, fresh] = [connect(t, url, room, { token }), connect(t, url, "new", against)];
  for (const [client, key] of [[old, "KeyW"], [fresh, "KeyV"]]) {
    await client.first("frame");
    client.send({ type: "input", keys: [key] });
    assert.equal((await client.first("end")).winner, "player1");
  }
});
