import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./theme.css";
import { createRoot } from "react-dom/client";
import { DialogHost } from "./widgets/DialogHost";
import { ErrorBoundary } from "./widgets/ErrorBoundary";
import { Notices } from "./widgets/Notices";
import { start } from "./workbench/navigation";
import { Workbench } from "./workbench/Workbench";

void start();

// Except for copying and pasting, the webview's menu has only a browser's Back, Forward and Reload.
addEventListener("contextmenu", (event) => {
  const canCopy = (event.target as Element).closest("input, textarea, img") || getSelection()?.toString();
  if (!canCopy) event.preventDefault();
});

// Text whose font is still loading makes the webview search the system's fonts, and is then laid out a second time.
// An `await` here would have the bundler split the app into several files, which load more slowly than one.
void Promise.allSettled(["Inter", "JetBrains Mono"].map((name) => document.fonts.load(`1em "${name} Variable"`))).then(
  () =>
    createRoot(document.getElementById("root") as HTMLElement).render(
      <ErrorBoundary>
        <Workbench />
        <DialogHost />
        <Notices />
      </ErrorBoundary>,
    ),
);
