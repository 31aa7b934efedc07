import * as Dropdown from "@radix-ui/react-dropdown-menu";
import { Check } from "lucide-react";
import type { ReactElement } from "react";
import "./Menu.css";

export interface Choice<T> {
  value: T;
  label: string;
  hint?: string | null;
}

interface MenuProps<T> {
  choices: Choice<T>[];
  value: T;
  onChoose: (value: T) => void;
  align?: "start" | "end";
  /** The button that opens it. */
  children: ReactElement;
}

/** Chooses one of a few. */
export function Menu<T extends string>({ choices, value, onChoose, align = "start", children }: MenuProps<T>) {
  return (
    <Dropdown.Root modal={false}>
      <Dropdown.Trigger asChild>{children}</Dropdown.Trigger>
      <Dropdown.Portal>
        <Dropdown.Content className="menu" align={align} sideOffset={4} collisionPadding={8}>
          <Dropdown.RadioGroup value={value} onValueChange={(chosen) => onChoose(chosen as T)}>
            {choices.map((choice) => (
              <Dropdown.RadioItem key={choice.value} value={choice.value} className="menu-choice">
                <Dropdown.ItemIndicator className="menu-check">
                  <Check aria-hidden />
                </Dropdown.ItemIndicator>
                <div className="clip">{choice.label}</div>
                {choice.hint && <div className="menu-hint clip">{choice.hint}</div>}
              </Dropdown.RadioItem>
            ))}
          </Dropdown.RadioGroup>
        </Dropdown.Content>
      </Dropdown.Portal>
    </Dropdown.Root>
  );
}
