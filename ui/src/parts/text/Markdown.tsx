import { Image } from "lucide-react";
import { createElement, memo, type ReactNode } from "react";
import type { Markup } from "../../backend";
import { SCROLLS } from "../../widgets/keys";
import { Code } from "../code/Code";
import { Link } from "./Link";
import "./Markdown.css";

const TAGS = {
  paragraph: "p",
  quote: "blockquote",
  item: "li",
  tableRow: "tr",
  rule: "hr",
  break: "br",
  emphasis: "em",
  strong: "strong",
  strikethrough: "del",
  code: "code",
} as const;

// No address that the agent wrote reaches an attribute that the webview would follow or load.
function draw(markup: Markup, key: number): ReactNode {
  if (typeof markup === "string") return markup;
  const { element } = markup;
  const children = markup.children.length > 0 ? markup.children.map(draw) : undefined;
  switch (element.kind) {
    case "heading":
      return createElement(`h${element.level}`, { key }, children);
    case "codeBlock":
      return (
        <pre key={key}>
          <Code
            text={markup.children.filter((child) => typeof child === "string").join("")}
            language={element.language}
          />
        </pre>
      );
    case "list":
      return createElement(element.start === null ? "ul" : "ol", { key, start: element.start }, children);
    case "checkbox":
      return <input key={key} type="checkbox" aria-label="Done" checked={element.done} disabled />;
    case "table":
      return (
        <div key={key} className="markdown-table" {...SCROLLS}>
          <table>
            <tbody>{children}</tbody>
          </table>
        </div>
      );
    case "tableCell":
      return createElement(element.heading ? "th" : "td", { key, style: { textAlign: element.align } }, children);
    case "link":
      return (
        <Link key={key} url={element.url}>
          {children}
        </Link>
      );
    case "image":
      return (
        <Link key={key} url={element.url}>
          <Image aria-label="Image, not loaded" /> {children ?? element.url}
        </Link>
      );
    default:
      return createElement(TAGS[element.kind], { key }, children);
  }
}

/** Memoised on the text, because a stream fetches every row in sight again when only the last has grown. */
export const Markdown = memo(
  function Markdown({ markup }: { text: string; markup: Markup[] }) {
    return <div className="markdown">{markup.map(draw)}</div>;
  },
  (before, after) => before.text === after.text,
);
