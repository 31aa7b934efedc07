// The one way in which the UI reaches data. `#backend` is ./tauri.ts in the window, and ../page/backend.ts in an
// exported page: see "imports" in package.json.

export { backend, READ_ONLY } from "#backend";
export type * from "./bindings";
export type { FileDrag } from "./tauri";
