// Splits real tosses into games, and gets the library's verdict on them.

import { Engine } from "../../engine";
import { redraw } from "../../model/model";
import { problemOf } from "../../model/problem";
import type { Race } from "../../model/race";
import type { PlayedGame } from "../../protocol";

export interface Scored {
  key: string;
  tosses: number[];
  games: PlayedGame[];
}

export interface Judged {
  key: string;
  tosses: number[];
  /** The report of `sim` on the tosses, or why there is none. */
  report: { html: string } | { reason: string };
}

const NO_GAME_YET = "The verdict will be here once a game is over.";
const NO_VERDICT_WITH_A_MEMORY = "There is no verdict with a memory, since real tosses do not start afresh with each game.";

export function names(race: Race, tosses: number[]): string[] {
  return tosses.map((toss) => race.symbols[toss] ?? "");
}

/** Gives the latest result of `work`, and has it done again if that is out of date. Quick taps so skip most of it. */
function keptUp<Result extends { key: string; tosses: number[] }>(
  work: (engine: Engine, race: Race, tosses: number[]) => Promise<Result>,
): (race: Race, tosses: number[]) => Result | undefined {
  const engine = new Engine();
  let latest: Result | undefined;
  let isBusy = false;
  return (race, tosses) => {
    if (!isBusy && (latest?.key !== race.key || latest.tosses !== tosses)) {
      isBusy = true;
      void work(engine, race, tosses).then((result) => {
        [latest, isBusy] = [result, false];
        redraw();
      });
    }
    return latest?.key === race.key ? latest : undefined;
  };
}

export const scored = keptUp<Scored>(async (engine, race, tosses) => {
  // If this fails, so does the verdict, which says why.
  const games = await engine.run("score", race.request, names(race, tosses)).catch(() => []);
  return { key: race.key, tosses, games };
});

async function reportOn(engine: Engine, race: Race, tosses: number[]): Promise<Judged["report"]> {
  if (race.rules.source === "markov") return { reason: NO_VERDICT_WITH_A_MEMORY };
  if (tosses.length === 0) return { reason: NO_GAME_YET };
  const input = { name: "your tosses", text: JSON.stringify(names(race, tosses)) };
  try {
    return { html: await engine.render({ ...race.request, command: "sim", input }, "html-fragment") };
  } catch (thrown) {
    const games = await engine.run("score", race.request, names(race, tosses)).catch(() => undefined);
    return { reason: games?.length === 0 ? NO_GAME_YET : `No verdict. ${problemOf(thrown, race.source).text}` };
  }
}

export const judged = keptUp<Judged>(async (engine, race, tosses) => ({ key: race.key, tosses, report: await reportOn(engine, race, tosses) }));
