// The menus, dialogs and cards that the tests of connecting and of delivery share.

import { button, Key, labelled } from "../support/window.mjs";
import { row } from "../support/workbench.mjs";

export const DIALOG = '[role="dialog"]';
export const PANE = '[role="tabpanel"]';
export const INTERFACE = labelled("Interface");

export const connectionIs = (connection) => `${row("heading")} [data-connection="${connection}"]`;

/** Opens the menu with this label, and picks the item whose first line is `item`. */
export async function choose(app, menu, item) {
  await app.click(labelled(menu));
  await app.click(`//*[starts-with(@role, "menuitem")][div[normalize-space()="${item}"]]`);
  await gone(app, '[role="menu"]');
}

export function gone(app, selector) {
  return app.waitFor(`no ${selector}`, (selector) => !document.querySelector(selector), selector);
}

/** Fills the open dialog's fields by their labels, submits it, and waits for it to close. */
export async function submitDialog(app, fields) {
  for (const [label, text] of Object.entries(fields)) await app.fill(`${DIALOG} ${labelled(label)}`, text);
  await app.click(`${DIALOG} [type="submit"]:enabled`);
  await gone(app, DIALOG);
}

/** Selects the latest message of the user's, and returns its request as the inspector's tab shows it. */
export async function lastRequest(app, tab, expected) {
  await app.click('(//*[@data-row="message"][*[.="You"]])[last()]/time');
  // The tabs move when the frame that was shown has a finding and this one has none.
  await app.waitForText(`${labelled("Frame")} h2`, /request/i);
  await app.click(button(tab));
  return app.waitForText(`${labelled("Frame")} .frame-body`, expected);
}

/** The JSON of a 1.0 card with one JSON-RPC interface. */
export function cardFor(url, members = {}) {
  return JSON.stringify({
    name: "Carded agent",
    description: "Described by a test.",
    version: "1.0.0",
    supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
    capabilities: { streaming: true },
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [],
    ...members,
  });
}

export function completes(reply) {
  reply.begin().complete();
}

export const COMMAND = labelled("Command");

/** Opens the palette and types, and returns once `expected` is what Enter would run. */
export async function findCommand(app, typed, expected = typed) {
  await app.press(`${Key.control}k${Key.release}`);
  await app.fill(COMMAND, typed);
  await app.waitForText('.palette [aria-selected="true"]', expected);
}

export async function runCommand(app, typed, expected) {
  await findCommand(app, typed, expected);
  await app.press(Key.enter);
  await gone(app, ".palette");
}
