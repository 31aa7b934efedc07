// The menus, dialogs, cards and commands that the window tests share.

import { card } from "../support/scripted-agent.mjs";
import { button, Key, labelled } from "../support/window.mjs";
import { row } from "../support/workbench.mjs";

export const DIALOG = '[role="dialog"]';
export const SUBMIT = `${DIALOG} [type="submit"]:enabled`;
export const FRAME = labelled("Frame");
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
  await app.click(SUBMIT);
  await gone(app, DIALOG);
}

/** Selects the latest message of the user's, and returns its request as the inspector's tab shows it. */
export async function lastRequest(app, tab, expected) {
  await app.click('(//*[@data-row="message"][*[.="You"]])[last()]/time');
  // The tabs move when the frame that was shown has a finding and this one has none.
  await app.waitForText(`${FRAME} h2`, /request/i);
  await app.click(button(tab));
  return app.waitForText(`${FRAME} .frame-body`, expected);
}

/** The JSON of a 1.0 card with one JSON-RPC interface. */
export const cardFor = (url, fields) => JSON.stringify(card(url, { name: "Carded agent", ...fields }));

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
