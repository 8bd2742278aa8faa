// Runs the engine, one job after another, so that the page never waits for it.

import { Answer, Race, check, columns, initSync } from "built/engine.js";
import type { FromWorker, Jobs, Request, ToWorker } from "./protocol";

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

function racing<T>(request: Request, use: (race: Race) => T): T {
  const race = new Race(JSON.stringify(request));
  try {
    return use(race);
  } finally {
    race.free();
  }
}

const jobs: Jobs = {
  answer: (request, formats) => answering(request, (answer) => formats.map((format) => answer.render(format))),
  check: (request) => check(JSON.stringify(request)),
  columns: ({ name, bytes }) => JSON.parse(columns(name, bytes)),
  describe: (request) => JSON.parse(racing(request, (race) => race.describe())),
  deal: (request) => JSON.parse(racing(request, (race) => race.deal())),
  score: (request, tosses) => JSON.parse(racing(request, (race) => race.score(tosses))),
  read: (request, { name, bytes }, column) => JSON.parse(racing(request, (race) => race.read(name, bytes, column))),
  csv: (request, tosses) => racing(request, (race) => race.csv(tosses)),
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
