import { backend } from "../backend";
import { choosePath } from "../widgets/system";
import { showOpened } from "../workbench/navigation";

export function openFile(path: string): Promise<boolean> {
  return showOpened(backend.openFile(path), path.split(/[\\/]/).at(-1));
}

export function chooseFileToOpen(): void {
  choosePath("file", openFile);
}
