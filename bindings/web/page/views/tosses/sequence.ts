// The whole sequence of real tosses, a box for each game. Any toss can be corrected.

import { ask, byId, counted, element, setText } from "../../dom";
import type { Race } from "../../model/race";
import { MOST_TOSSES } from "../../model/toss_log";
import { playerName } from "../players";
import { group, markRuns, token } from "../track";
import type { Scored } from "./scoring";

/** A longer sequence shows its last so many tosses, and as many more at each asking. */
export const TOSSES_A_PAGE = 1000;

/** The list's items: the last `shown` tosses, and a button that calls `showMore` if there are others. */
export function sequenceOf(race: Race, { tosses, games }: Scored, shown: number, showMore: () => void): HTMLElement[] {
  const first = Math.max(0, tosses.length - shown);
  const tokens = (start: number, end: number): HTMLElement[] =>
    tosses.slice(start, end).map((toss, at) => {
      const button = token(race, race.symbols[toss] ?? "", "button");
      Object.assign(button, { type: "button", ariaLabel: `Correct toss ${start + at + 1}, ${race.symbols[toss]}`, tabIndex: -1 });
      button.dataset.toss = String(start + at);
      return button;
    });
  const items: HTMLElement[] = [];
  let start = 0;
  games.forEach(({ symbols, runs, winner }, number) => {
    const end = start + symbols.length;
    if (end > first) {
      const own = tokens(Math.max(start, first), end);
      markRuns(own, runs, Math.max(0, first - start));
      items.push(group(own, `${number + 1}: ${winner === null ? "a draw" : playerName(race, winner)}`, winner ?? undefined));
    }
    start = end;
  });
  if (start < tosses.length) items.push(group(tokens(Math.max(start, first), tosses.length), "under way"));
  // Tab stops at the last toss, and the arrow keys move on from it.
  items.at(-1)?.querySelector(".token:last-child")?.setAttribute("tabindex", "0");
  const more = element("button", { type: "button", onclick: showMore }, `Show more of the ${counted(first, "earlier toss", "earlier tosses")}`);
  return first > 0 ? [element("li", { className: "earlier" }, more), ...items] : items;
}

/** Asks what is to become of one toss, and gives the tosses after that. */
export async function corrected(race: Race, tosses: number[], at: number): Promise<number[] | undefined> {
  const choices = (verb: string): HTMLElement[] => race.symbols.map((name, symbol) => element("button", { value: `${verb} ${symbol}`, ariaLabel: `${verb} ${name}` }, name));
  setText("correction-title", `Toss ${(at + 1).toLocaleString("en")} is ${race.symbols[tosses[at] ?? 0]}`);
  byId("changes").replaceChildren(...choices("Change to"));
  byId("insertions").replaceChildren(...(tosses.length < MOST_TOSSES ? choices("Insert") : []));
  const answer = await ask(byId("correction"));
  const symbol = Number(answer.split(" ").at(-1));
  if (answer.startsWith("Change")) return tosses.with(at, symbol);
  if (answer.startsWith("Insert")) return tosses.toSpliced(at, 0, symbol);
  return answer === "delete" ? tosses.toSpliced(at, 1) : undefined;
}
