// Keeps the programs under test on loopback even if one of their guards fails: whatever they would send to another
// host goes to this proxy instead, which refuses it and fails the test file.

import { once } from "node:events";
import { createServer } from "node:http";

function refuse(request) {
  console.error(`A program under test tried to leave this machine: ${request.method} ${request.url}`);
  process.exitCode = 1;
  request.socket.destroy();
}

const proxy = createServer(refuse).on("connect", refuse).listen(0, "127.0.0.1").unref();
await once(proxy, "listening");
const url = `http://127.0.0.1:${proxy.address().port}`;

/** To add to a program's environment. */
export const fenced = Object.fromEntries(
  Object.entries({ http_proxy: url, https_proxy: url, all_proxy: url, no_proxy: "127.0.0.1,localhost" }).flatMap(
    ([name, value]) => [
      [name, value],
      [name.toUpperCase(), value],
    ],
  ),
);
