// What the user has chosen and typed, and the library's options that it stands for.

import type { Options, Score } from "../protocol";

export const VIEWS = ["play", "why", "simulate", "table"] as const;
export const SOURCES = ["coin", "die", "deck"] as const;
export const SCORES: readonly Score[] = ["first", "tricks", "cards", "matches"];
/** The fields that take text. Each has the name of its option. */
export const TEXTS = ["heads", "stay", "die", "weights", "transitions", "deck", "flips", "games", "seed", "length"] as const;

export type View = (typeof VIEWS)[number];
export type Source = (typeof SOURCES)[number];
export type Text = (typeof TEXTS)[number];

export interface Settings extends Record<Text, string> {
  view: View;
  source: Source;
  /** Yours, and then one or more friends'. If those are all empty, the page takes the best reply. */
  players: string[];
  /** Without one, the score follows from the source. */
  score?: Score;
  ownCoins: boolean;
}

export const INITIAL: Settings = {
  view: "play",
  source: "coin",
  players: ["HHH", ""],
  ownCoins: false,
  heads: "",
  stay: "",
  die: "d6",
  weights: "",
  transitions: "",
  deck: "52",
  flips: "",
  games: "",
  seed: "",
  length: "",
};

/** The throws in a game that is won on points, if no number was typed. */
export const USUAL_THROWS = "50";

const TEXTS_OF_SOURCES: Record<Source, Text[]> = {
  coin: ["heads", "stay", "flips"],
  die: ["die", "weights", "transitions", "flips"],
  deck: ["deck"],
};
const SIDES_AS_CARDS: Record<string, string> = { H: "R", T: "B", 正: "红", 反: "黑" };
const CARDS_AS_SIDES = Object.fromEntries(Object.entries(SIDES_AS_CARDS).map(([side, card]) => [card, side]));

/** Whether a field has any bearing under this source. */
export function applies(name: Text, source: Source): boolean {
  return TEXTS_OF_SOURCES[source].includes(name) || !Object.values(TEXTS_OF_SOURCES).flat().includes(name);
}

export function typed(settings: Settings, name: Text): string | undefined {
  return settings[name].trim() || undefined;
}

export function scoreInForce(settings: Settings): Score {
  return settings.score ?? (settings.source === "deck" || typed(settings, "flips") ? "tricks" : "first");
}

/** The options that say what is played, but for the patterns. */
export function gameOptions(settings: Settings): Options {
  const { source, score, ownCoins } = settings;
  const texts = TEXTS_OF_SOURCES[source].map((name) => [name, typed(settings, name) ?? (INITIAL[name] || undefined)]);
  const options: Options = { ...Object.fromEntries(texts), score };
  if (source === "deck") return options;
  if (scoreInForce(settings) !== "first") options.flips ??= USUAL_THROWS;
  return { ...options, "own-coins": ownCoins || undefined };
}

export function isSpelledAsCards(pattern: string): boolean {
  return [...pattern.toUpperCase()].some((letter) => letter in CARDS_AS_SIDES) && !/[A-Z]/i.test(pattern.replace(/[RB]/gi, ""));
}

/** A coin's pattern as a deck's, or a deck's as a coin's. */
export function respelled(pattern: string, source: "coin" | "deck"): string {
  const letters = source === "deck" ? SIDES_AS_CARDS : CARDS_AS_SIDES;
  return [...pattern].map((letter) => letters[letter.toUpperCase()] ?? letter).join("");
}

/** The `id` of a player's field. */
export function playerField(player: number): string {
  return ["a", "b"][player] ?? `player-${player + 1}`;
}
