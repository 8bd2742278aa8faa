// Each worker plays one shard, and another merges what they have so far.

import { byId, pause } from "./dom";
import { Dropped, Engine } from "./engine";
import type { Request } from "./protocol";
import { offerFiles, showReport } from "./report";
import { attempt, raceRequest, value } from "./settings";

const MOST_WORKERS = 16;
const MILLISECONDS_A_FRAME = 150;
const merger = new Engine();
let players: Engine[] = [];

interface Merged {
  games: number;
  planned_games: number;
  seed: number;
}

function stop(): void {
  for (const player of players.splice(0)) player.close();
}

function setRunning(isRunning: boolean): void {
  const [from, to] = (isRunning ? ["start", "stop"] : ["stop", "start"]).map(byId<HTMLButtonElement>);
  if (!from || !to) return;
  const hadFocus = document.activeElement === from;
  [from.disabled, to.disabled] = [true, false];
  if (hadFocus) to.focus();
  byId("simulate-report").classList.toggle("running", isRunning);
}

function mergeOf(shards: string[]): Request {
  return { command: "merge", files: shards.flatMap((text, at) => ({ name: `worker ${at + 1}`, text })) };
}

async function show(shards: string[], seconds: number): Promise<Merged> {
  const [html, json] = await merger.run("answer", mergeOf(shards), ["html-fragment", "json"]);
  const merged = JSON.parse(json ?? "") as Merged;
  showReport(byId("simulate-report"), html ?? "");
  const rate = new Intl.NumberFormat("en", { notation: "compact", compactDisplay: "long", maximumSignificantDigits: 2 });
  byId("speed").textContent = `${merged.games.toLocaleString("en")} games, at ${rate.format(merged.games / seconds)} games a second`;
  Object.assign(byId("progress"), { value: merged.games, max: merged.planned_games, hidden: false });
  return merged;
}

async function simulate(): Promise<void> {
  // An idle engine stands for the shards until the race is known, so that Stop works from the start.
  const own = (players = [new Engine()]);
  const race = await raceRequest(own[0] ?? merger);
  const seed = value("seed") ?? String(crypto.getRandomValues(new Uint32Array(1))[0]);
  const count = Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS);
  const [shards, started] = [[] as string[], performance.now()];
  let [latest, isOver] = [started, false];
  const play = async (at: number): Promise<void> => {
    const take = (json: string): void => void ([shards[at], latest] = [json, performance.now()]);
    const player = new Engine(take);
    own.push(player);
    const request = { ...race, command: "sim", games: value("games"), seed, shard: `${at}/${count}` };
    take((await player.run("answer", request, ["json"])).join());
  };
  const failure = Promise.all(Array.from({ length: count }, (_, at) => play(at)))
    .then(() => undefined, (reason: Error) => reason)
    .finally(() => (isOver = true));
  const draw = (): Promise<Merged> => show(shards, (latest - started) / 1000);
  while (!isOver) {
    await Promise.race([failure, pause(MILLISECONDS_A_FRAME)]);
    if (!isOver && shards.length > 0) await draw();
  }
  const reason = await failure;
  if (players !== own) throw new Dropped();
  if (reason && !(reason instanceof Dropped)) throw reason;
  const merged = shards.length > 0 ? await draw() : undefined;
  byId("simulate-status").textContent = `${reason ? "Stopped" : "Done"}${merged ? `. Seed ${merged.seed}.` : " before any game was over."}`;
  if (merged) offerFiles(byId("simulate-report"), merger, mergeOf(shards), "simulation");
}

function start(): Promise<void> {
  leave();
  byId("simulate-status").textContent = "Playing…";
  setRunning(true);
  return attempt(merger, async () => {
    const running = simulate();
    const own = players;
    try {
      await running;
    } catch (thrown) {
      if (players === own) byId("simulate-status").textContent = thrown instanceof Dropped ? "Stopped." : "";
      throw thrown;
    } finally {
      if (players === own) {
        stop();
        setRunning(false);
      }
    }
  });
}

export function leave(): void {
  stop();
  players = [];
  merger.drop();
  setRunning(false);
  byId("progress").hidden = true;
  for (const id of ["simulate-report", "simulate-status", "speed"]) byId(id).replaceChildren();
}

byId("stop").onclick = stop;
byId("run").onsubmit = (event) => {
  event.preventDefault();
  void start();
};

/** Only looks for mistakes in the fields. A race whose odds are out of reach can still be played. */
export function enter(): Promise<void> {
  return attempt(merger, async () => merger.run("check", { ...(await raceRequest(merger)), command: "sim", games: value("games") }));
}
