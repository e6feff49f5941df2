import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  appType: "mpa",
  plugins: [svelte({ configFile: false })],
  // The Content-Security-Policy allows no data: address.
  worker: { format: "es" },
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
});
