import * as Modal from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "./Button";
import "./Dialog.css";

interface DialogProps {
  title: string;
  /** Controls beside the title. */
  actions?: ReactNode;
  /** For a form: only as tall as its content, and a stray click does not close it. */
  compact?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** The function gives the focus back to what had it when the dialog opened, unless something else has taken it. */
export function useReturnOfFocus(): () => void {
  const [opener] = useState(document.activeElement as HTMLElement | null);
  return () => {
    if (document.activeElement === document.body) opener?.focus({ preventScroll: true });
  };
}

/** A view over the window, open for as long as it is rendered. Its body is a column that fills it. */
export function Dialog({ title, actions, compact, onClose, children }: DialogProps) {
  const returnFocus = useReturnOfFocus();
  return (
    <Modal.Root open onOpenChange={onClose}>
      <Modal.Portal>
        <Modal.Overlay className="dialog-backdrop" />
        <Modal.Content
          className={compact ? "dialog dialog-compact" : "dialog"}
          aria-describedby={undefined}
          onCloseAutoFocus={returnFocus}
          onInteractOutside={(event) => compact && event.preventDefault()}
        >
          <header className="dialog-header">
            <Modal.Title className="dialog-title clip">{title}</Modal.Title>
            {actions}
            <IconButton icon={X} label="Close" onClick={onClose} />
          </header>
          <div className="dialog-body">{children}</div>
        </Modal.Content>
      </Modal.Portal>
    </Modal.Root>
  );
}
