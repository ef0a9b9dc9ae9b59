// Saves a screenshot of each scene, most of the way through its run: `npm run pictures -- FOLDER [SCENE[@STEP]...]`.

import { init, scenes } from "heft3d-wasm";
import { join } from "node:path";
import { launch } from "./browser.js";

await init();
const [folder = ".", ...asked] = process.argv.slice(2);
const browser = await launch();
for (const wanted of asked.length ? asked : scenes.Scene.all().map((scene) => scene.name())) {
  const [name, step = Math.round(0.8 * scenes.Scene.named(name).steps("full"))] = wanted.split("@");
  const { page, faults } = await browser.open(`scene=${name}&step=${step}`, { width: 1280, height: 720 });
  await page.screenshot({ path: join(folder, `${wanted}.png`) });
  console.log(wanted, ...faults);
  await page.close();
}
await browser.close();
