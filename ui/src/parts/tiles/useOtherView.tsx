import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../../widgets/Button";
import { useRemembered } from "../../widgets/useRemembered";
import { type ContentProps, contentKey } from "../content";

/** Whether a viewer shows its second view, and the button for its `Frame` that switches. */
export function useOtherView(props: ContentProps, icon: LucideIcon, label: string): [boolean, ReactNode] {
  const [isOn, setOn] = useRemembered(`other view ${contentKey(props)}`, false);
  const toggle = <IconButton icon={icon} label={label} aria-pressed={isOn} onClick={() => setOn(!isOn)} />;
  return [isOn, toggle];
}
