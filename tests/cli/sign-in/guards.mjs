// What the tests of signing in share.

import assert from "node:assert/strict";
import { startProtectedAgent } from "../../support/protected-agent.mjs";
import { SERVICE } from "../../support/provider.mjs";
import { during } from "../../support/servers.mjs";

export const HELLO = ["--text", "echo Tulip"];
export const AS_SERVICE = [
  "--oauth",
  "client-credentials",
  "--client-id",
  SERVICE.id,
  "--client-secret",
  SERVICE.secret,
];

/** Returns a function that guards `agent` for the length of a test. */
export const guards = (agent) => (t, demand, options) => during(t, startProtectedAgent(agent, demand, options));

/** The result of sending `HELLO`. */
export function assertEchoed({ code, stdout, stderr }) {
  assert.equal(code, 0, stderr);
  assert.match(stdout, /^Artifact: echo\nText:\n {2}Tulip$/m);
}
