import { Copy } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { IconButton } from "../widgets/Button";
import { copyText } from "../widgets/system";
import "./RunningEntry.css";

/** A section of the sidebar that is there only while something is in it. */
export function RunningList({ title, children }: { title: string; children: ReactNode[] }) {
  if (children.length === 0) return null;
  return (
    <>
      <div className="sidebar-heading">
        <h2 className="caption">{title}</h2>
      </div>
      <div className="running-list">{children}</div>
    </>
  );
}

interface RunningEntryProps extends ComponentProps<"div"> {
  tone: string;
  name: ReactNode;
  detail: string;
}

/** A tap, a program or a stand-in. `children` are its buttons. */
export function RunningEntry({ tone, name, detail, className, children, ...rest }: RunningEntryProps) {
  return (
    <div className={`running ${className}`} {...rest}>
      <div>
        <span className="dot" data-tone={tone} />
        {name}
      </div>
      <div className="running-controls">
        <code className="clip" title={detail}>
          {detail}
        </code>
        <span>{children}</span>
      </div>
    </div>
  );
}

export function CopyAddress({ label, address }: { label: string; address: string }) {
  return <IconButton icon={Copy} label={label} onClick={() => copyText(address, `Copied ${address}`)} />;
}
