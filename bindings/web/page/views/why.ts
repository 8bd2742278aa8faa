// The reason, the diagram of the states, and Conway's method.

import { byId, element, paintIfChanged } from "../dom";
import { Engine, Refusal } from "../engine";
import { model, redraw } from "../model/model";
import { type Race, isEndless } from "../model/race";
import type { Request } from "../protocol";
import { fileName, offerFiles, showInstead, showReport } from "./report";

const NO_METHOD = "These are the game's exact chances. Conway's formula is not shown, since it is for two plain patterns that race to appear first.";
const DIAGRAM = "The states of the race, each with the players' chances from there";
const engine = new Engine();

/** Nothing if the library refuses. */
async function ifPossible(work: Promise<string>): Promise<string | undefined> {
  return work.catch((thrown: unknown) => {
    if (thrown instanceof Refusal) return undefined;
    throw thrown;
  });
}

/** The library's report has the diagram only beside Conway's method, so here it is added. */
async function withoutMethod(race: Race): Promise<string> {
  const report = element("div", { innerHTML: await engine.render(race.request, "html-fragment") });
  const svg = isEndless(race) && !race.isSweep ? await ifPossible(engine.render(race.request, "svg")) : undefined;
  const additions = [element("p", {}, NO_METHOD), ...(svg ? [element("figure", { role: "img", ariaLabel: DIAGRAM, innerHTML: svg })] : [])];
  if (!race.isSweep) report.querySelector(".scrolls")?.after(...additions);
  return report.innerHTML;
}

async function explanation(race: Race): Promise<{ html: string; request: Request }> {
  const request = { ...race.request, explain: true };
  const html = await ifPossible(engine.render(request, "html-fragment"));
  return html ? { html, request } : { html: await withoutMethod(race), request: race.request };
}

export function draw(): void {
  if (model.settings.view !== "why" || !model.current) return;
  const { race, results } = model.current;
  const place = byId("why-report");
  void results.why.fill(engine, () => explanation(race), redraw);
  const { value, failure } = results.why;
  paintIfChanged(place, [value, failure], () => {
    if (!value) return showInstead(place, failure, race.source);
    showReport(place, value.html);
    offerFiles(place, value.request, fileName(race.request, "odds"), race.source);
  });
}
