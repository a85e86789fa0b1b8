// docs/nginx.conf, with only its ports and paths changed, in front of two servers.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { WINDOW, leave, open, see } from "./chromium.mjs";
import { PARLOUR, findProgram, scratchFolder, serve } from "./harness.mjs";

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
  const site = readFileSync("docs/nginx.conf", "utf8")
    .replace(/127\.0\.0\.1:808([12])/g, (_, number) => new URL(servers[number - 1].url).host)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll("/etc/ssl/game", folder);
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  const main = `daemon off; master_process off; pid nginx.pid; events {}`;
  writeFileSync(join(folder, "nginx.conf"), `${main} http { access_log off; ${paths.join(" ")}\n${site} }`);
  const nginx = spawn(findProgram("nginx"), ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  t.after(() => nginx.kill("SIGKILL"));
  // It writes this file once it is listening.
  while (!existsSync(join(folder, "nginx.pid"))) {
    assert.equal(nginx.exitCode, null, "nginx did not start");
    await setTimeout(20);
  }
  return `https://127.0.0.1:${port}/`;
}

test("nginx gives TLS, takes each code to its server, and passes over one that is draining", async (t) => {
  const servers = await Promise.all(["A", "B"].map((prefix) => serve(t, PARLOUR, "--room-prefix", prefix)));
  const url = await startNginx(t, servers);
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
  // Requests for the page's files count as connections too, so the first try may go to the same server.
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
