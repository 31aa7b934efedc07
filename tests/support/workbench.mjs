// What a person does in the window and what they see there, in the words that the window tests use.

import { join } from "node:path";
import { projectRoot } from "./binaries.mjs";
import { during } from "./servers.mjs";
import { waitFor } from "./wait.mjs";
import { button, Key, labelled, openWindow } from "./window.mjs";

export const MESSAGE = labelled("Message");
export const CONVERSATION = labelled("Conversation");

export const row = (kind) => `${CONVERSATION} [data-row="${kind}"]`;
export const taskIn = (state) => `${row("heading")} [data-state="${state}"]`;
export const tile = (viewer) => `${CONVERSATION} [data-viewer="${viewer}"]`;

export const picturePath = (t) => join(projectRoot, "tests/screenshots", `${t.name.replace(/[^\w.]+/g, "-")}.png`);

/** Opens a window for the length of a test, and keeps a picture of how it looked at the end. */
export async function windowFor(t, options) {
  const app = await openWindow(options);
  t.after(() => app.screenshot(picturePath(t)).finally(() => app.close()));
  return app;
}

/** Opens a window that is connected to the agent, and stops the agent too when the test ends. */
export async function windowWithAgent(t, starting) {
  const agent = await during(t, starting);
  return { agent, app: await windowFor(t, { args: [agent.url] }) };
}

export async function enterAddress(app, url) {
  await app.fill(labelled("Agent address"), url);
  await app.type(labelled("Agent address"), Key.enter);
}

/** Returns once the card of the agent with that name is shown. */
export async function connectTo(app, url, name) {
  await enterAddress(app, url);
  await app.waitForText(".card-title h1", name);
}

export async function newConversation(app) {
  await app.click(button("New conversation"));
  await app.waitFor("an empty conversation", () => !document.querySelector("[data-row]"));
}

/** Returns once the composer has let go of the message. */
export async function send(app, text) {
  await app.fill(MESSAGE, text);
  // Not with the pointer, from under which a new lane in the timeline can move the button.
  await app.run((send) => send.click(), await app.find(`${labelled("Send")}:enabled`));
  await app.waitFor("an empty composer", (field) => field.value === "", await app.find(MESSAGE));
}

/** Has a reference agent say the text back. */
export async function echo(app, text) {
  await send(app, `echo ${text}`);
  await app.waitForText(row("artifact"), text);
}

export async function composerText(app) {
  return app.run((field) => field.value, await app.find(MESSAGE));
}

/** Plays the demo to its end. */
export async function playDemo(app, answer) {
  await app.click(button("Try the demo"));
  await app.click(".skill-examples button");
  await app.click(`${labelled("Send")}:enabled`);
  await app.find('[data-target="answer"]');
  await app.waitForText(`${row("message")}:has([data-state="input-required"])`, "?");
  await send(app, answer);
  // The first lane is the lead's, whose colleagues finish sooner.
  await app.find('(//*[@class="lane"])[1]//*[@aria-label="completed"]');
}

/** The natural size of the image in `container`, once the webview has decoded it. */
export async function decodedImage(app, container = tile("image")) {
  const image = await app.find(`${container} img[aria-busy="false"]`);
  return app.run((image) => image.decode().then(() => [image.naturalWidth, image.naturalHeight]), image);
}

/** The PDF page in `container`, once drawn: its selectable text, and how many of its pixels are ink or paper. */
export async function drawnPage(app, container = tile("pdf")) {
  return app.run(
    (page) => {
      const canvas = page.querySelector("canvas");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const pixels = new Uint32Array(data.buffer);
      const paper = pixels.filter((pixel) => pixel === 0xffffffff).length;
      const ink = pixels.filter((pixel) => pixel !== 0).length - paper;
      getSelection().selectAllChildren(page);
      const text = getSelection().toString().trim();
      getSelection().empty();
      return { text, ink, paper, width: canvas.width, picture: canvas.toDataURL() };
    },
    await app.find(`${container} .pdf-page[aria-busy="false"]`),
  );
}

/** Answers GTK's save dialog. There is no window manager to give it the keyboard. */
export async function saveAs(app, path) {
  const dialog = await app.xdotool("search", "--sync", "--onlyvisible", "--name", "^Save$");
  await app.xdotool("windowfocus", "--sync", dialog, "key", "ctrl+a", "type", path);
  await app.xdotool("key", "Return");
  await app.waitForText('[role="status"]', `Saved ${path}`);
}

/** GTK's dialog loses keys as it opens and ignores Enter until it has looked the path up, so this retries. */
async function pick(app, title, path, ...keysFirst) {
  const search = ["--onlyvisible", "--name", `^${title}$`];
  const dialog = await app.xdotool("search", "--sync", ...search);
  await waitFor("the dialog to close", async () => {
    if (!(await app.xdotool("search", ...search).catch(() => ""))) return true;
    await app.xdotool("windowfocus", "--sync", dialog, "key", ...keysFirst, "ctrl+l", "ctrl+a", "type", path);
    await app.xdotool("sleep", 0.5, "key", "Return", "sleep", 0.5);
  });
}

export const pickFile = (app, path) => pick(app, "Open", path);

/** The dialog takes no folder while it lists recent ones, so it is sent to `HOME` first. Give the window one of its own. */
export const saveAllIn = (app, folder) => pick(app, "Save all parts in", folder, "alt+Home");
