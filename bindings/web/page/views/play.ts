// Games that the page deals, one at a time.

import { byId, paintIfChanged, setText } from "../dom";
import { Engine } from "../engine";
import { type Current, model, redraw, settled } from "../model/model";
import { problemOf } from "../model/problem";
import { type Race, isEndless } from "../model/race";
import type { Odds } from "../model/results";
import type { PlayedGame } from "../protocol";
import { ending, playerName, showScore } from "./players";
import { MOST_SHOWN, trackOf } from "./track";

/** Each symbol takes this long to fall, unless the game would then take longer than that. */
const SYMBOL_MILLISECONDS = 260;
const GAME_MILLISECONDS = 5000;
const QUICKEST_FRAME_MILLISECONDS = 40;

const dealer = new Engine();
const solver = new Engine();
/** The race whose game is falling, and the timer that makes it. */
let falling: { current: Current; timer: number } | undefined;
/** Each press waits for the one before it. */
let presses = Promise.resolve();
let refused: { key: string; text: string } | undefined;

/** Shows the falling game to its end, and only then counts it. */
function finish(): void {
  if (!falling) return;
  const { race, results } = falling.current;
  clearInterval(falling.timer);
  falling = undefined;
  const outcome = results.dealt.latest?.winner ?? race.patterns.length;
  const wins = Array.from({ length: race.patterns.length + 1 }, (_, at) => (results.dealt.wins[at] ?? 0) + Number(at === outcome));
  results.dealt = { wins, latest: results.dealt.latest };
}

function letFall(current: Current, game: PlayedGame): void {
  const { length } = game.symbols;
  const shown = Math.min(length, MOST_SHOWN);
  const wait = Math.min(SYMBOL_MILLISECONDS, GAME_MILLISECONDS / shown);
  const started = performance.now();
  const advance = (): void => {
    const fallen = length - shown + 1 + Math.round((performance.now() - started) / wait);
    current.results.dealt = { wins: current.results.dealt.wins, latest: game, fallen: Math.min(fallen, length) };
    if (fallen >= length || matchMedia("(prefers-reduced-motion: reduce)").matches) finish();
    redraw();
  };
  falling = { current, timer: setInterval(advance, Math.max(wait, QUICKEST_FRAME_MILLISECONDS)) };
  advance();
}

/** While a game is falling, a press only finishes it. */
async function press(): Promise<void> {
  if (falling) {
    finish();
    return redraw();
  }
  const current = await settled();
  if (!current) return;
  try {
    refused = undefined;
    letFall(current, await dealer.run("deal", current.race.request));
  } catch (thrown) {
    refused = { key: current.race.key, text: problemOf(thrown, current.race.source).text };
    redraw();
  }
}

export function connect(): void {
  byId("deal").onclick = () => (presses = presses.then(press));
}

function pairing({ patterns, hasBestReply }: Race): string {
  const [mine, ...theirs] = patterns;
  const who = hasBestReply ? "The page answers with the best reply," : theirs.length === 1 ? "Your friend takes" : "Your friends take";
  return `You take ${mine}. ${who} ${new Intl.ListFormat("en-GB").format(theirs)}.`;
}

function result(race: Race, { winner, points }: PlayedGame): string {
  if (race.rules.score === "first") return `${ending(race, winner)}.`;
  return `${ending(race, winner)}. Points: ${points.map((count, player) => `${playerName(race, player)} ${count}`).join(", ")}.`;
}

export function draw(): void {
  const { current, settings, problem } = model;
  if (falling && (falling.current.results !== current?.results || settings.view !== "play")) finish();
  byId("board").hidden = !current || current.race.isSweep;
  byId("no-board").hidden = !current?.race.isSweep;
  if (!current || current.race.isSweep || settings.view !== "play") return;

  const { race, results } = current;
  const { wins, latest, fallen } = results.dealt;
  void results.odds.fill(solver, async () => JSON.parse(await solver.render(race.request, "json")) as Odds, redraw);
  setText("pairing", pairing(race));
  setText("result", refused?.key === race.key ? refused.text : latest && fallen === undefined ? result(race, latest) : "");
  byId<HTMLButtonElement>("deal").disabled = problem !== undefined && !model.isWorkingOutRace;
  byId("board").className = `${race.source} ${isEndless(race) ? "endless" : "ends"}`;
  const track = byId("track");
  paintIfChanged(track, [race.key, latest, fallen], () => {
    track.replaceChildren(...(latest ? trackOf(race, latest, fallen ?? latest.symbols.length) : []));
    track.scrollTop = track.scrollHeight;
  });
  const score = byId<HTMLTableElement>("score-table");
  paintIfChanged(score, [race.key, wins, results.odds.value], () => showScore(score, race, results.odds.value, wins, "dealt"));
}
