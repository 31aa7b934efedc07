import { useSyncExternalStore } from "react";

const values = new Map<string, unknown>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/**
 * State that outlives its component, which is unmounted when its row scrolls out of sight or its tab is left.
 * A tile and its enlarged view share it. `initial` must be the same value on every render.
 */
export function useRemembered<T>(key: string, initial: T): [T, (value: T) => void] {
  const value = useSyncExternalStore(subscribe, () => (values.get(key) as T | undefined) ?? initial);
  function remember(next: T) {
    values.set(key, next);
    for (const listener of listeners) listener();
  }
  return [value, remember];
}
