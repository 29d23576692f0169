import react from "@vitejs/plugin-react";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

const outDir = "../build/share/limn/ui";

/** The engine compresses nothing itself: it sends FILE.gz in place of FILE. */
const gzipLargeFiles: Plugin = {
  name: "gzip-large-files",
  writeBundle(options, bundle) {
    for (const file of Object.values(bundle)) {
      const content = file.type === "chunk" ? file.code : file.source;
      if (content.length < 4096 || file.fileName.endsWith(".woff2")) continue;
      writeFileSync(join(options.dir ?? outDir, `${file.fileName}.gz`), gzipSync(content, { level: 9 }));
    }
  },
};

export default defineConfig({
  plugins: [react(), gzipLargeFiles],
  worker: { format: "es" },
  build: {
    outDir,
    emptyOutDir: true,
    // The app, the start page and the phone's camera page. Each loads only its own code.
    rolldownOptions: { input: ["index.html", "start.html", "photo.html"] },
    license: { fileName: "licenses.md" },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 4096,
  },
});
