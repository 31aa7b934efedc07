import { Image } from "lucide-react";
import { memo } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkBreaks from "remark-breaks";
import remarkGfm from "remark-gfm";
import { Link } from "./Link";
import "./Markdown.css";

interface SyntaxNode {
  type: string;
  children?: SyntaxNode[];
}

/** react-markdown shows HTML as text. As code, a block of it also keeps its lines. */
function remarkHtmlBlocksAsCode() {
  return (root: SyntaxNode) => {
    for (const node of root.children ?? []) if (node.type === "html") node.type = "code";
  };
}

const plugins = [remarkGfm, remarkBreaks, remarkHtmlBlocksAsCode];

// No address that the agent wrote reaches an attribute that the webview would follow or load.
const components: Components = {
  a: ({ href = "", children }) => <Link url={href}>{children}</Link>,
  img: ({ src = "", alt }) => (
    <Link url={src}>
      <Image aria-label="Image, not loaded" /> {alt || src}
    </Link>
  ),
  table: ({ children }) => (
    <div className="markdown-table">
      <table>{children}</table>
    </div>
  ),
};

const asWritten = (url: string) => url;

/** Memoised, because a stream fetches every row in sight again when only the last has grown. */
export const Markdown = memo(function Markdown({ text }: { text: string }) {
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={plugins} components={components} urlTransform={asWritten}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
