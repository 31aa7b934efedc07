import type { ComponentProps } from "react";
import "./controls.css";

/** A button that reads as a link, for an action that stands within a line of the card. */
export function CardAction(props: ComponentProps<"button">) {
  return <button type="button" className="card-link" {...props} />;
}

export function Badge({ text }: { text: string }) {
  return (
    <span className="pill" data-tone="accent">
      {text}
    </span>
  );
}
