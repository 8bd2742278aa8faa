// The sentence, the state diagram and Conway's method.

import { byId, element } from "./dom";
import { Engine, Refusal } from "./engine";
import type { Request } from "./protocol";
import { offerFiles, showReport } from "./report";
import { attempt, raceRequest } from "./settings";

const NO_METHOD = "Conway's method is for two patterns on an endless coin or die. These are this game's exact chances.";
const engine = new Engine();

async function show(request: Request): Promise<void> {
  const place = byId("why-report");
  showReport(place, (await engine.run("answer", request, ["html-fragment"])).join());
  if (!request.explain) place.prepend(element("p", {}, NO_METHOD));
  offerFiles(place, engine, request, "odds");
}

export function leave(): void {
  engine.drop();
  byId("why-report").replaceChildren();
}

export function enter(): Promise<void> {
  return attempt(engine, async () => {
    const race = await raceRequest(engine);
    try {
      await show({ ...race, explain: true });
    } catch (thrown) {
      if (!(thrown instanceof Refusal && thrown.option === "explain")) throw thrown;
      await show(race);
    }
  });
}
