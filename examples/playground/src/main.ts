// Loads the engine, and wires the page's controls to the playground.

import { init, scenes } from "heft3d-wasm";
import { download, element, onClick, say } from "./panels/dom";
import { Playground } from "./playground";
import { Session } from "./session";

const FIRST_SCENE = "showcase";
/** The most steps that a link may ask to be taken before the page shows anything. */
const MOST_LINKED_STEPS = 3600;

function report(error: unknown): void {
  say(error instanceof Error ? error.message : String(error));
}

addEventListener("error", (event) => report(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => report(event.reason));
await init();

const menu = element("scenes", HTMLSelectElement);
const names = scenes.Scene.all().map((scene) => scene.name());
menu.append(...names.map((name) => new Option(name, name)));
const opened = Object.assign(new Option("", ""), { hidden: true });
menu.append(opened);

// A link such as ?scene=castle&step=200 opens paused there.
const link = new URLSearchParams(location.search);
const linked = link.get("scene") ?? FIRST_SCENE;
menu.value = names.includes(linked) ? linked : FIRST_SCENE;
const playground = new Playground(Session.ofScene(menu.value));
let file: File | undefined;
if (menu.value !== linked) say(`No scene is called "${linked}".`);
if (link.has("step")) playground.advance(Math.min(Number(link.get("step")), MOST_LINKED_STEPS));
else playground.play(true);
playground.camera.arrive();

function openScene(): void {
  playground.open(Session.ofScene(menu.value));
  history.replaceState(null, "", `?${new URLSearchParams({ scene: menu.value })}`);
  file = undefined;
}

/** A file that is refused leaves the page as it was. */
async function openFile(given: File | undefined): Promise<void> {
  if (!given) return;
  try {
    playground.open(await Session.ofFile(given));
  } catch (error) {
    return report(error);
  }
  file = given;
  Object.assign(opened, { text: given.name, selected: true });
  playground.play(false);
}

function stem(): string {
  return playground.session.name.replace(/\.h3[sr]$/i, "");
}

async function downloadReplay(): Promise<void> {
  const name = `${stem()}.h3r`;
  const bytes = await playground.session.record((left) => {
    say(`Writing the replay: ${left} steps to go`);
    return new Promise((resolve) => setTimeout(resolve));
  });
  download(name, bytes);
  say();
}

function frame(): void {
  playground.cast();
  playground.camera.frame(playground.session.world);
  playground.redraw();
}

const chooser = element("file", HTMLInputElement);
const timeline = element("timeline", HTMLInputElement);
const toggle = (): void => playground.play(!playground.isPlaying);
menu.addEventListener("change", () => openScene());
// A menu that kept the focus would take the keys.
for (const it of document.querySelectorAll("select")) it.addEventListener("change", () => it.blur());
chooser.addEventListener("change", () => void openFile(chooser.files?.[0]).then(() => (chooser.value = "")));
timeline.addEventListener("input", () => playground.seek(timeline.valueAsNumber));
onClick("restart", () => (file ? openFile(file) : openScene()));
onClick("open", () => chooser.click());
onClick("save", () => download(`${stem()}.h3s`, playground.session.save()));
onClick("download", downloadReplay);
onClick("drive", () => playground.cast("drive"));
onClick("walk", () => playground.cast("walk"));
onClick("frame", frame);
onClick("play", toggle);
onClick("back", () => playground.back());
onClick("next", () => playground.advance(1));
element("message", HTMLParagraphElement).addEventListener("click", () => say());
for (const change of ["change", "resize"]) addEventListener(change, () => playground.redraw());

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  void openFile(event.dataTransfer?.files[0]);
});

const keys = new Map<string, () => void>([
  ["p", toggle],
  [".", () => playground.advance(1)],
  [",", () => playground.back()],
  ["f", frame],
  ["escape", () => playground.cast()],
]);
addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey && !(event.target instanceof HTMLSelectElement))
    keys.get(event.key.toLowerCase())?.();
});
