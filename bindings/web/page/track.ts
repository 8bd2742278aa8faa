// The coins or cards of one game, with each completed pattern marked.

import { byId, element, pause } from "./dom";
import type { Game, Race } from "./protocol";

const MOST_SHOWN = 240;
/** Each symbol takes this long to fall, unless the game would then take longer than that. */
const SYMBOL_MILLISECONDS = 260;
const GAME_MILLISECONDS = 5000;

/** Counts the games that were begun, so that one that is still falling knows when it is replaced. */
let begun = 0;

export function clearTrack(): void {
  begun += 1;
  byId("track").replaceChildren();
}

/** Resolves to `false` if another game took its place. */
export async function showGame(race: Race, game: Pick<Game, "symbols" | "finishers">, falls: boolean): Promise<boolean> {
  clearTrack();
  const [own, track, first] = [begun, byId("track"), Math.max(0, game.symbols.length - MOST_SHOWN)];
  const isStill = !falls || matchMedia("(prefers-reduced-motion: reduce)").matches;
  const wait = Math.min(SYMBOL_MILLISECONDS, GAME_MILLISECONDS / (game.symbols.length - first));
  const tokens: HTMLElement[] = [];
  if (first > 0) track.append(element("li", { className: "earlier" }, `${first.toLocaleString("en")} earlier…`));
  for (const [at, symbol] of game.symbols.slice(first).entries()) {
    const side = race.symbols.length === 2 && symbol === race.symbols[0] ? "first" : "";
    const token = element("li", { className: isStill ? "" : "falls" }, element("span", { className: `symbol ${side}` }, symbol));
    tokens.push(track.appendChild(token));
    const finishers = game.finishers[first + at] ?? [];
    for (const player of finishers) {
      for (const inRun of tokens.slice(-(race.lengths[player] ?? 1))) inRun.dataset.run = String(player);
    }
    if (finishers.length > 0) token.append(element("small", {}, finishers.length > 1 ? "both" : finishers[0] === 0 ? "you" : "them"));
    if (!isStill) await pause(wait);
    if (own !== begun) return false;
  }
  return true;
}
