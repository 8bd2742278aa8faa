// What each view has found for a race. It outlasts a look at another view or game, and a reload.

import type { PlayedGame, Request } from "../protocol";
import { Slot } from "./slot";
import { keptOverReload } from "./tab_storage";

export interface Outcome {
  exact: string | null;
  probability: number;
  error?: number;
}

export interface Odds {
  players: Outcome[];
  draw: Outcome;
}

export interface Dealt {
  /** Each player's wins, and then the draws. A game counts once it is on show to its end. */
  wins: number[];
  latest?: PlayedGame;
  /** How many of its symbols have fallen, while some have not. */
  fallen?: number;
}

/** A simulation's games so far. */
export interface Frame {
  /** The JSON of each worker's shard. */
  shards: string[];
  html: string;
  games: number;
  plannedGames: number;
  seconds: number;
}

export interface Simulation {
  stage: "playing" | "stopping" | "stopped" | "done";
  seed: string;
  frame?: Frame;
}

export interface Results {
  odds: Slot<Odds>;
  /** The report, and the request that gave it. */
  why: Slot<{ html: string; request: Request }>;
  dealt: Dealt;
  simulation?: Simulation;
}

/** Exact values can be worked out again, and are not stored. */
type Stored = [key: string, results: Pick<Results, "dealt" | "simulation">][];

const MOST_RACES = 30;
/** A longer game is not worth the room to store it. */
const LONGEST_STORED_GAME = 5000;

function fresh(): Results {
  return { odds: new Slot(), why: new Slot(), dealt: { wins: [] } };
}

/** A game that is still falling has not been counted, and a run does not go on after a reload. */
function toStore(): Stored {
  return [...kept].map(([key, { dealt, simulation }]) => {
    const latest = dealt.fallen === undefined && (dealt.latest?.symbols.length ?? 0) <= LONGEST_STORED_GAME ? dealt.latest : undefined;
    const ended = simulation && { ...simulation, stage: simulation.stage === "done" ? ("done" as const) : ("stopped" as const) };
    return [key, { dealt: { wins: dealt.wins, latest }, simulation: ended }];
  });
}

/** By each race's key, with the latest last. */
const kept: Map<string, Results> = new Map(keptOverReload("results 1", toStore)?.map(([key, stored]) => [key, { ...fresh(), ...stored }]));

export function resultsOf(key: string): Results {
  const results = kept.get(key) ?? fresh();
  kept.delete(key);
  kept.set(key, results);
  // Typing passes through many games. Those in which nothing was played are forgotten first.
  const earlier = [...kept].slice(0, -1);
  const [spare] = earlier.find(([, { dealt, simulation }]) => !dealt.latest && !simulation) ?? earlier[0] ?? [];
  if (kept.size > MOST_RACES && spare) kept.delete(spare);
  return results;
}
