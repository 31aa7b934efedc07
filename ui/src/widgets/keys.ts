const KEY_CODE_WHILE_COMPOSING = 229;

/**
 * Whether a key press is an Enter that should submit. One that confirms Chinese or Japanese input is not: WebKit ends
 * the composition before that keydown, so there only its key code gives it away.
 */
export function isSubmitKey(event: Pick<KeyboardEvent, "key" | "keyCode" | "shiftKey" | "isComposing">): boolean {
  return event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== KEY_CODE_WHILE_COMPOSING;
}

/** For a field whose text must stay exactly as it was typed. */
export const VERBATIM = { spellCheck: false, autoCorrect: "off", autoCapitalize: "off", autoComplete: "off" } as const;

/** For an element that scrolls and need hold no control, which WebKit would otherwise keep from the keyboard. */
export const SCROLLS = { tabIndex: 0, "data-scrolls": true } as const;
