import * as Modal from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "./Button";
import "./Dialog.css";

interface DialogProps {
  title: string;
  /** Controls beside the title. */
  actions?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

/** A large view over the window, open for as long as it is rendered. Its body is a column that fills it. */
export function Dialog({ title, actions, onClose, children }: DialogProps) {
  return (
    <Modal.Root open onOpenChange={onClose}>
      <Modal.Portal>
        <Modal.Overlay className="dialog-backdrop" />
        <Modal.Content className="dialog" aria-describedby={undefined}>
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
