// The production build in headless Chromium, served on loopback.

import { join } from "node:path";
import { preview } from "vite";
import { chromium } from "../../../crates/wasm/test/chromium.js";

export async function launch() {
  const server = await preview({ root: join(import.meta.dirname, ".."), logLevel: "warn", preview: { port: 0 } });
  const browser = await chromium();
  return {
    /** A page, and the list that its errors and warnings go to. */
    async open(query, viewport = { width: 960, height: 540 }) {
      const [page, faults] = [await browser.newPage({ viewport }), []];
      page.setDefaultTimeout(90e3);
      page.on("pageerror", (error) => faults.push(String(error.stack)));
      // The software renderer remarks on its own speed.
      page.on(
        "console",
        (it) => ["error", "warning"].includes(it.type()) && !/GPU stall/.test(it.text()) && faults.push(it.text()),
      );
      await page.goto(`${server.resolvedUrls.local[0]}?${query}`);
      await page.waitForFunction(() => document.title.includes("·") || !document.getElementById("message").hidden);
      return { page, faults };
    },
    close: () => Promise.all([browser.close(), server.close()]),
  };
}
