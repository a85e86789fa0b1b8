// A bad connection on loopback: a TCP proxy that holds back all that passes it.

import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Each direction takes 65 to 85 ms, so a round trip takes 150 ms, give or take 20. As in TCP, nothing overtakes. */
const oneWay = () => 65 + 20 * Math.random();

/** Gives its address, and the bytes that have gone `up` to the server and `down` from it. */
export async function slowProxy(t, server) {
  const [bytes, sockets] = [{ up: 0, down: 0 }, []];
  const proxy = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: "127.0.0.1", port: new URL(server.url).port, noDelay: true });
    sockets.push(near, far);
    for (const [from, to, direction] of [[near, far, "up"], [far, near, "down"]]) {
      let earlier = Promise.resolve();
      const later = (work) => (earlier = Promise.all([earlier, new Promise((resolve) => setTimeout(resolve, oneWay()))]).then(work));
      from.on("data", (data) => {
        bytes[direction] += data.length;
        later(() => to.write(data));
      });
      from.on("close", () => later(() => to.end()));
      from.on("error", () => {});
    }
  });
  t.after(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${proxy.address().port}/`, bytes };
}
