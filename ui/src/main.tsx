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

createRoot(document.getElementById("root") as HTMLElement).render(
  <ErrorBoundary>
    <Workbench />
    <DialogHost />
    <Notices />
  </ErrorBoundary>,
);
