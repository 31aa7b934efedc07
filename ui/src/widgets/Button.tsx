import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import "./Button.css";

interface ButtonProps extends ComponentProps<"button"> {
  variant?: "outlined" | "primary" | "quiet";
  icon?: LucideIcon;
}

export function Button({ variant = "outlined", icon: Icon, className = "", children, ...rest }: ButtonProps) {
  return (
    <button type="button" className={`button button-${variant} ${className}`} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ButtonProps, "children"> {
  icon: LucideIcon;
  /** Both its accessible name and its tooltip. */
  label: string;
}

export function IconButton({ label, className = "", ...rest }: IconButtonProps) {
  return <Button variant="quiet" aria-label={label} title={label} className={`button-icon ${className}`} {...rest} />;
}
