import * as Dropdown from "@radix-ui/react-dropdown-menu";
import { Check, type LucideIcon } from "lucide-react";
import { type ReactElement, useRef } from "react";
import { ChoiceButton } from "./Button";
import "./Menu.css";

export interface Choice<T> {
  value: T;
  label: string;
  hint?: string | null;
  disabled?: boolean;
}

export function agentChoice({ name, address }: { name: string; address: string }): Choice<string> {
  return { value: address, label: name, hint: address };
}

export interface Action {
  label: string;
  icon?: LucideIcon;
  run: () => void;
}

interface MenuProps<T> {
  choices?: Choice<T>[];
  value?: T;
  onChoose?: (value: T) => void;
  /** Listed below the choices. */
  actions?: Action[];
  align?: "start" | "end";
  /** The button that opens it. */
  children: ReactElement;
}

/** Chooses one of a few, or does one of a few things. */
export function Menu<T extends string>(props: MenuProps<T>) {
  const { choices = [], value, onChoose, actions = [], align = "start", children } = props;
  const chosenAction = useRef<Action>(null);
  const trigger = useRef<HTMLButtonElement>(null);

  /** Not before the menu has closed, since closing would take the focus back from wherever the action put it. */
  function runChosenAction(event: Event) {
    if (!chosenAction.current) return;
    event.preventDefault();
    trigger.current?.focus();
    chosenAction.current.run();
    chosenAction.current = null;
  }

  return (
    <Dropdown.Root modal={false}>
      <Dropdown.Trigger ref={trigger} asChild>
        {children}
      </Dropdown.Trigger>
      <Dropdown.Portal>
        <Dropdown.Content
          className="menu"
          align={align}
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={runChosenAction}
        >
          <Dropdown.RadioGroup value={value} onValueChange={(chosen) => onChoose?.(chosen as T)}>
            {choices.map(({ value, label, hint, disabled }) => (
              <Dropdown.RadioItem key={value} value={value} disabled={disabled} className="menu-choice">
                <Dropdown.ItemIndicator className="menu-check">
                  <Check aria-hidden />
                </Dropdown.ItemIndicator>
                <div className="clip">{label}</div>
                {hint && <div className="menu-hint clip">{hint}</div>}
              </Dropdown.RadioItem>
            ))}
          </Dropdown.RadioGroup>
          {choices.length > 0 && actions.length > 0 && <Dropdown.Separator className="menu-separator" />}
          {actions.map((action) => (
            <Dropdown.Item
              key={action.label}
              className="menu-choice"
              onSelect={() => {
                chosenAction.current = action;
              }}
            >
              {action.icon && <action.icon className="menu-icon" aria-hidden />}
              <div className="clip">{action.label}</div>
            </Dropdown.Item>
          ))}
        </Dropdown.Content>
      </Dropdown.Portal>
    </Dropdown.Root>
  );
}

interface SelectProps<T> {
  label: string;
  choices: Choice<T>[];
  value: T;
  onChoose: (value: T) => void;
}

/** A menu whose button shows what is chosen. */
export function Select<T>({ label, choices, value, onChoose }: SelectProps<T>) {
  const chosen = choices.findIndex((choice) => choice.value === value);
  return (
    <Menu
      choices={choices.map((choice, nth) => ({ ...choice, value: String(nth) }))}
      value={String(chosen)}
      onChoose={(nth) => onChoose((choices[Number(nth)] as Choice<T>).value)}
    >
      <ChoiceButton className="select" label={label}>
        {choices[chosen]?.label}
      </ChoiceButton>
    </Menu>
  );
}
