// Draws what an agent sent. All of it is hostile: text stays text, and nothing is loaded that the user did not ask for.

export { BlockView } from "./BlockView";
export { copyWholeJson } from "./json/copyJson";
export { JsonTree } from "./json/JsonTree";
export { RawText } from "./text/RawText";
export { openEnlarged } from "./tiles/enlarged";
