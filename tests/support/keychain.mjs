// A real keychain of a test's own, so that the user's is never touched: GNOME Keyring on a private session bus.

import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { startProcess } from "./processes.mjs";

const UNLOCK = `echo "bus $DBUS_SESSION_BUS_ADDRESS"
printf test-password | gnome-keyring-daemon --foreground --unlock --components=secrets`;

const ASK_FOR_OWNER = [
  "--print-reply",
  "--dest=org.freedesktop.DBus",
  "/",
  "org.freedesktop.DBus.GetNameOwner",
  "string:org.freedesktop.secrets",
];

/** The environment of a program that finds no keychain. */
export const NO_KEYCHAIN = { DBUS_SESSION_BUS_ADDRESS: "unix:path=/dev/null/no-bus" };

/** `env` is the environment of a program that finds it. */
export async function startKeychain() {
  const home = await mkdtemp(join(tmpdir(), "a2a-lens-keychain-"));
  const folders = { HOME: home, XDG_DATA_HOME: home, XDG_RUNTIME_DIR: home, GNOME_KEYRING_CONTROL: "" };
  const session = startProcess("dbus-run-session", ["--", "sh", "-c", UNLOCK], folders);
  const [, bus] = await session.ready(() => session.output().match(/^bus (.+)\n/m));
  // Asked of the bus, since a call to the service itself would start a second one, locked.
  await session.ready(() => promisify(execFile)("dbus-send", [`--bus=${bus}`, ...ASK_FOR_OWNER]));
  async function stop() {
    await session.stop("SIGTERM");
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  }
  return { env: { DBUS_SESSION_BUS_ADDRESS: bus }, stop };
}
