// Shows the library's own report of a result, and offers its files.

import { download, element } from "./dom";
import type { Engine } from "./engine";
import type { Format, Request } from "./protocol";
import { attempt } from "./settings";

const FILES: Format[] = ["json", "csv", "svg"];
/** A picture that would have to shrink further than this scrolls instead. */
const LEAST_SCALE = 0.4;

/** `html` is the library's `html-fragment`, in which it has escaped all users' text. */
export function showReport(place: HTMLElement, html: string): void {
  const scrolling = (within: HTMLElement): HTMLElement[] => [...within.querySelectorAll<HTMLElement>("figure, .scrolls, pre")];
  const scrolled = scrolling(place).map((part) => part.scrollLeft);
  place.innerHTML = html;
  for (const picture of place.querySelectorAll("svg")) picture.style.minWidth = `${LEAST_SCALE * picture.viewBox.baseVal.width}px`;
  scrolling(place).forEach((part, at) => {
    part.scrollLeft = scrolled[at] ?? 0;
    if (part.scrollWidth > part.clientWidth) part.tabIndex = 0;
  });
}

export function offerFiles(place: HTMLElement, engine: Engine, request: Request, name: string): void {
  const button = (format: Format): HTMLElement => {
    const save = async (): Promise<void> => download(`${name}.${format}`, (await engine.run("answer", request, [format])).join());
    return element("button", { type: "button", onclick: () => attempt(engine, save) }, format.toUpperCase());
  };
  const formats = FILES.filter((format) => format !== "svg" || place.querySelector("svg"));
  const offer = element("p", { className: "buttons" }, "Download", ...formats.map(button));
  place.insertBefore(offer, place.querySelector("details"));
}
