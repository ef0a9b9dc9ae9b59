// The playground, used through its page as a person would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";
import { init, replay, scenes, World } from "heft3d-wasm";
import { PNG } from "pngjs";
import { launch } from "./browser.js";

await init();
const [browser, folder] = [await launch(), mkdtempSync(join(tmpdir(), "heft3d-"))];
const { page, faults } = await browser.open("scene=tiny-pile&step=0");
const MIDDLE = [480, 270];
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));
beforeEach(() => page.check("#tools [value=drag]", { force: true }));
afterEach(() => assert.deepEqual(faults.splice(0), []));

const native = (...words) =>
  execFileSync(process.env.HEFT3D ?? "heft3d", words, { cwd: folder, encoding: "utf8", maxBuffer: 1e8 });
const drawn = () =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
const fact = (list, name) => drawn().then(() => page.textContent(`#${list} dt:text-is("${name}") + dd`));
const digest = () => fact("figures", "digest");
const position = async () => (await fact("state", "position")).split(",").map(parseFloat);
const steps = () => drawn().then(async () => (await page.textContent("#step")).split("/").map(Number));
const scrub = (step) => page.fill("#timeline", String(step));

async function advance(count) {
  await page.evaluate((count) => Array.from({ length: count }, () => document.getElementById("next").click()), count);
  await drawn();
}

async function open(name) {
  await page.selectOption("#scenes", name);
  await advance(1);
}

/** Drops a file on the page, and waits until it is opened or refused. */
async function drop(name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(text), (it) => it.charCodeAt(0))], name));
      return transfer;
    },
    [name, Buffer.from(bytes).toString("base64")],
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await page.waitForFunction(
    (name) => (document.title + document.getElementById("message").textContent).includes(name),
    name,
  );
}

async function download(button) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  await file.saveAs(join(folder, file.suggestedFilename()));
  return file.suggestedFilename();
}

/** Opens a world with a floor and one thing, which the camera puts in the middle, and clicks on that. */
async function stage(name, add) {
  const world = new World();
  world.addBody({ fixed: true, collider: { shape: "plane" } });
  add(world);
  await drop(`${name}.h3s`, replay.Save.of(world).bytes());
  await drawn();
  await page.mouse.click(...MIDDLE);
}

const crate =
  (named = "crate") =>
  (world) =>
    world.addBody({ dynamic: true, named, at: [0, 0.5, 0], collider: { shape: { cube: 1 } } });

async function drag(across, up, count) {
  await page.mouse.move(...MIDDLE);
  await page.mouse.down();
  await page.mouse.move(MIDDLE[0] + across, MIDDLE[1] - up, { steps: 2 });
  await advance(count);
  await page.mouse.up();
}

/** The pixels between the panels. */
async function picture() {
  await drawn();
  return PNG.sync.read(await page.screenshot({ clip: { x: 290, y: 0, width: 400, height: 470 } })).data;
}

/** The share of the pixels that differ plainly. */
const difference = (a, b) => a.filter((value, at) => Math.abs(value - b[at]) > 12).length / a.length;

test("every scene loads, steps and draws", async (context) => {
  await drop("nothing.h3s", replay.Save.of(new World()).bytes());
  const nothing = await picture();
  for (const name of scenes.Scene.all().map((scene) => scene.name())) {
    await context.test(name, async () => {
      await open(name);
      await advance(2);
      const now = await picture();
      assert.deepEqual([await steps(), await page.isHidden("#message")], [[3, 3], true]);
      assert.ok(difference(now, now.subarray(8)) > 0.001, "the picture has edges");
      assert.ok(difference(now, nothing) > 0.01, "the picture is not the empty world's");
    });
  }
});

test("a drag lifts a body, which falls once it is let go", async () => {
  await stage("lift", crate());
  await drag(60, 150, 60);
  assert.ok((await position())[1] > 1);
  await advance(120);
  assert.ok((await position())[1] < 0.9);
});

test("a drag lifts a cloth", async () => {
  await stage("sheet", (world) =>
    world.addSoft({
      shape: {
        sheet: [
          [1, 1],
          [8, 8],
        ],
      },
      at: [0, 0.02, 0],
    }),
  );
  await drag(0, 240, 90);
  assert.ok((await position())[1] > 0.08);
});

test("a drag that begins on nothing turns the camera, and changes nothing", async () => {
  await stage("orbit", crate());
  const [before, seen] = [await digest(), await picture()];
  await page.mouse.move(350, 440);
  await page.mouse.down();
  await page.mouse.move(420, 440, { steps: 2 });
  await page.mouse.up();
  assert.ok(difference(await picture(), seen) > 0.01);
  assert.equal(await digest(), before);
});

test("scrubbing back and playing on gives the same digest, through a drag too", async () => {
  await stage("scrub", crate());
  await advance(20);
  const early = await digest();
  await drag(80, 100, 40);
  await advance(40);
  const [late, [last]] = [await digest(), await steps()];
  await scrub(20);
  assert.deepEqual([await digest(), await steps()], [early, [20, last]]);
  await scrub(35);
  await advance(last - 35);
  assert.equal(await digest(), late);

  await scrub(5);
  await page.click("#play");
  await page.waitForFunction((last) => parseInt(document.getElementById("step").value) > last, last);
  await page.click("#play");
  await scrub(last);
  assert.equal(await digest(), late);
});

test("acting in the past drops the future, and lets go of what was held then", async () => {
  await stage("branch", crate());
  await drag(0, 150, 60);
  await scrub(40);
  assert.equal(await fact("figures", "joints"), "1");
  await page.check("#tools [value=throw]", { force: true });
  await page.mouse.click(400, 400);
  await advance(1);
  const [now, last] = await steps();
  assert.deepEqual(
    [now, await fact("figures", "bodies"), await page.locator('#figures dt:text-is("joints")').count()],
    [last, "3", 0],
  );
});

test("a replay from the browser passes the native check, and ends at the same digest", async () => {
  await open("wrecking-ball");
  for (const tool of ["throw", "blast", "ignite"]) {
    await page.check(`#tools [value=${tool}]`, { force: true });
    await page.mouse.click(MIDDLE[0], 350);
    await advance(20);
  }
  const [last] = await steps();
  assert.match(
    native("replay", "verify", await download("#download")),
    new RegExp(`steps 0 to ${last} play, and all \\d+ digests match`),
  );
  assert.ok(JSON.parse(native("replay", "info", "wrecking-ball.h3r", "--json")).commands >= 3);
  assert.equal(JSON.parse(native("run", await download("#save"), "--steps", "0", "--json")).digest, await digest());
});

test("a native replay plays in the browser with every digest matching, and goes on past its end", async () => {
  const ends = ["90", "100"].map(
    (count) => JSON.parse(native("run", "river", "--steps", count, "--json", "--record", `${count}.h3r`)).digest,
  );
  await drop("native.h3r", readFileSync(join(folder, "90.h3r")));
  assert.deepEqual(await steps(), [0, 90]);
  await advance(60);
  await scrub(10);
  await scrub(90);
  assert.deepEqual([await digest(), await page.isHidden("#message")], [ends[0], true]);
  await advance(10);
  assert.equal(await digest(), ends[1]);
});

test("a damaged file shows a message, and the world stays", async () => {
  await stage("kept", crate());
  const [before, whole] = [await digest(), readFileSync(join(folder, await download("#save")))];
  const files = [
    ["flipped.h3s", whole.map((byte, at) => (at === 300 ? byte ^ 1 : byte)), /checksum|damaged/],
    ["short.h3s", whole.subarray(0, 150), /short|ends/],
    ["letter.h3r", Buffer.from("Dear reader, this is no replay."), /not a/],
  ];
  for (const [name, bytes, cause] of files) {
    await drop(name, bytes);
    assert.match(await page.innerText("#message"), cause);
    assert.equal(await digest(), before);
  }
  await advance(1);
  assert.notEqual(await digest(), before);
});

test("a body and a file that are named like HTML show as text", async () => {
  const name = '<img src="x" onerror="console.error(1)">';
  await stage("<b>bold", crate(name));
  await drawn();
  assert.equal(await page.innerText("#chosen"), name);
  assert.equal(await page.textContent("#scenes :checked"), "<b>bold.h3s");
  assert.equal(await page.locator("img, b").count(), 0);
});

test("a torch sets a crate alight", async () => {
  await stage("torch", crate());
  await page.check("#tools [value=ignite]", { force: true });
  await page.mouse.click(...MIDDLE);
  await advance(120);
  assert.ok(parseFloat(await fact("state", "burning")) > 0);
});

for (const [role, named, least] of [
  ["drive", "car", 3],
  ["walk", "walker", 4],
]) {
  test(`the keys ${role}`, async () => {
    await stage(role, (world) =>
      world.addBody({ dynamic: true, at: [0, 9, 0], gravityScale: 0, collider: { shape: { sphere: 3 } } }),
    );
    const where = async () =>
      JSON.parse(native("run", await download("#save"), "--steps", "0", "--json")).bodies.find(
        (it) => it.name === named,
      ).position;
    await page.click(`#${role}`);
    await advance(30);
    const from = await where();
    await page.keyboard.down("w");
    await advance(120);
    await page.keyboard.up("w");
    const to = await where();
    assert.ok(Math.hypot(to[0] - from[0], to[2] - from[2]) > least);
    await page.keyboard.press("Escape");
    assert.equal(await page.getAttribute(`#${role}`, "aria-pressed"), "false");
  });
}

test("each overlay changes the picture, and not the world", async () => {
  await open("wrecking-ball");
  await advance(3);
  await page.click("#frame");
  const [before, plain] = [await digest(), await picture()];
  assert.match(await fact("figures", "solve"), /\d ms/);
  for (const box of ["#contacts", "#joints"]) {
    await page.check(box);
    assert.ok(difference(await picture(), plain) > 0.0005, box);
    await page.uncheck(box);
  }
  for (const tint of ["islands", "sleep", "temperature", "natural"]) {
    await page.selectOption("#tint", tint);
    assert.equal(difference(await picture(), plain) > 0.005, tint !== "natural", tint);
  }
  assert.equal(await digest(), before);
});
