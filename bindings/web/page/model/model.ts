// The page's one state. The fields, the address and the views are all drawn from it, and only it is changed.

import { Dropped } from "../engine";
import { type Problem, problemOf } from "./problem";
import { type Race, abandonRace, firstPatternOfDie, raceOf } from "./race";
import { type Results, resultsOf } from "./results";
import { INITIAL, type Settings, type Source, gameOptions, respelled } from "./settings";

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

/** How long typing must pause before the race is worked out. */
const TYPING_MILLISECONDS = 250;

export const model: Model = { settings: INITIAL, isWorkingOutRace: false };

const drawers: (() => void)[] = [];
/** The patterns of a die while a coin or deck is chosen, and the other way round. */
const setAside: { die?: string[]; sides?: string[] } = {};
/** The die's pattern, for as long as it is the page's choice and not the user's. It then follows the faces. */
let chosenForDie = "";
/** What the race was last worked out from. */
let asked = "";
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
  let own = asked;
  try {
    const { source, players } = model.settings;
    if (source === "die" && players[0] === chosenForDie) {
      const pattern = await firstPatternOfDie(model.settings);
      if (own !== asked) return;
      chosenForDie = pattern;
      model.settings = { ...model.settings, players: model.settings.players.with(0, pattern) };
      own = asked = whatNamesTheRace(model.settings);
    }
    const race = await raceOf(model.settings);
    if (own !== asked) return;
    model.current = { race, results: resultsOf(race.key) };
    model.problem = undefined;
  } catch (thrown) {
    if (own !== asked || thrown instanceof Dropped) return;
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
  if (naming !== asked) {
    asked = naming;
    model.isWorkingOutRace = true;
    clearTimeout(typing);
    if (areBeingTyped) typing = setTimeout(startWorkingOut, TYPING_MILLISECONDS);
    else startWorkingOut();
  }
  redraw();
}

/** Replaces all the settings with those of an address. */
export function open(settings: Settings): void {
  if (settings.source === "die" && settings.players[0] === "") chosenForDie = "";
  change(settings);
}

/** A coin and a deck take over each other's patterns. A die has its own, which are kept while it is away. */
export function changeSource(source: Source): void {
  const before = model.settings;
  setAside[before.source === "die" ? "die" : "sides"] = before.players;
  if (source === "die") change({ source, players: setAside.die ?? [chosenForDie, ""] });
  else change({ source, players: (setAside.sides ?? INITIAL.players).map((pattern) => respelled(pattern, source)) });
}

/** The race that is in the fields at this moment, or nothing if they are at fault. An action waits for this. */
export async function settled(): Promise<Current | undefined> {
  while (model.isWorkingOutRace) {
    if (typing !== undefined) startWorkingOut();
    await workingOut;
  }
  return model.problem ? undefined : model.current;
}
