import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "./Button";
import { Modal, ModalTitle } from "./Modal";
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

/** A view over the window, open for as long as it is rendered. Its body is a column that fills it. */
export function Dialog({ title, actions, compact, onClose, children }: DialogProps) {
  return (
    <Modal
      backdrop="dialog-backdrop"
      onClose={onClose}
      className={compact ? "dialog dialog-compact" : "dialog"}
      onInteractOutside={(event) => compact && event.preventDefault()}
    >
      <header className="dialog-header">
        <ModalTitle className="dialog-title clip">{title}</ModalTitle>
        {actions}
        <IconButton icon={X} label="Close" onClick={onClose} />
      </header>
      <div className="dialog-body">{children}</div>
    </Modal>
  );
}
