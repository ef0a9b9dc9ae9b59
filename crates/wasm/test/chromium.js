import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium as launcher } from "playwright-core";

/** Starts `$CHROMIUM`, or else the first on the path, headless and with a software renderer. */
export function chromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? found.find(existsSync);
  if (!executablePath) throw new Error("the browser tests need Chromium on the path, or its place in $CHROMIUM");
  return launcher.launch({
    executablePath,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}
