import type { RootContent } from "hast";
import { common, createLowlight } from "lowlight";
import { memo, type ReactNode } from "react";
import "./Highlighted.css";

/** Some grammars take time that grows with the square of a line's length. */
const LONGEST_LINE = 2000;

const lowlight = createLowlight(common);
lowlight.registerAlias({ bash: ["shellscript"] });

function draw(node: RootContent, key: number): ReactNode {
  if (node.type !== "element") return node.type === "text" ? node.value : null;
  return (
    <span key={key} className={(node.properties.className as string[]).join(" ")}>
      {node.children.map(draw)}
    </span>
  );
}

export default memo(function Highlighted({ text, language }: { text: string; language: string }) {
  if (!lowlight.registered(language) || text.split("\n").some((line) => line.length > LONGEST_LINE)) return text;
  return lowlight.highlight(language, text).children.map(draw);
});
