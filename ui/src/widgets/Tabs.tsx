import type { KeyboardEvent, ReactNode } from "react";
import "./Tabs.css";

interface TabsProps<T extends string> {
  label: string;
  tabs: readonly T[];
  current: T;
  onChoose: (tab: T) => void;
  /** Underlined for a pane's own tabs; segmented for ways to show one thing. */
  variant?: "underlined" | "segmented";
  /** What follows a tab's name, such as a count. */
  badges?: Partial<Record<T, ReactNode>>;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs<T extends string>({
  label,
  tabs,
  current,
  onChoose,
  variant = "segmented",
  badges,
}: TabsProps<T>) {
  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const step = STEPS[event.key];
    if (!step) return;
    const next = event.currentTarget.children[(tabs.indexOf(current) + step + tabs.length) % tabs.length];
    (next as HTMLElement).focus();
    (next as HTMLElement).click();
  }

  return (
    <div role="tablist" aria-label={label} className={`tabs tabs-${variant}`} onKeyDown={onKeyDown}>
      {tabs.map((tab) => (
        <button
          key={tab}
          type="button"
          role="tab"
          aria-selected={tab === current}
          tabIndex={tab === current ? 0 : -1}
          onClick={() => onChoose(tab)}
        >
          {tab}
          {badges?.[tab]}
        </button>
      ))}
    </div>
  );
}
