// Servers that last as long as a test.

import { once } from "node:events";
import { Server as TlsServer } from "node:https";

/** Resolves to what `starting` does, which is stopped when the test ends. */
export async function during(t, starting) {
  const started = await starting;
  t.after(() => started.stop());
  return started;
}

/** Has one of Node's HTTP or HTTPS servers listen on loopback, and resolves to its URL. */
export async function serve(t, server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `${server instanceof TlsServer ? "https" : "http"}://127.0.0.1:${server.address().port}`;
}
