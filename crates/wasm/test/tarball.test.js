// The package as a user gets it, with the examples of its README.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { build, createServer, preview } from "vite";
import { chromium } from "./chromium.js";
import { folder } from "./engine.js";

const home = join(import.meta.dirname, "..");
const sh = (program, words, cwd = folder) => execFileSync(program, words, { cwd, encoding: "utf8" });
const examples = [...readFileSync(join(home, "README.md"), "utf8").matchAll(/```ts\n\/\/ (\S+)\n(.*?)```/gs)];
let browser;

before(async () => {
  const tarball = sh("npm", ["pack", "--silent", "--pack-destination", folder], home).trim();
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  sh("npm", ["install", "--offline", "--no-audit", "--no-fund", `./${tarball}`]);
  examples.forEach(([, name, code]) => writeFileSync(join(folder, name), code));
  const scripts = ["fall", "page"].map((name) => `<script type="module" src="./${name}.ts"></script>`);
  writeFileSync(join(folder, "index.html"), `<link rel="icon" href="data:,">${scripts.join("")}`);
  browser = await chromium();
});
after(() => browser?.close());

test("the examples pass strict type checks, and run in node", () => {
  const names = examples.map(([, name]) => name);
  const options = ["--strict", "--module", "nodenext", "--target", "es2022", "--lib", "es2022,dom", "--outDir", "out"];
  sh(join(home, "node_modules/.bin/tsc"), [...options, ...names]);
  assert.match(sh("node", ["out/fall.js"]), /^0\.50 m up/);
  names
    .filter((name) => !/^(fall|page|worker)/.test(name))
    .forEach((name) => sh("node", [`out/${name.slice(0, -2)}js`]));
});

test("wrong descriptions fail the type check", () => {
  const lines = [
    "w.addBody({ positon: [0, 0, 0] })",
    "w.addBody({ kind: 'heavy' })",
    "w.removeJoint(w.addBody('fixed'))",
    "w.rewind(w)",
  ];
  const code = lines.map((line) => `// @ts-expect-error\n${line};\n`).join("");
  writeFileSync(join(folder, "wrong.ts"), `import { World } from "heft3d-wasm";\nconst w = new World();\n${code}`);
  sh(join(home, "node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", "--noEmit", "wrong.ts"]);
});

/** Opens the examples that a page runs, on its own thread and in a worker, and waits for what each prints. */
async function visit(server) {
  const page = await browser.newPage();
  const expected = [/^0\.50 m up/, /^the worker's cube is 0\.50 m up/];
  const failed = new Promise((_, reject) => page.on("pageerror", reject));
  const heard = expected.map((it) =>
    page.waitForEvent("console", { predicate: (line) => it.test(line.text()), timeout: 120e3 }),
  );
  try {
    await Promise.race([failed, Promise.all([...heard, page.goto(server.resolvedUrls.local[0])])]);
  } finally {
    await page.close();
    await server.close();
  }
}

const vite = { root: folder, logLevel: "error", configFile: false };
const loopback = { host: "127.0.0.1", port: 0 };

test("it runs in a Vite production build, in a page and in a worker", async () => {
  await build({ ...vite, worker: { format: "es" } });
  assert.equal(readdirSync(join(folder, "dist/assets")).filter((name) => name.endsWith(".wasm")).length, 1);
  await visit(await preview({ ...vite, preview: loopback }));
});

test("it runs under Vite's development server", async () => {
  await visit(await (await createServer({ ...vite, server: loopback })).listen());
});
