import type { ComponentProps } from "react";
import { IconButton } from "../widgets/Button";
import { type KeyedAction, withKeys } from "./actions";

type ActionButtonProps = Omit<ComponentProps<typeof IconButton>, "label"> & { action: KeyedAction; label?: string };

/** A button whose tooltip teaches the action's keys. */
export function ActionButton({ action, label = action.name, ...rest }: ActionButtonProps) {
  return <IconButton label={label} title={withKeys(label, action)} onClick={() => action.run()} {...rest} />;
}
