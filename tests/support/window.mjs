// Drives the real desktop app, on an X display of its own, through WebKit's WebDriver.
//
// A target is a CSS selector, or an XPath if it starts with "/" or "(". Whatever takes a target waits for it.

import { execFile } from "node:child_process";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { desktopBinary } from "./binaries.mjs";
import { fenced } from "./fence.mjs";
import { answers, freePort, startProcess } from "./processes.mjs";
import { PATIENCE_MS, waitFor } from "./wait.mjs";

const ELEMENT_ID = "element-6066-11e4-a52e-4f735466cecf";
const CLOSE_WINDOW = join(import.meta.dirname, "close-window.py");

/** WebDriver's codes for keys that are not characters. A modifier stays down until `release`. */
export const Key = {
  release: "\uE000",
  backspace: "\uE003",
  tab: "\uE004",
  enter: "\uE007",
  shift: "\uE008",
  control: "\uE009",
  escape: "\uE00C",
  end: "\uE010",
  home: "\uE011",
  left: "\uE012",
  up: "\uE013",
  right: "\uE014",
  down: "\uE015",
};

export const labelled = (label) => `[aria-label="${label}"]`;

/** A button, tab or menu item, by its label or its text. */
export const button = (name) =>
  `//*[self::button or @role="tab" or starts-with(@role, "menuitem")][@aria-label="${name}" or normalize-space()="${name}"]`;

/**
 * Opens the app with empty data folders. `args` go to the app, and so does this process's environment.
 * `program` may name another Tauri `binary`, or another target that shows it to be `ready`.
 */
export async function openWindow({ args = [], dark = false, env = {}, program = {} } = {}) {
  const home = await mkdtemp(join(tmpdir(), "a2a-lens-"));
  const xvfb = startProcess("Xvfb", [
    "-displayfd",
    "1",
    "-screen",
    "0",
    "1600x1200x24",
    "-nolisten",
    "tcp",
    "-noreset",
  ]);
  const [display] = await xvfb.ready(() => xvfb.output().match(/^\d+$/m));
  const app = new AppWindow(home, xvfb, program, {
    A2A_LENS_HOME: home,
    // The webview keeps local storage and caches of its own.
    XDG_DATA_HOME: join(home, "webview"),
    XDG_CONFIG_HOME: join(home, "webview"),
    DISPLAY: `:${display}`,
    GDK_BACKEND: "x11",
    GTK_THEME: dark ? "Adwaita:dark" : "Adwaita",
    NO_AT_BRIDGE: "1",
    TAURI_WEBVIEW_AUTOMATION: "true",
    ...fenced,
    ...env,
  });
  await app.launch(args).catch(async (error) => {
    await app.close();
    throw error;
  });
  return app;
}

class AppWindow {
  #xvfb;
  #program;
  #env;
  #driver;
  #session;

  constructor(home, xvfb, program, env) {
    this.home = home;
    this.#xvfb = xvfb;
    this.#program = { binary: desktopBinary, ready: labelled("Agent address"), ...program };
    this.#env = env;
  }

  get display() {
    return this.#env.DISPLAY;
  }

  async launch(args) {
    const port = await freePort();
    const driverUrl = `http://127.0.0.1:${port}`;
    this.#driver = startProcess("WebKitWebDriver", [`--port=${port}`], this.#env);
    await this.#driver.ready(() => answers(`${driverUrl}/status`));
    this.launched = { at: Date.now(), byPid: this.#driver.pid };
    const { binary, ready } = this.#program;
    const { sessionId } = await callDriver(`${driverUrl}/session`, {
      capabilities: {
        alwaysMatch: { "webkitgtk:browserOptions": { binary, args }, timeouts: { script: PATIENCE_MS } },
      },
    });
    this.#session = `${driverUrl}/session/${sessionId}`;
    await this.find(ready);
  }

  /** Kills the app, giving it no chance to tidy up, and opens it again with the same folders. */
  async restart(args = []) {
    await this.#driver.stop();
    await this.launch(args);
  }

  /** Asks the app to end, as logging out would or by its close button, and waits until it has. */
  async quit({ byClosing = false } = {}) {
    const id = await this.windowId();
    const pid = await this.xdotool("getwindowpid", id);
    if (byClosing) await promisify(execFile)("python3", [CLOSE_WINDOW, this.display, id]);
    else process.kill(Number(pid), "SIGTERM");
    await waitFor("the app to end", async () => !(await this.xdotool("search", "--pid", pid).catch(() => "")));
  }

  /** Presses keys wherever the focus is. */
  async press(keys) {
    await this.#call(`/element/${(await this.#call("/element/active"))[ELEMENT_ID]}/value`, { text: keys });
  }

  async close() {
    // The app would outlive the driver, but it is in the driver's process group.
    await this.#driver?.stop();
    await this.#xvfb.stop("SIGTERM");
    await rm(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Runs a function, which may be async, in the page. It sees only its arguments, which may be found elements. */
  run(script, ...args) {
    return this.#call("/execute/sync", { script: `return (${script})(...arguments)`, args });
  }

  /** Runs a function in the page until it returns something truthy. */
  waitFor(what, script, ...args) {
    return waitFor(what, () => this.run(script, ...args));
  }

  /** Every match at this moment, without waiting. */
  findAll(target) {
    return this.#call("/elements", locator(target));
  }

  find(target) {
    return waitFor(target, () => this.#first(target));
  }

  /** The text of every match at this moment. */
  async texts(target) {
    return this.run((...elements) => elements.map((element) => element.textContent), ...(await this.findAll(target)));
  }

  /** Waits until a match holds the string or pattern, and returns all of that match's text. */
  waitForText(target, expected) {
    const holds = (text) => (typeof expected === "string" ? text.includes(expected) : expected.test(text));
    return waitFor(`"${expected}" in ${target}`, async () => (await this.texts(target)).find(holds));
  }

  async click(target) {
    await waitFor(`a click on ${target}`, async () => {
      await this.#call(`/element/${(await this.#first(target))[ELEMENT_ID]}/click`, {});
      return true;
    });
  }

  /** Presses keys in the target, after whatever it holds. */
  async type(target, text) {
    await this.#call(`/element/${(await this.find(target))[ELEMENT_ID]}/value`, { text });
  }

  /** Replaces what a field holds in one edit, as pasting would. Takes text that has no keys, too. */
  async fill(target, text) {
    await this.run(
      (field, text) => {
        field.focus();
        field.select();
        document.execCommand("insertText", false, text);
      },
      await this.find(target),
      text,
    );
  }

  /** While `use` runs, targets are looked for in a found iframe. */
  async withinFrame(frame, use) {
    await this.#call("/frame", { id: frame });
    try {
      return await use();
    } finally {
      await this.#call("/frame", { id: null });
    }
  }

  /** Runs xdotool on this display, for what WebDriver cannot reach, such as a file dialog. */
  async xdotool(...args) {
    const options = { env: { ...process.env, DISPLAY: this.#env.DISPLAY }, timeout: PATIENCE_MS };
    return (await promisify(execFile)("xdotool", args.map(String), options)).stdout.trim();
  }

  /** The X server's number for the window. */
  windowId() {
    return this.xdotool("search", "--onlyvisible", "--name", "^A2A Lens$");
  }

  /** Puts a file's bytes on this display's clipboard, as another program would, until the result is stopped. */
  async offerOnClipboard(path, mediaType) {
    const xclip = startProcess("xclip", ["-quiet", "-selection", "clipboard", "-target", mediaType, path], this.#env);
    await xclip.ready(() => xclip.output().includes("Waiting for selection request"));
    return xclip;
  }

  async resize(width, height) {
    await this.xdotool("windowsize", await this.windowId(), width, height);
    await this.waitFor("the new size", (w, h) => innerWidth === w && innerHeight === h, width, height);
  }

  async screenshot(path) {
    await mkdir(dirname(path), { recursive: true });
    // The driver waits for the next frame, and a webview that draws in software makes none while nothing changes.
    await this.run(() => {
      window.repainting = document.body.animate({ backgroundPositionX: ["0px", "999px"] }, 999_000);
    });
    await writeFile(path, await this.#call("/screenshot"), "base64");
    await this.run(() => window.repainting.cancel());
  }

  #first(target) {
    return this.#call("/element", locator(target));
  }

  #call(path, body) {
    return callDriver(this.#session + path, body);
  }
}

function locator(target) {
  return { using: /^[/(]/.test(target) ? "xpath" : "css selector", value: target };
}

async function callDriver(url, body) {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(2 * PATIENCE_MS),
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}
