import { CircleCheck, X } from "lucide-react";
import { useLayoutEffect } from "react";
import { create } from "zustand";
import type { Problem } from "../backend";
import { asProblem } from "../backend/problem";
import { useView } from "../workbench/view";
import { IconButton } from "./Button";
import { ProblemView } from "./ProblemView";
import "./Notices.css";

interface NoticeState {
  /** A failure, or the words of a confirmation. */
  notice: Problem | string | null;
  /** Gives each notice an element of its own, whose time starts afresh. */
  serial: number;
  formIsOpen: boolean;
}

const useNotice = create<NoticeState>(() => ({ notice: null, serial: 0, formIsOpen: false }));
const show = (notice: NoticeState["notice"]) => useNotice.setState(({ serial }) => ({ notice, serial: serial + 1 }));
const failureOf = ({ notice }: NoticeState) => (typeof notice === "string" ? null : notice);

/** Shows why an action failed: `backend.action().catch(reportFailure)`. */
export function reportFailure(thrown: unknown): void {
  show(asProblem(thrown));
}

/** Says briefly that an action worked, where nothing else on screen would. */
export function reportSuccess(text: string): void {
  show(text);
}

function dismissNotice(): void {
  show(null);
}

/** For when the user has moved on. That frames are being lost is said only once, so it waits to be read. */
export function dismissFailure(): void {
  const failure = failureOf(useNotice.getState());
  if (failure && failure.kind !== "storage") dismissNotice();
}

/** While a dialog's form is open, the failures that are reported are its to show. */
export function useFailureInForm(): Problem | null {
  useLayoutEffect(() => {
    const setOpen = (formIsOpen: boolean) => {
      dismissFailure();
      useNotice.setState({ formIsOpen });
    };
    setOpen(true);
    return () => setOpen(false);
  }, []);
  return useNotice(failureOf);
}

// The end of a connection does not count as moving on: the failure may be that connection's own.
useView.subscribe((view, before) => {
  if (!before.started || before.connecting !== null) return;
  if (view.connecting !== null || view.recording !== before.recording || view.address !== before.address) {
    dismissFailure();
  }
});

/** A notice leaves when its animation ends, which the pointer or the focus holds up. */
export function Notices() {
  const { notice, serial, formIsOpen } = useNotice();
  if (notice === null) return null;
  if (typeof notice === "string") {
    return (
      <div key={serial} className="notice notice-success" role="status" onAnimationEnd={dismissNotice}>
        <CircleCheck aria-hidden />
        {notice}
      </div>
    );
  }
  if (formIsOpen) return null;
  return (
    <div key={serial} className="notice" role="alert" data-kind={notice.kind} onAnimationEnd={dismissFailure}>
      <ProblemView problem={notice} compact actions={<IconButton icon={X} label="Dismiss" onClick={dismissNotice} />} />
    </div>
  );
}
