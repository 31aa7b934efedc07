import { focusAddress } from "../address/AddressBar";
import { CAPTURE } from "../capture/action";
import { chooseFileToOpen } from "../library/files";
import type { ActionGroup, KeyedAction } from "./actions";
import { SHOW_KEYS } from "./KeysDialog";
import { newConversation, showScreen } from "./navigation";

export const OPEN_FILE: KeyedAction = { name: "Open a file", keys: ["Mod+O"], run: chooseFileToOpen };

export const SHOW_LIBRARY: KeyedAction = {
  name: "Search the library",
  keys: ["Mod+Shift+F"],
  run: () => showScreen({ kind: "library" }),
};

export const WINDOW_ACTIONS: ActionGroup = {
  title: "Window",
  actions: [
    { name: "Type an address", keys: ["Mod+L"], run: focusAddress },
    { name: "New conversation", keys: ["Mod+N"], run: newConversation },
    CAPTURE,
    SHOW_LIBRARY,
    OPEN_FILE,
    SHOW_KEYS,
  ],
};
