import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  // The package is linked from the repository, outside this folder.
  server: { host: "127.0.0.1", fs: { allow: [".", "../../crates/wasm/dist"] } },
  preview: { host: "127.0.0.1" },
  build: { chunkSizeWarningLimit: 1000 },
});
