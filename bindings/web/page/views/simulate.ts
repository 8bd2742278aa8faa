// Starts and stops a simulation, and shows it as it goes. It goes on behind the other views.

import { byId, counted, paintIfChanged, setText } from "../dom";
import { Engine } from "../engine";
import { type Current, model, redraw, settled } from "../model/model";
import { problemOf } from "../model/problem";
import type { Race } from "../model/race";
import type { Frame, Simulation } from "../model/results";
import { typed } from "../model/settings";
import { Simulator, mergeOf } from "../model/simulator";
import { Slot } from "../model/slot";
import type { Request } from "../protocol";
import { showProblem } from "./problem_strip";
import { fileName, offerFiles, showReport } from "./report";

const RATE = new Intl.NumberFormat("en", { notation: "compact", compactDisplay: "long", maximumSignificantDigits: 2 });
/** A run goes on for this long after its game has left the fields, which may be only a slip, or a step Back. */
const GRACE_MILLISECONDS = 10_000;
const checker = new Engine();
/** The library's opinion of the request that Start would make. */
let check: { asked: string; slot: Slot<void> } | undefined;
let simulator: Simulator | undefined;
let grace: number | undefined;
/** Whether Start was pressed, and its request is still being checked. */
let isStarting = false;

function isRunningHere(): boolean {
  return simulator !== undefined && simulator.simulation === model.current?.results.simulation;
}

function requestFor(race: Race): Request {
  return { ...race.request, command: "sim", games: typed(model.settings, "games"), seed: typed(model.settings, "seed") };
}

function checked(request: Request): { slot: Slot<void>; done: Promise<void> } {
  const asked = JSON.stringify(request);
  if (check?.asked !== asked) check = { asked, slot: new Slot() };
  return { slot: check.slot, done: check.slot.fill(checker, () => checker.run("check", request), redraw) };
}

/** The last result gives way only to a run that is sure to begin. */
async function start(): Promise<void> {
  if (isStarting || isRunningHere()) return;
  isStarting = true;
  redraw();
  const current = await settled();
  if (current) {
    const request = requestFor(current.race);
    const { slot, done } = checked(request);
    await done;
    if (isStarting && !slot.failure && slot === check?.slot) void run(current, request, slot);
  }
  isStarting = false;
  redraw();
}

async function run({ results }: Current, request: Request, slot: Slot<void>): Promise<void> {
  const seed = String(request.seed ?? crypto.getRandomValues(new Uint32Array(1))[0]);
  simulator?.stop();
  results.simulation = { stage: "playing", seed };
  const started = (simulator = new Simulator(results.simulation, redraw));
  const isWatched = (): boolean => model.settings.view === "simulate" && isRunningHere();
  await started.run({ ...request, seed }, isWatched).catch((thrown: unknown) => (slot.failure = thrown));
  if (simulator === started) simulator = undefined;
  redraw();
}

function stop(): void {
  isStarting = false;
  if (isRunningHere()) simulator?.stop();
  redraw();
}

export function connect(): void {
  byId("stop").onclick = stop;
  byId("run").onsubmit = (event) => {
    event.preventDefault();
    void start();
  };
}

function status(simulation: Simulation | undefined): string {
  if (isStarting) return "Starting…";
  if (!simulation) return "";
  const { stage, seed, frame } = simulation;
  if (stage === "playing") return "Playing…";
  if (stage === "stopping") return "Stopping…";
  return frame ? `${stage === "done" ? "Done" : "Stopped"}. Seed ${seed}.` : "Stopped before any game was over.";
}

/** The button that is pressed goes dead, so the other takes its focus. */
function drawButtons(): void {
  const [start, stop] = [byId<HTMLButtonElement>("start"), byId<HTMLButtonElement>("stop")];
  const focused = document.activeElement;
  start.disabled = stop.disabled = false;
  const [live, dead] = isStarting || isRunningHere() ? [stop, start] : [start, stop];
  if (focused === dead) live.focus({ preventScroll: true });
  dead.disabled = true;
}

/** How the games were shared among workers is the page's own business. */
function showFrame(place: HTMLElement, race: Race, { stage }: Simulation, frame: Frame): void {
  showReport(place, frame.html);
  const isAboutShards = (line: Element): boolean => /\b(part \d+|shards?|\d+ parts)\b/.test(line.textContent);
  for (const line of place.querySelectorAll(":scope > p")) if (isAboutShards(line)) line.remove();
  if (stage !== "done") place.querySelector("details")?.remove();
  offerFiles(place, mergeOf(frame.shards), fileName(race.request, "simulation"), race.source);
}

export function draw(): void {
  const { current, settings, isWorkingOutRace } = model;
  const simulation = current?.results.simulation;
  if (simulator && !isRunningHere()) {
    grace ??= setTimeout(() => simulator?.stop(), GRACE_MILLISECONDS);
  } else {
    clearTimeout(grace);
    grace = undefined;
  }
  byId("simulate-link").classList.toggle("busy", simulation?.stage === "playing");
  if (settings.view !== "simulate" || !current) return;

  const { race } = current;
  const frame = simulation?.frame;
  const { failure } = isWorkingOutRace || model.problem ? (check?.slot ?? {}) : checked(requestFor(race)).slot;
  showProblem(byId("run"), failure ? problemOf(failure, race.source) : undefined);
  drawButtons();
  setText("simulate-status", status(simulation));
  setText("speed", frame ? `${counted(frame.games, "game")}, at ${RATE.format(frame.games / frame.seconds)} games a second` : "");
  Object.assign(byId("progress"), { value: frame?.games ?? 0, max: frame?.plannedGames ?? 1 });
  const place = byId("simulate-report");
  paintIfChanged(place, [frame, simulation?.stage === "done"], () => {
    if (simulation && frame) showFrame(place, race, simulation, frame);
    else place.replaceChildren();
  });
}
