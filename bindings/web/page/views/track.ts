// Coins, dice and cards in a row, with each completed pattern marked, and a box around each trick or game.

import { counted, element } from "../dom";
import { type Race, isEndless } from "../model/race";
import type { PlayedGame, Run } from "../protocol";
import { colourOf, playerName } from "./players";

/** Of a longer game, only the end is shown. */
export const MOST_SHOWN = 520;

/** With own coins a symbol is several, one above the other. */
export function token(race: Race, symbol: string, tag: "span" | "button" = "span"): HTMLElement {
  const apart = symbol.split("|");
  const symbols = race.rules.own_coins && apart.length === race.patterns.length ? apart : [symbol];
  const face = (name: string): HTMLElement => {
    const isFirstSide = race.source !== "die" && name === race.symbols[0];
    return element("span", { className: isFirstSide ? "symbol first" : "symbol" }, name);
  };
  return element(tag, { className: "token" }, ...symbols.map(face));
}

/** Underlines each run. `tokens` begin after the game's first `skipped` symbols. */
export function markRuns(tokens: HTMLElement[], runs: Run[], skipped = 0): void {
  for (const { player, length, end } of runs) {
    for (const inRun of tokens.slice(Math.max(0, end - length - skipped), Math.max(0, end - skipped))) {
      inRun.className = `token ${colourOf(player)}`;
      inRun.dataset.run = String(player);
    }
  }
}

/** A box of tokens over its `label`, in the colour of any `player` whose it is. */
export function group(tokens: HTMLElement[], label: string, player?: number): HTMLElement {
  const className = player === undefined ? "group" : `group ${colourOf(player)}`;
  return element("li", { className }, element("span", { className: "tokens" }, ...tokens), element("small", {}, label));
}

function trickLabel(race: Race, takers: Run[], length: number): string {
  const [taker, ...others] = takers;
  if (!taker || others.length > 0) return "a tie";
  const name = playerName(race, taker.player);
  return race.rules.score === "first" ? name : `${name} +${race.rules.score === "cards" ? length : 1}`;
}

/** The items of a list that shows a game's first `fallen` symbols. */
export function trackOf(race: Race, game: PlayedGame, fallen: number): HTMLElement[] {
  const skipped = Math.max(0, game.symbols.length - MOST_SHOWN);
  const tokens = game.symbols.slice(skipped, fallen).map((symbol) => token(race, symbol));
  const runs = game.runs.filter(({ end }) => end <= fallen);
  const isOver = fallen === game.symbols.length;
  markRuns(tokens, runs, skipped);
  if (!isOver) tokens.at(-1)?.classList.add("falls");

  const items: HTMLElement[] = skipped > 0 ? [element("li", { className: "earlier" }, `${counted(skipped, "earlier", "earlier")}…`)] : [];
  const hasTricks = race.rules.score !== "matches";
  let start = 0;
  for (const end of new Set(hasTricks ? runs.map((run) => run.end) : [])) {
    if (end > skipped) {
      const takers = runs.filter((run) => run.end === end);
      const taken = tokens.slice(Math.max(0, start - skipped), end - skipped);
      items.push(group(taken, trickLabel(race, takers, end - start), takers.length === 1 ? takers[0]?.player : undefined));
    }
    start = end;
  }
  const rest = tokens.slice(Math.max(0, start - skipped));
  if (rest.length > 0) items.push(group(rest, isOver && hasTricks && !isEndless(race) ? "left over" : ""));
  return items;
}
