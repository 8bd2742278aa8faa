// Works out which race the settings name.

import { Engine, Refusal } from "../engine";
import type { Description, Options, Request } from "../protocol";
import { type Settings, type Source, gameOptions, isSpelledAsCards, playerField } from "./settings";

export interface Race extends Description {
  /** Equal for two races only if they are the same game, however it was typed. */
  key: string;
  source: Source;
  /** The race's `odds`. */
  request: Request;
  /** Whether the page chose the second pattern. */
  hasBestReply: boolean;
  /** Whether a range or the letter p makes it many games, which cannot be played one at a time. */
  isSweep: boolean;
}

const engine = new Engine();
const bestReplies = new Map<string, string>();

export function isEndless({ source, rules }: Race): boolean {
  return source !== "deck" && rules.flips === undefined;
}

/** The options of a sweep's first game, or of any one game itself. */
export function oneGameOf(options: Options): Options {
  const first = (option: Options[string]): string | undefined => option?.toString().split("..")[0];
  return { ...options, heads: /^p$/i.test(String(options.heads)) ? undefined : first(options.heads), flips: first(options.flips) };
}

function checkSpelling({ source, players }: Settings): void {
  if (!players[0]?.trim()) throw new Refusal("Type your pattern", "a");
  const asCards = source === "coin" ? players.findIndex(isSpelledAsCards) : -1;
  if (asCards >= 0) {
    throw new Refusal("Red and black are for cards. Spell it with H and T, or choose a deck under “Played with”", playerField(asCards));
  }
}

/** The library has one option for all the patterns, so they are added one by one to see which it refuses. */
async function describe(options: Options, players: string[]): Promise<Description> {
  const upTo = (count: number): Promise<Description> =>
    engine.run("describe", { command: "odds", ...options, patterns: players.slice(0, count).filter((each) => each.trim()) });
  try {
    return await upTo(players.length);
  } catch (thrown) {
    if (!(thrown instanceof Refusal && thrown.option === "patterns")) throw thrown;
    for (const player of players.keys()) {
      await upTo(player + 1).catch((refusal: unknown) => {
        throw refusal instanceof Refusal ? new Refusal(refusal.message, playerField(player)) : refusal;
      });
    }
    throw thrown;
  }
}

async function bestReply(options: Options, pattern: string): Promise<string> {
  const request = { command: "best", pattern, top: 1, ...options };
  const known = bestReplies.get(JSON.stringify(request));
  if (known) return known;
  const json = await engine.render(request, "json").catch((thrown: unknown) => {
    if (!(thrown instanceof Refusal)) throw thrown;
    throw new Refusal(`The page cannot find the best reply here, so type a friend's pattern. Its reason: ${thrown.message}`, "b");
  });
  const reply = (JSON.parse(json) as { replies: [{ pattern: string }] }).replies[0].pattern;
  bestReplies.set(JSON.stringify(request), reply);
  return reply;
}

/** The pattern that a die starts with: its last face, twice. */
export async function firstPatternOfDie(settings: Settings): Promise<string> {
  const { symbols } = await engine.run("describe", { command: "table", length: 1, die: gameOptions(settings).die });
  return [symbols.at(-1), symbols.at(-1)].join(symbols.some((face) => [...face].length > 1) ? "," : "");
}

/** Ends any search that is under way. */
export function abandonRace(): void {
  engine.drop();
}

export async function raceOf(settings: Settings): Promise<Race> {
  checkSpelling(settings);
  const options = gameOptions(settings);
  const oneGame = oneGameOf(options);
  const isSweep = oneGame.heads !== options.heads || oneGame.flips !== options.flips;
  let description = await describe(oneGame, settings.players);
  const hasBestReply = description.patterns.length === 1;
  if (hasBestReply) {
    if (isSweep) throw new Refusal("The best reply is not the same in every game of a range, so type a friend's pattern", "b");
    const [mine = ""] = description.patterns;
    description = await describe(oneGame, [mine, await bestReply(options, mine)]);
  }
  const key = JSON.stringify([description, isSweep && [options.heads, options.flips]]);
  const request = { command: "odds", ...options, patterns: description.patterns };
  return { ...description, key, source: settings.source, request, hasBestReply, isSweep };
}
