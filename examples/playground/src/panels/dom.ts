// The page's elements. All text goes in as text, since names and notes come from files.

export function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

export function onClick(id: string, act: () => unknown): void {
  element(id, HTMLButtonElement).addEventListener("click", () => void act());
}

/** A name, a value, and perhaps the length of a bar behind that, from 0 to 1. */
export type Fact = [name: string, value: string, share?: number];

export function list(id: string, facts: Fact[]): void {
  const rows = facts.flatMap(([name, value, share = 0]) => {
    const term = Object.assign(document.createElement("dt"), { textContent: name });
    const detail = Object.assign(document.createElement("dd"), { textContent: value });
    detail.style.setProperty("--share", `${100 * share}%`);
    return [term, detail];
  });
  element(id, HTMLDListElement).replaceChildren(...rows);
}

/** Shows a message, or with none, takes it away. */
export function say(text = ""): void {
  Object.assign(element("message", HTMLParagraphElement), { textContent: text, hidden: !text });
}

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60e3);
}
