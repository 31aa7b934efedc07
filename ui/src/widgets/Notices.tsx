import { CircleCheck, X } from "lucide-react";
import { create } from "zustand";
import type { Problem } from "../backend";
import { asProblem } from "../backend/problem";
import { IconButton } from "./Button";
import { ProblemView } from "./ProblemView";
import "./Notices.css";

const CONFIRMATION_MILLIS = 4000;

const useNotice = create<Problem | string | null>(() => null);
const show = (notice: Problem | string | null) => useNotice.setState(notice, true);

/** Shows why an action failed, until it is dismissed: `backend.action().catch(reportFailure)`. */
export function reportFailure(thrown: unknown): void {
  show(asProblem(thrown));
}

/** Says briefly that an action worked, where nothing else on screen would. */
export function reportSuccess(text: string): void {
  show(text);
  setTimeout(() => useNotice.getState() === text && show(null), CONFIRMATION_MILLIS);
}

export function dismissNotice(): void {
  show(null);
}

export function Notices() {
  const notice = useNotice();
  if (notice === null) return null;
  if (typeof notice === "string") {
    return (
      <div className="notice notice-success" role="status">
        <CircleCheck aria-hidden />
        {notice}
      </div>
    );
  }
  return (
    <div className="notice" role="alert">
      <ProblemView problem={notice} actions={<IconButton icon={X} label="Dismiss" onClick={dismissNotice} />} />
    </div>
  );
}
