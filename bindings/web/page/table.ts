// The heat map, whose cells open their races.

import { byId } from "./dom";
import { Engine, Refusal } from "./engine";
import { offerFiles, showReport } from "./report";
import { address, attempt, gameOptions, value } from "./settings";

/** More cells than this squared would be too small to point at. */
const MOST_PATTERNS = 64;
const MOVES: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const engine = new Engine();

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
      const attributes = { href: address({ view: "why", a: mine, b: theirs }), tabindex: row === 0 && column === 1 ? 0 : -1 };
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

export function leave(): void {
  engine.drop();
  byId("table-report").replaceChildren();
}

export function enter(): Promise<void> {
  return attempt(engine, async () => {
    const request = { command: "table", length: value("length"), ...gameOptions() };
    const patternsOf = (json?: string): string[] => (JSON.parse(json ?? "") as { patterns: string[] }).patterns;
    const [singles] = await engine.run("answer", { ...request, length: 1 }, ["json"]);
    if (patternsOf(singles).length ** Number(request.length) > MOST_PATTERNS) {
      throw new Refusal(`this page maps up to ${MOST_PATTERNS} patterns; the command goes to 1,024`, "length");
    }
    const [html, json] = await engine.run("answer", request, ["html-fragment", "json"]);
    const place = byId("table-report");
    showReport(place, html ?? "");
    place.querySelectorAll<SVGRectElement>(".cells").forEach((cells) => addLinks(cells, patternsOf(json)));
    offerFiles(place, engine, request, "table");
  });
}
