// The board for real tosses: its buttons and keys, and all that it shows. It has a score of its own.

import { byId, counted, element, paintIfChanged, setText } from "../../dom";
import { model, redraw } from "../../model/model";
import { type Problem, problemOf } from "../../model/problem";
import { type Race, isEndless } from "../../model/race";
import { MOST_TOSSES, type TossLog, tossLogOf, tossLogs } from "../../model/toss_log";
import { showScore } from "../players";
import { showProblem } from "../problem_strip";
import { showReport } from "../report";
import { load, save } from "./files";
import { afterKey, hasLongFaces } from "./keys";
import { type Judged, judged, scored } from "./scoring";
import { TOSSES_A_PAGE, corrected, sequenceOf } from "./sequence";

const AT_RISK = "This browser will not keep your tosses, so save them before you leave.";
const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** The keys of a face that is not yet whole. */
let begun = "";
let wasLastKeyAFace = false;
let shownTosses = TOSSES_A_PAGE;
/** What there is to say of the last thing that was done. */
let said: { problem?: Problem; notes?: string[] } = {};

function takesTosses(race: Race): boolean {
  return isEndless(race) && !race.isSweep && !race.rules.own_coins;
}

/** Does something to the tosses of the race on show, and shows what comes of it. */
async function act(action: (log: TossLog, race: Race) => unknown): Promise<void> {
  const race = model.current?.race;
  if (!race || !takesTosses(race)) return;
  [begun, said] = ["", {}];
  try {
    await action(tossLogOf(race), race);
  } catch (thrown) {
    said = { problem: problemOf(thrown, race.source) };
  }
  redraw();
}

function add(log: TossLog, symbol: number): void {
  // The board is then still that of the game before, which may be on another die.
  if (model.problem) throw new Error("That toss was not counted. First put the game's fields right");
  if (log.tosses.length >= MOST_TOSSES) throw new Error(`The page keeps up to ${counted(MOST_TOSSES, "toss", "tosses")}`);
  log.replace([...log.tosses, symbol]);
}

function mayReplace({ tosses }: TossLog, question: string): boolean {
  return tosses.length === 0 || confirm(`You have ${counted(tosses.length, "toss", "tosses")}. ${question}`);
}

async function loadChosenFile(log: TossLog, race: Race): Promise<void> {
  const input = byId<HTMLInputElement>("input");
  const file = input.files?.[0];
  try {
    const loaded = file && (await load(race, file));
    if (!loaded || !mayReplace(log, `Replace them with the file's ${loaded.tosses.length.toLocaleString("en")}?`)) return;
    log.replace(loaded.tosses);
    said = { notes: loaded.notes };
  } finally {
    // The same file can then be chosen again.
    input.value = "";
  }
}

function takeKey(event: KeyboardEvent): void {
  const race = model.current?.race;
  const isElsewhere = event.target instanceof Element && event.target.closest("input:not([type=file]), select, dialog");
  if (!race || !takesTosses(race) || model.settings.view !== "play" || isElsewhere) return;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const typing = afterKey(race.symbols, begun, event.key);
  // Enter after a whole face is habit, and must not press whichever button has the focus.
  const isHabit = wasLastKeyAFace && hasLongFaces(race.symbols) && ["Enter", " "].includes(event.key);
  wasLastKeyAFace = typing !== undefined;
  if (typing || isHabit || event.key === "Backspace") event.preventDefault();
  if (typing?.kind === "toss") void act((log) => add(log, typing.symbol));
  else if (typing?.kind === "unknown") void act(() => (said = { problem: { text: `${typing.text} is not a face of this die, and was not counted.` } }));
  else if (typing) void act(() => (begun = typing.text));
  else if (event.key === "Backspace") void act((log) => log.undo());
}

function tossButton(at: number): HTMLElement | null {
  return byId("sequence").querySelector(`[data-toss="${at}"]`);
}

function connectSequence(): void {
  const tossAt = ({ target }: Event): number => Number((target as Element).closest<HTMLElement>("[data-toss]")?.dataset.toss);
  byId("sequence").onclick = (event) => {
    const at = tossAt(event);
    if (Number.isNaN(at)) return;
    void act(async (log, race) => {
      const tosses = await corrected(race, log.tosses, at);
      if (tosses) log.replace(tosses);
    });
  };
  byId("sequence").onkeydown = (event) => event.key in ARROWS && tossButton(tossAt(event) + (ARROWS[event.key] ?? 0))?.focus();
}

export function connect(): void {
  byId("undo").onclick = () => act((log) => log.undo());
  byId("clear").onclick = () => act((log) => mayReplace(log, "Clear them?") && log.replace([]));
  byId("save").onclick = () => act((log, race) => save(race, log.tosses).then(() => (log.isAtRisk = false)));
  byId("input").onchange = () => act(loadChosenFile);
  connectSequence();
  addEventListener("keydown", takeKey);
  addEventListener("beforeunload", (event) => [...tossLogs.values()].some((log) => log.isAtRisk) && event.preventDefault());
  // Another tab may have added tosses, while this one was open or while Back had it stored.
  for (const kind of ["storage", "pageshow"]) {
    addEventListener(kind, () => {
      for (const log of tossLogs.values()) log.restore();
      redraw();
    });
  }
}

function advice(race: Race, log: TossLog): string {
  if (begun) return `You have typed ${begun}. Go on, or press Enter.`;
  if (log.isAtRisk) return AT_RISK;
  if (said.notes?.length) return said.notes.map((note) => `Note: ${note}.`).join(" ");
  const keys = hasLongFaces(race.symbols) ? "or type it and press Enter" : "or its key";
  return `Enter each toss by its button, ${keys}. Choose one below to correct it.`;
}

/** The verdict and what it means stand alone, over the folded report that they are from. */
function showVerdict(report: Judged["report"]): void {
  const place = byId("real-report");
  showReport(place, "html" in report ? report.html : "");
  place.querySelector("details")?.remove();
  byId("real-details").hidden = !("html" in report);
  const lines = [...place.querySelectorAll(":scope > p")].filter((line) => /^(Verdict:|No verdict|Chance alone)/.test(line.textContent));
  byId("verdict").replaceChildren(...("reason" in report ? [element("p", {}, report.reason)] : lines));
}

export function draw(): void {
  if (model.settings.view !== "play" || !model.current) return;
  const { race, results } = model.current;
  byId("real").hidden = !takesTosses(race);
  byId("no-real").hidden = takesTosses(race);
  if (!takesTosses(race)) return;

  const log = tossLogOf(race);
  const sides = byId("sides");
  paintIfChanged(sides, [race.symbols.join("\n")], () => {
    const button = (name: string, symbol: number): HTMLElement => element("button", { type: "button", onclick: () => act((log) => add(log, symbol)) }, name);
    sides.replaceChildren(...race.symbols.map(button));
    [begun, said] = ["", {}];
  });
  setText("tossed", `${log.tosses.length.toLocaleString("en")} so far`);
  setText("toss-advice", advice(race, log));
  byId("toss-advice").classList.toggle("suspicious", log.isAtRisk);
  showProblem(byId("toss-entry"), said.problem);
  byId<HTMLButtonElement>("undo").disabled = !log.canUndo;
  for (const id of ["clear", "save"]) byId<HTMLButtonElement>(id).disabled = log.tosses.length === 0;

  const split = scored(race, log.tosses);
  const verdict = judged(race, log.tosses);
  const [sequence, score] = [byId("sequence"), byId<HTMLTableElement>("real-table")];
  paintIfChanged(score, [race.key, split, results.odds.value], () => {
    const wins = Array<number>(race.patterns.length + 1).fill(0);
    for (const outcome of (split?.games ?? []).map(({ winner }) => winner ?? race.patterns.length)) wins[outcome] = (wins[outcome] ?? 0) + 1;
    showScore(score, race, results.odds.value, wins, "real");
  });
  paintIfChanged(sequence, [split, shownTosses], () => {
    const showMore = (): void => void act(() => (shownTosses += TOSSES_A_PAGE));
    // The view is held from its end, where new tosses come. Only a correction keeps it elsewhere.
    const fromEnd = sequence.scrollHeight - sequence.scrollTop;
    const focused = sequence.contains(document.activeElement) ? (document.activeElement as HTMLElement).dataset.toss : undefined;
    const isInUse = sequence.contains(document.activeElement);
    sequence.replaceChildren(...(split ? sequenceOf(race, split, shownTosses, showMore) : []));
    sequence.scrollTop = sequence.scrollHeight - (isInUse ? fromEnd : 0);
    if (focused) tossButton(Number(focused))?.focus({ preventScroll: true });
  });
  paintIfChanged(byId("verdict"), [verdict], () => showVerdict(verdict?.report ?? { reason: "" }));
}
