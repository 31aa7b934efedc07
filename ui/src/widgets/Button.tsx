import { ChevronDown, type LucideIcon } from "lucide-react";
import { type ComponentProps, useId } from "react";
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

interface ChoiceButtonProps extends ButtonProps {
  /** What is being chosen. It is read out before `children`, which say what is chosen now. */
  label: string;
}

/** Opens a menu of choices. */
export function ChoiceButton({ label, children, ...rest }: ChoiceButtonProps) {
  const ownId = useId();
  const { id = ownId } = rest;
  return (
    <Button {...rest} id={id} aria-label={label} aria-labelledby={`${id} ${ownId}chosen`}>
      <span id={`${ownId}chosen`} className="clip">
        {children}
      </span>
      <ChevronDown aria-hidden />
    </Button>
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
