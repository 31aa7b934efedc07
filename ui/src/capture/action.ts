import { showDialog } from "../widgets/DialogHost";
import type { KeyedAction } from "../workbench/actions";
import { CaptureDialog } from "./CaptureDialog";

export const CAPTURE: KeyedAction = {
  name: "Capture",
  keys: ["Mod+Shift+K"],
  run: () => showDialog(CaptureDialog, {}),
};
