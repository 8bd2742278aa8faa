// The heat map, whose cells open their races.

import { byId, paintIfChanged } from "../dom";
import { Engine, Refusal } from "../engine";
import { addressOf } from "../model/address";
import { model, redraw } from "../model/model";
import { problemOf } from "../model/problem";
import { oneGameOf } from "../model/race";
import { gameOptions, typed } from "../model/settings";
import { Slot } from "../model/slot";
import type { Options, Request } from "../protocol";
import { showProblem } from "./problem_strip";
import { fileName, offerFiles, showInstead, showReport } from "./report";

interface HeatMap {
  html: string;
  request: Request;
  patterns: string[];
}

/** More cells than this squared would be too small to point at. */
const MOST_PATTERNS = 64;
const USUAL_LENGTH = 3;
const MOVES: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const engine = new Engine();
/** The map that was last asked for. It does not depend on the patterns in the fields. */
let latest: { asked: string; slot: Slot<HeatMap> } | undefined;

function svgElement(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, text] of Object.entries(attributes)) made.setAttribute(name, String(text));
  made.append(...children);
  return made;
}

/** Tab stops at one cell, and the arrow keys move on from it. */
function addLinks(cells: SVGRectElement, patterns: string[]): void {
  const [left, top, side] = [cells.x.baseVal.value, cells.y.baseVal.value, cells.width.baseVal.value / patterns.length];
  const links: (SVGElement | undefined)[][] = patterns.map((theirs, row) =>
    patterns.map((mine, column) => {
      if (row === column) return undefined;
      const name = `${mine} v ${theirs}`;
      const square = svgElement("rect", { x: left + column * side, y: top + row * side, width: side, height: side });
      const attributes = { href: addressOf({ ...model.settings, view: "why", players: [mine, theirs] }), tabindex: row === 0 && column === 1 ? 0 : -1 };
      const link = svgElement("a", { ...attributes, "aria-label": name }, svgElement("title", {}, name), square);
      link.onkeydown = (event) => {
        const [right, down] = MOVES[event.key] ?? [0, 0];
        const next = links[row + down]?.[column + right] ?? links[row + 2 * down]?.[column + 2 * right];
        if (!next || next === link) return;
        event.preventDefault();
        [link.tabIndex, next.tabIndex] = [-1, 0];
        next.focus();
      };
      return link;
    }),
  );
  cells.ownerSVGElement?.append(...links.flat().filter((link) => link !== undefined));
  cells.closest("figure")?.setAttribute("role", "group");
}

/** Without a `typedLength`, it has the usual length, or the longest below it that is not too large. */
async function heatMap(options: Options, typedLength: string | undefined): Promise<HeatMap> {
  const ranged = ["heads", "flips"].find((name) => String(options[name]).includes(".."));
  if (ranged) throw new Refusal(`A table is of one game, so it needs one number where there is now ${options[ranged]}`);
  const { symbols } = await engine.run("describe", { command: "table", length: 1, ...oneGameOf(options) });
  const longest = Math.floor(Math.log2(MOST_PATTERNS) / Math.log2(symbols.length) + 1e-9);
  if (Number(typedLength) > longest) {
    throw new Refusal(`The page maps up to ${MOST_PATTERNS} patterns, which here is a length of ${longest}`, "length");
  }
  const request = { command: "table", length: typedLength ?? Math.min(USUAL_LENGTH, longest), ...options };
  const [html = "", json = ""] = await engine.run("answer", request, ["html-fragment", "json"]);
  return { html, request, patterns: (JSON.parse(json) as { patterns: string[] }).patterns };
}

export function draw(): void {
  const { settings, isWorkingOutRace, problem } = model;
  if (settings.view !== "table" || (isWorkingOutRace && !latest)) return;
  const [options, length] = [gameOptions(settings), typed(settings, "length")];
  const asked = JSON.stringify([options, length]);
  if (!latest || (latest.asked !== asked && !isWorkingOutRace)) latest = { asked, slot: new Slot() };
  if (latest.asked === asked) void latest.slot.fill(engine, () => heatMap(options, length), redraw);

  const { value, failure } = latest.slot;
  const own = failure ? problemOf(failure, settings.source) : undefined;
  // A fault in the game itself is already shown beside its fields.
  showProblem(byId("table-size"), own?.text === problem?.text ? undefined : own);
  if (value) byId<HTMLInputElement>("length").placeholder = String(value.request.length);
  const place = byId("table-report");
  const cellsLeadTo = addressOf({ ...settings, players: [] });
  paintIfChanged(place, [value, failure, value && cellsLeadTo], () => {
    if (failure) return place.replaceChildren();
    if (!value) return showInstead(place, undefined, settings.source);
    showReport(place, value.html);
    place.querySelectorAll<SVGRectElement>(".cells").forEach((cells) => addLinks(cells, value.patterns));
    offerFiles(place, value.request, fileName(value.request, `table-${value.request.length}`), settings.source);
  });
}
