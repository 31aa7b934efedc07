import type { ComponentProps } from "react";
import { KEPT_SECRET } from "../backend/bindings";
import { InputField } from "../widgets/fields";

/** The window is never given a kept secret back, only a stand-in for it, so any edit replaces it whole. */
export function SecretField({ value, onChange, ...rest }: ComponentProps<typeof InputField>) {
  const withoutStandIn = (typed: string) => [...typed].filter((mark) => !KEPT_SECRET.includes(mark)).join("");
  return (
    <InputField
      {...rest}
      type="password"
      value={value}
      onChange={(typed) => onChange(value === KEPT_SECRET ? withoutStandIn(typed) : typed)}
    />
  );
}
