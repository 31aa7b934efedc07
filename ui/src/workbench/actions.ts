// The one table of what the keyboard can do. A component adds its rows for as long as it is shown, and the key
// presses, the list of keys and the command palette all read them from here.

import { useEffect } from "react";
import { create } from "zustand";

export interface NamedAction {
  name: string;
  /** Such as "Space", "Shift+←" or "Mod+O", where Mod is Ctrl or ⌘. */
  keys?: string[];
  /** Other words by which the palette finds it. */
  synonyms?: string;
  run: () => void;
}

export type KeyedAction = NamedAction & { keys: string[] };

export interface ActionGroup {
  title: string;
  /** Lower is listed sooner, and a group without one comes last. */
  order?: number;
  actions: NamedAction[];
}

const KEY_NAMES: Record<string, string> = { " ": "Space", ArrowLeft: "←", ArrowRight: "→" };
const TYPED_IN = 'input:not([type="checkbox"]), textarea';
const PRESSED_BY_SPACE = 'button, [type="checkbox"]';
const WALKED_BY_KEYS = '[role="tablist"], [role="tree"]';

const useActionTable = create<{ groups: ActionGroup[] }>(() => ({ groups: [] }));

/** In the order in which they are listed. */
export function useActionGroups(): ActionGroup[] {
  const orderOf = ({ order = Number.MAX_SAFE_INTEGER }: ActionGroup) => order;
  return useActionTable((table) => table.groups).toSorted((own, other) => orderOf(own) - orderOf(other));
}

/** `group` must be the same object at every render. */
export function useActions(group: ActionGroup | null): void {
  useEffect(() => {
    if (!group) return;
    useActionTable.setState(({ groups }) => ({ groups: [...groups, group] }));
    return () => useActionTable.setState(({ groups }) => ({ groups: groups.filter((other) => other !== group) }));
  }, [group]);
}

export function formatKeys(keys: string): string {
  return keys.replace("Mod+", navigator.platform.startsWith("Mac") ? "⌘" : "Ctrl+");
}

/** For a tooltip: "Play (Space)". */
export function withKeys(label: string, { keys }: KeyedAction): string {
  return `${label} (${keys.map(formatKeys).join(" or ")})`;
}

function keysOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const name = KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  // Whether a sign such as "?" takes Shift depends on the keyboard's layout.
  const isSign = /^[^A-Z ]$/i.test(key);
  return `${ctrlKey || metaKey ? "Mod+" : ""}${shiftKey && !isSign ? "Shift+" : ""}${name}`;
}

function belongsToFocus(keys: string, focused: Element): boolean {
  if (focused.closest('[role="dialog"], [role="menu"]')) return true;
  if (keys.startsWith("Mod+")) return false;
  if (focused.matches(TYPED_IN)) return true;
  if (keys === "Space") return focused.matches(PRESSED_BY_SPACE);
  if (!/[←→]/.test(keys)) return false;
  const scrollsSideways = focused.matches("[data-scrolls]") && focused.scrollWidth > focused.clientWidth;
  return scrollsSideways || focused.closest(WALKED_BY_KEYS) !== null;
}

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey || event.isComposing) return;
  const keys = keysOf(event);
  if (event.target instanceof Element && belongsToFocus(keys, event.target)) return;
  const actions = useActionTable.getState().groups.flatMap((group) => group.actions);
  // What was shown last lies on top, and so has the first claim to a key.
  const action = actions.findLast((action) => action.keys?.includes(keys));
  if (!action) return;
  event.preventDefault();
  action.run();
});
