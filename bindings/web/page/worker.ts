// Runs the engine, one job after another, so that the page never waits for it.

import { Answer, Race, check, initSync } from "built/engine.js";
import type { FromWorker, Jobs, Request, ToWorker } from "./protocol";

let latest: { asked: string; race: Race; odds: string } | undefined;

function tell(message: FromWorker): void {
  postMessage(message);
}

function answering<T>(request: Request, use: (answer: Answer) => T): T {
  const answer = new Answer(JSON.stringify(request), (json: string) => tell({ kind: "snapshot", json }));
  try {
    return use(answer);
  } finally {
    answer.free();
  }
}

/** The last race is kept, since its exact odds may have taken a while. */
function prepared(request: Request): { race: Race; odds: string } {
  const asked = JSON.stringify(request);
  if (latest?.asked !== asked) {
    const fresh = answering(request, (answer) => ({ asked, race: new Race(answer), odds: answer.render("json") }));
    latest?.race.free();
    latest = fresh;
  }
  return latest;
}

const jobs: Jobs = {
  answer: (request, formats) => answering(request, (answer) => formats.map((format) => answer.render(format))),
  check: (request) => check(JSON.stringify(request)),
  describe: (request) => ({ ...JSON.parse(prepared(request).odds), ...JSON.parse(prepared(request).race.describe()) }),
  deal: (request) => JSON.parse(prepared(request).race.deal()),
  score: (request, tosses) => JSON.parse(prepared(request).race.score(tosses)),
  read: (request, name, bytes) => JSON.parse(prepared(request).race.read(name, bytes)),
  csv: (request, tosses) => prepared(request).race.csv(tosses),
};

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) {
    initSync(data);
    return;
  }
  try {
    tell({ kind: "done", value: Reflect.apply(jobs[data.job], undefined, data.inputs) });
  } catch (thrown) {
    const { message, option } = thrown as Error & { option?: string };
    const hasCrashed = !(thrown instanceof Error && "option" in thrown);
    tell({ kind: "refused", message: hasCrashed ? `the browser could not do this (${message})` : message, option, hasCrashed });
  }
};
