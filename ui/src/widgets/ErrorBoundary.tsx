import { Component, type ReactNode } from "react";
import type { Problem } from "../backend";
import { asProblem } from "../backend/problem";
import { Button } from "./Button";
import { ProblemView } from "./ProblemView";

interface ErrorBoundaryProps {
  /** Puts the problem where the content would have been. */
  surround?: (problem: ReactNode) => ReactNode;
  children: ReactNode;
}

/** Keeps content that cannot be drawn from taking the rest of the window with it. */
export class ErrorBoundary extends Component<ErrorBoundaryProps, { problem: Problem | null }> {
  state: { problem: Problem | null } = { problem: null };

  static getDerivedStateFromError(thrown: unknown) {
    return { problem: asProblem(thrown) };
  }

  render() {
    if (!this.state.problem) return this.props.children;
    const retry = (
      <Button variant="quiet" onClick={() => this.setState({ problem: null })}>
        Try again
      </Button>
    );
    const problem = <ProblemView problem={this.state.problem} actions={retry} />;
    return this.props.surround?.(problem) ?? problem;
  }
}
