import { backend } from "../backend";
import { reportFailure } from "../widgets/Notices";
import { showOpened } from "../workbench/navigation";

export function openFile(path: string): Promise<boolean> {
  return showOpened(backend.openFile(path), path.split(/[\\/]/).at(-1));
}

export function chooseFileToOpen(): void {
  backend.choosePath(false).then((path) => path !== null && openFile(path), reportFailure);
}
