// Holds the open dialog apart from the control that opened it, which connecting or scrolling may take away.

import type { ComponentType, ReactNode } from "react";
import { create } from "zustand";

export interface Closable {
  onClose: () => void;
}

const useDialog = create<{ open: ReactNode }>(() => ({ open: null }));

export function showDialog<Props>(Shown: ComponentType<Props & Closable>, props: Props): void {
  // A dialog whose slow work ends after the user has left it must not close the next one.
  const onClose = () => useDialog.getState().open === open && useDialog.setState({ open: null });
  const open: ReactNode = <Shown {...props} onClose={onClose} />;
  useDialog.setState({ open });
}

export function DialogHost() {
  return useDialog(({ open }) => open);
}
