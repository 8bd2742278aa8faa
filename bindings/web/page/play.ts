// One game at a time: dealt by the page, or from real tosses.

import { byId, download, element } from "./dom";
import { Engine, Refusal } from "./engine";
import type { Game, Outcome, Race, Request } from "./protocol";
import { attempt, raceRequest, value } from "./settings";
import { clearTrack, showGame } from "./track";

const LARGEST_FILE = 16 << 20;
const engine = new Engine();
/** For each set of symbols: its real tosses, and before them what they were at each earlier step. */
const histories = new Map<string, string[][]>();
let present: { request: Request; race: Race; dealt: (number | null)[] } | undefined;

function chance({ exact, probability }: Outcome): string {
  const percent = `${Number((100 * probability).toPrecision(4))}%`;
  return exact && exact.length <= 9 ? `${exact} (${percent})` : percent;
}

function showScore(race: Race, winners: (number | null)[], kind: string): void {
  const row = (outcome: Outcome, winner: number | null): HTMLElement => {
    const name = winner === null ? "Draws" : `${winner === 0 ? "You" : "Them"}: ${outcome.pattern}`;
    const cells = [winners.filter((each) => each === winner).length, (winners.length * outcome.probability).toFixed(1), chance(outcome)];
    return element("tr", {}, element("th", { scope: "row" }, name), ...cells.map((cell) => element("td", { className: "right" }, String(cell))));
  };
  byId("score-caption").textContent = `${winners.length.toLocaleString("en")} ${kind} ${winners.length === 1 ? "game" : "games"}`;
  byId("score-rows").replaceChildren(...race.players.map(row), ...(race.draw.probability > 0 ? [row(race.draw, null)] : []));
}

function result(race: Race, { winner, points }: Game): string {
  const who = winner === null ? "A draw" : `${winner === 0 ? "You win" : "They win"} with ${race.players[winner]?.pattern}`;
  return race.isEndless ? `${who}.` : `${who}. Points: you ${points[0]}, them ${points[1]}.`;
}

function withRace(work: (now: NonNullable<typeof present>) => Promise<unknown>): void {
  const now = present;
  if (now) void attempt(engine, () => work(now));
}

function deal(): void {
  withRace(async (now) => {
    const game = await engine.run("deal", now.request);
    showScore(now.race, now.dealt, "dealt");
    now.dealt.push(game.winner);
    byId("result").textContent = "";
    if (!(await showGame(now.race, game, true))) return;
    byId("result").textContent = result(now.race, game);
    showScore(now.race, now.dealt, "dealt");
  });
}

function history(race: Race): string[][] {
  const key = race.symbols.join();
  return histories.set(key, histories.get(key) ?? []).get(key) ?? [];
}

function tosses(race: Race): string[] {
  return history(race).at(-1) ?? [];
}

async function showTosses(request: Request, race: Race): Promise<void> {
  const { winners, last, unfinished } = await engine.run("score", request, tosses(race));
  const ended = unfinished.length === 0 ? last : null;
  await showGame(race, ended ?? { symbols: unfinished, finishers: [] }, false);
  byId("result").textContent = ended ? result(race, ended) : "";
  byId("tossed").textContent = `${tosses(race).length.toLocaleString("en")} so far.`;
  byId<HTMLButtonElement>("save").disabled = tosses(race).length === 0;
  showScore(race, winners, "real");
}

/** Without new tosses, it undoes the last change. */
function changeTosses(change?: (before: string[]) => string[]): void {
  withRace(({ request, race }) => {
    if (change) history(race).push(change(tosses(race)));
    else history(race).pop();
    return showTosses(request, race);
  });
}

function load(): void {
  const input = byId<HTMLInputElement>("input");
  const file = input.files?.[0];
  if (!file) return;
  withRace(async ({ request, race }) => {
    const bytes = file.size <= LARGEST_FILE ? new Uint8Array(await file.arrayBuffer()) : undefined;
    input.value = "";
    if (!bytes) throw new Refusal("the file is past this page's limit of 16 MiB", "input");
    const read = await engine.run("read", request, file.name, bytes);
    history(race).push(read.tosses);
    await showTosses(request, race);
    byId("tossed").append(...read.notes.map((note) => ` Note: ${note}.`));
  });
}

function takeKey(event: KeyboardEvent): void {
  const isTyping = event.target instanceof Element && event.target.matches("input:not([type=file]), select");
  if (!present?.race.isEndless || isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const symbol = [event.key, event.key.toUpperCase()].find((key) => present?.race.symbols.includes(key));
  if (!symbol && event.key !== "Backspace") return;
  event.preventDefault();
  changeTosses(symbol ? (before) => [...before, symbol] : undefined);
}

function connect(): void {
  byId("deal").onclick = deal;
  byId("undo").onclick = () => changeTosses();
  byId("clear").onclick = () => changeTosses(() => []);
  byId("save").onclick = () => withRace(async ({ request, race }) => download("tosses.csv", await engine.run("csv", request, tosses(race))));
  byId("input").onchange = load;
  document.onkeydown = takeKey;
}

export function leave(): void {
  engine.drop();
  present = undefined;
  clearTrack();
  byId("board").hidden = true;
}

export function enter(): Promise<void> {
  connect();
  return attempt(engine, async () => {
    const request = await raceRequest(engine);
    const race = await engine.run("describe", request);
    const [mine, theirs, ...more] = race.players;
    if (!mine || !theirs || more.length > 0) throw new Refusal("two patterns play here; Why and Simulate take more", "b");
    present = { request, race, dealt: [] };
    const answer = value("b") ? "Your friend takes" : "The page answers with the best reply,";
    byId("pairing").textContent = `You take ${mine.pattern}. ${answer} ${theirs.pattern}.`;
    const button = (symbol: string): HTMLElement => element("button", { type: "button", onclick: () => changeTosses((before) => [...before, symbol]) }, symbol);
    byId("sides").replaceChildren(...race.symbols.map(button));
    byId("track").className = value("source") ?? "";
    byId("result").textContent = byId("tossed").textContent = "";
    byId<HTMLButtonElement>("save").disabled = true;
    [byId("real").hidden, byId("board").hidden] = [!race.isEndless, false];
    showScore(race, [], "dealt");
    if (race.isEndless && tosses(race).length > 0) await showTosses(request, race);
  });
}
