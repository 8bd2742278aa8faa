// Shows the library's own report of a result, and offers its files.

import { download, element } from "../dom";
import { Engine } from "../engine";
import { problemOf } from "../model/problem";
import type { Source } from "../model/settings";
import type { Format, Options, Request } from "../protocol";

const FILES: Format[] = ["json", "csv", "svg"];
/** A picture scrolls before its text gets smaller than this, in pixels. */
const SMALLEST_TEXT = 11.2;
/** A picture's titles are above this, in its own units. The lowest is its subtitle. */
const TITLES_HEIGHT = 62;
const MARGIN = 8;
/** Where there is room, a picture is this much larger than its own size. */
const LARGEST_SCALE = 1.15;
/** If its text allows, a picture takes no more than this of the window's height. */
const SHARE_OF_THE_WINDOW = 0.8;
const LONGEST_FILE_NAME = 100;

const engine = new Engine();

/** The title repeats the report's, and is dropped. The subtitle becomes a caption, which can wrap. */
function makeLegible(picture: SVGSVGElement): void {
  const texts = [...picture.querySelectorAll("text")];
  const titles = texts.filter((text) => Number(text.getAttribute("y")) < TITLES_HEIGHT);
  const sizes = texts.filter((text) => !titles.includes(text)).map((text) => Number(text.getAttribute("font-size")));
  picture.closest("figure")?.before(element("p", { className: "caption" }, titles.at(-1)?.textContent ?? ""));
  // Without those and its white background, the picture can be cut to what is drawn. A folded one has no box.
  for (const part of [...titles, picture.firstElementChild]) part?.remove();
  const drawn = picture.getBBox();
  const { x, y, width, height } = drawn.width > 0 ? drawn : picture.viewBox.baseVal;
  const [paddedWidth, paddedHeight] = [width + 2 * MARGIN, height + 2 * MARGIN];
  picture.setAttribute("viewBox", [x - MARGIN, y - MARGIN, paddedWidth, paddedHeight].join(" "));
  const scale = Math.min(LARGEST_SCALE, (SHARE_OF_THE_WINDOW * innerHeight) / paddedHeight);
  picture.setAttribute("width", String(scale * paddedWidth));
  picture.setAttribute("height", String(scale * paddedHeight));
  picture.style.minWidth = `${Math.ceil((paddedWidth * SMALLEST_TEXT) / Math.min(...sizes))}px`;
}

/** `html` is the library's `html-fragment`, in which it has escaped all users' text. */
export function showReport(place: HTMLElement, html: string): void {
  const scrolling = (): HTMLElement[] => [...place.querySelectorAll<HTMLElement>("figure, .scrolls, pre")];
  const scrolled = scrolling().map((part) => part.scrollLeft);
  place.innerHTML = html;
  place.querySelectorAll("svg").forEach(makeLegible);
  scrolling().forEach((part, at) => {
    part.scrollLeft = scrolled[at] ?? 0;
    if (part.scrollWidth > part.clientWidth) part.tabIndex = 0;
  });
}

/** A line in place of a report: that it is on its way, or why there is none. */
export function showInstead(place: HTMLElement, failure: unknown, source: Source): void {
  const line = failure ? element("p", { className: "refusal", role: "alert" }, problemOf(failure, source).text) : element("p", { className: "waiting" }, "Working…");
  place.replaceChildren(line);
}

/** Such as `HHH-v-THH-heads-0.6-odds`. `game` has the options that say what was played. */
export function fileName({ patterns, heads, stay, die, deck, flips, score, "own-coins": ownCoins }: Options, kind: string): string {
  const named = Object.entries({ heads, stay, die, deck, flips }).flatMap(([name, value]) => (value ? [name, value] : []));
  const words = [[patterns ?? []].flat().join("-v-"), ...named, score, ownCoins && "own-coins"].filter((word) => word);
  const safe = words.join("-").replaceAll("+", "-or-").replaceAll("?", "x").replace(/[^\p{L}\p{N}.-]+/gu, "_");
  return [[...safe].slice(0, LONGEST_FILE_NAME).join("").replace(/^[.-]+/, ""), kind].filter((part) => part).join("-");
}

/** Puts a button for each file under the report's title. */
export function offerFiles(place: HTMLElement, request: Request, name: string, source: Source): void {
  const offer = element("p", { className: "buttons downloads" }, "Download");
  for (const format of FILES.filter((format) => format !== "svg" || place.querySelector("svg"))) {
    const save = (): Promise<void> =>
      engine.render(request, format).then(
        (text) => download(`${name}.${format}`, text),
        (thrown: unknown) => alert(problemOf(thrown, source).text),
      );
    offer.append(element("button", { type: "button", onclick: save }, format.toUpperCase()));
  }
  place.querySelector("h3")?.after(offer);
}
