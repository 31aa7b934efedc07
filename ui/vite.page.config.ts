// Builds the template of an exported page: page.html, with the script, styles and fonts inside it.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import react from "@vitejs/plugin-react";
import { defaultClientConditions, defineConfig, type Plugin } from "vite";

const MOST_BYTES = 2_000_000;
const LICENCES = "licences.md";
/** The bundler lists the licences of code only. These are of the fonts and decoders. */
const ASSET_LICENCES = [
  "@fontsource-variable/inter/LICENSE",
  "@fontsource-variable/jetbrains-mono/LICENSE",
  "pdfjs-dist/standard_fonts/LICENSE_FOXIT",
  "pdfjs-dist/wasm/LICENSE_JBIG2",
  "pdfjs-dist/wasm/LICENSE_OPENJPEG",
  "pdfjs-dist/wasm/LICENSE_PDFJS_JBIG2",
  "pdfjs-dist/wasm/LICENSE_PDFJS_OPENJPEG",
];

const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");

/** As a module it waits for the whole document, and so for the recording that follows it. */
const LOADER = `
const packed = await fetch("data:;base64," + document.getElementById("app").textContent);
const code = await new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).blob();
const script = document.createElement("script");
script.src = URL.createObjectURL(new Blob([code], { type: "text/javascript;charset=utf-8" }));
document.head.append(script);
`;

function oneFile(): Plugin {
  return {
    name: "one-file",
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const take = (ending: string) => {
          const file = Object.values(bundle).find(({ fileName }) => fileName.endsWith(ending));
          if (!file) return this.error(`the build made no ${ending}`);
          delete bundle[file.fileName];
          return file.type === "chunk" ? file.code : Buffer.from(file.source).toString();
        };
        const licences = [
          take(LICENCES),
          ...ASSET_LICENCES.map((path) => `## ${path}\n\n${read(`node_modules/${path}`)}`),
        ];
        const app = [
          `<style>${take(".css")}</style>`,
          `<script type="text/plain" id="licences">\n${licences.join("\n")}</script>`,
          `<script type="application/octet-stream" id="app">${gzipSync(take(".js"), { level: 9 }).toString("base64")}</script>`,
          `<script type="module">${LOADER}</script>`,
        ];
        const source = read("page.html")
          .replace("%LOADER_HASH%", `sha256-${createHash("sha256").update(LOADER).digest("base64")}`)
          .replace("<!--app-->", () => app.join("\n"));

        const leftOut = Object.keys(bundle);
        if (leftOut.length > 0) this.error(`the page would need other files: ${leftOut.join(", ")}`);
        if (source.split("<!--recording-->").length !== 2) this.error("the page must have one place for a recording");
        if (source.length > MOST_BYTES) this.error(`the page has grown to ${source.length} bytes`);
        this.emitFile({ type: "asset", fileName: "page.html", source });
      },
    },
  };
}

export default defineConfig({
  plugins: [react(), oneFile()],
  // Chooses the page's side of each entry under "imports" in package.json.
  resolve: { conditions: ["page", ...defaultClientConditions] },
  build: {
    assetsInlineLimit: () => true,
    chunkSizeWarningLimit: Infinity,
    cssCodeSplit: false,
    license: { fileName: LICENCES },
    modulePreload: false,
    reportCompressedSize: false,
    rolldownOptions: {
      input: "src/page/main.tsx",
      output: { format: "iife" },
      // Read only on Node, by pdf.js, and for preloading chunks, of which there are none.
      transform: { define: { "import.meta": "{}" } },
    },
  },
});
