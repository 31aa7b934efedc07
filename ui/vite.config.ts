import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  build: {
    // The window's content security policy lets no `data:` URL be fetched, so assets stay files.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 700,
    reportCompressedSize: false,
    // The default would end the name of a licence file with a dot, which Windows forbids.
    rolldownOptions: { output: { assetFileNames: "assets/[name]-[hash][extname]" } },
  },
  server: { host: "127.0.0.1" },
  preview: { host: "127.0.0.1" },
});
