// The page's one state: the settings, and the race that they name, with its results. Whoever changes any of it
// calls `redraw`, and the fields, the address and the views follow.

import { Dropped } from "../engine";
import { type Problem, problemOf } from "./problem";
import { type Race, abandonRace, firstPatternOfDie, raceOf } from "./race";
import { type Results, resultsOf } from "./results";
import { INITIAL, type Settings, type Source, gameOptions, respelled } from "./settings";
import { keptOverReload } from "./tab_storage";

export interface Current {
  race: Race;
  results: Results;
}

export interface Model {
  settings: Settings;
  /** The latest race that the settings named. It stays while they are being retyped, or are at fault. */
  current?: Current;
  /** Why the settings name no race. */
  problem?: Problem;
  isWorkingOutRace: boolean;
}

/** What the address does not hold of the patterns. */
interface Remembered {
  /** A die's while a coin or deck is chosen, and the other way round. */
  die?: string[];
  sides?: string[];
  /** The pattern that the page last chose for a die. While it is left in the field, it follows the faces. */
  chosenForDie: string;
}

/** How long typing must pause before the race is worked out. */
const TYPING_MILLISECONDS = 250;

export const model: Model = { settings: INITIAL, isWorkingOutRace: false };

const drawers: (() => void)[] = [];
const remembered: Remembered = keptOverReload("patterns 1", () => remembered) ?? { chosenForDie: "" };
/** The settings that name the race, as text. Work that began under others is out of date. */
let wanted = "";
let typing: number | undefined;
let workingOut = Promise.resolve();

/** `draw` is called after every change. It must be quick where nothing of its own has changed. */
export function drawWith(draw: () => void): void {
  drawers.push(draw);
}

export function redraw(): void {
  for (const draw of drawers) draw();
}

function whatNamesTheRace(settings: Settings): string {
  return JSON.stringify([settings.source, settings.players.map((pattern) => pattern.trim()), gameOptions(settings)]);
}

async function workOutRace(): Promise<void> {
  let begunUnder = wanted;
  try {
    const { source, players } = model.settings;
    if (source === "die" && players[0] === remembered.chosenForDie) {
      const pattern = await firstPatternOfDie(model.settings);
      if (begunUnder !== wanted) return;
      remembered.chosenForDie = pattern;
      model.settings = { ...model.settings, players: model.settings.players.with(0, pattern) };
      begunUnder = wanted = whatNamesTheRace(model.settings);
    }
    const race = await raceOf(model.settings);
    if (begunUnder !== wanted) return;
    model.current = { race, results: resultsOf(race.key) };
    model.problem = undefined;
  } catch (thrown) {
    if (begunUnder !== wanted || thrown instanceof Dropped) return;
    model.problem = problemOf(thrown, model.settings.source);
  }
  model.isWorkingOutRace = false;
  redraw();
}

function startWorkingOut(): void {
  clearTimeout(typing);
  typing = undefined;
  abandonRace();
  workingOut = workOutRace();
}

/** Changes some settings. While they `areBeingTyped`, the race waits for a pause. */
export function change(changes: Partial<Settings>, areBeingTyped = false): void {
  model.settings = { ...model.settings, ...changes };
  const naming = whatNamesTheRace(model.settings);
  if (naming !== wanted) {
    wanted = naming;
    model.isWorkingOutRace = true;
    clearTimeout(typing);
    if (areBeingTyped) typing = setTimeout(startWorkingOut, TYPING_MILLISECONDS);
    else startWorkingOut();
  }
  redraw();
}

/** Replaces all the settings with those of an address. */
export function open(settings: Settings): void {
  // A die's link without a pattern leaves the choice to the page.
  if (settings.source === "die" && settings.players[0] === "") remembered.chosenForDie = "";
  change(settings);
}

/** A coin and a deck take over each other's patterns. A die has its own, which are kept while it is away. */
export function changeSource(source: Source): void {
  const before = model.settings;
  remembered[before.source === "die" ? "die" : "sides"] = before.players;
  if (source === "die") change({ source, players: remembered.die ?? [remembered.chosenForDie, ""] });
  else change({ source, players: (remembered.sides ?? INITIAL.players).map((pattern) => respelled(pattern, source)) });
}

/** The race that is in the fields at this moment, or nothing if they are at fault. An action waits for this. */
export async function settled(): Promise<Current | undefined> {
  while (model.isWorkingOutRace) {
    if (typing !== undefined) startWorkingOut();
    await workingOut;
  }
  return model.problem ? undefined : model.current;
}
