// Users' text only ever becomes text nodes.

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Text is set only if it differs, so that a screen reader does not announce it again. */
export function setText(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

const painted = new WeakMap<Element, unknown[]>();

/** Calls `paint` unless `place` was last painted from the same `sources`. That keeps its focus and scrolling. */
export function paintIfChanged(place: Element, sources: unknown[], paint: () => void): void {
  const before = painted.get(place);
  if (before?.length === sources.length && before.every((source, at) => source === sources[at])) return;
  painted.set(place, sources);
  paint();
}

/** `1 game`, `1,200 games`. */
export function counted(count: number, thing: string, things = `${thing}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? thing : things}`;
}

/** Resolves to the `value` of the button that closed the dialog, or to nothing if it was dismissed. */
export function ask(dialog: HTMLDialogElement): Promise<string> {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}
