// What the players are called, and the table of their wins.

import { counted, element } from "../dom";
import type { Race } from "../model/race";
import type { Odds, Outcome } from "../model/results";
import type { Winner } from "../protocol";

/** As many as `page.css` has. */
const COLOURS = 4;
const LONGEST_FRACTION = 9;

/** `you`, `them` or `player 3`. */
export function playerName(race: Race, player: number): string {
  if (player === 0) return "you";
  return race.patterns.length === 2 ? "them" : `player ${player + 1}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function colourOf(player: number): string {
  return `colour-${player % COLOURS}`;
}

/** `You win with HHH`, or `A draw`. */
export function ending(race: Race, winner: Winner): string {
  if (winner === null) return "A draw";
  const name = playerName(race, winner);
  const who = { you: "You win", them: "They win" }[name] ?? `${capitalised(name)} wins`;
  return `${who} with ${race.patterns[winner]}`;
}

/** Rounding never makes a certainty of a doubt. */
function chance({ exact, probability }: Outcome): string {
  const rounded = Number((100 * probability).toPrecision(4));
  const isCertain = exact === "0" || exact === "1";
  const percent = isCertain || (0.0001 <= rounded && rounded < 100) ? `${rounded}%` : rounded < 1 ? "<0.0001%" : ">99.99%";
  return exact && !isCertain && exact.length <= LONGEST_FRACTION ? `${percent} (${exact})` : percent;
}

/** Fills a table's caption and body. `wins` has each player's and then the draws, and `kind` says what the games are. */
export function showScore(table: HTMLTableElement, race: Race, odds: Odds | undefined, wins: number[], kind: string): void {
  const games = wins.reduce((sum, count) => sum + (count ?? 0), 0);
  const row = (name: HTMLElement, count: number, outcome: Outcome | undefined): HTMLElement => {
    const cells = [count.toLocaleString("en"), outcome ? (games * outcome.probability).toFixed(1) : "", outcome ? chance(outcome) : ""];
    return element("tr", {}, name, ...cells.map((cell) => element("td", { className: "right" }, cell)));
  };
  const rows = race.patterns.map((pattern, player) => {
    const name = `${capitalised(playerName(race, player))}: ${pattern}`;
    return row(element("th", { scope: "row", className: colourOf(player), title: name }, name), wins[player] ?? 0, odds?.players[player]);
  });
  const draws = wins[race.patterns.length] ?? 0;
  if (draws > 0 || (odds && odds.draw.exact !== "0")) rows.push(row(element("th", { scope: "row" }, "Draws"), draws, odds?.draw));
  table.createCaption().textContent = counted(games, `${kind} game`);
  table.tBodies[0]?.replaceChildren(...rows);
}
