import * as Radix from "@radix-ui/react-dialog";
import { type ComponentProps, useState } from "react";

export const ModalTitle = Radix.Title;

/** The function gives the focus back to what had it when the dialog opened, unless something else has taken it. */
export function useReturnOfFocus(): () => void {
  const [opener] = useState(document.activeElement as HTMLElement | null);
  return () => {
    if (document.activeElement === document.body) opener?.focus({ preventScroll: true });
  };
}

interface ModalProps extends ComponentProps<typeof Radix.Content> {
  /** The class of what dims the window behind it. */
  backdrop?: string;
  onClose: () => void;
}

/** Holds the focus for as long as it is rendered, and then gives it back. It must contain a `ModalTitle`. */
export function Modal({ backdrop, onClose, ...content }: ModalProps) {
  const returnFocus = useReturnOfFocus();
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        {backdrop && <Radix.Overlay className={backdrop} />}
        <Radix.Content aria-describedby={undefined} onCloseAutoFocus={returnFocus} {...content} />
      </Radix.Portal>
    </Radix.Root>
  );
}
