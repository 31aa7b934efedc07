import { Search } from "lucide-react";
import type { ComponentProps } from "react";
import { VERBATIM } from "./keys";
import "./SearchField.css";

export function SearchField({ label, ...rest }: ComponentProps<"input"> & { label: string }) {
  return (
    <label className="search-field">
      <Search aria-hidden />
      <input aria-label={label} placeholder={label} {...VERBATIM} {...rest} />
    </label>
  );
}
