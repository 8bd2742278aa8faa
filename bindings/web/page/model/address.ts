// The settings as the part of the page's address after `#`. Every link that was ever made must keep opening.

import { INITIAL, SCORES, SOURCES, type Settings, TEXTS, VIEWS, applies, isSpelledAsCards } from "./settings";

/** On a die the page chooses, once it knows the faces. */
const FIRST_PATTERNS = { coin: "HHH", deck: "BBB", die: "" };

/** `b` has the friends' patterns with spaces between them. A space beside a comma, or in a face, is within one. */
function friendsIn(b: string, { source, die }: Pick<Settings, "source" | "die">): string[] {
  const hasSpaceInAFace = source === "die" && /[^,\s]\s+[^,\s]/.test(die);
  if (hasSpaceInAFace) return [b];
  return b.trim().replace(/\s*,\s*/g, ",").split(/\s+/);
}

export function addressOf(settings: Settings): string {
  const { view, source, players, score, ownCoins } = settings;
  const [mine = "", ...friends] = players;
  const address = new URLSearchParams({ view, source, a: mine });
  const b = friends.join(" ");
  if (JSON.stringify(friendsIn(b, settings)) !== JSON.stringify(friends)) {
    for (const friend of friends) address.append("friend", friend);
  } else if (b) {
    address.set("b", b);
  }
  for (const name of TEXTS) {
    if (applies(name, source) && settings[name] !== INITIAL[name]) address.set(name, settings[name]);
  }
  if (score) address.set("score", score);
  if (ownCoins && source !== "deck") address.set("own-coins", "true");
  return `#${address}`;
}

export function settingsAt(address: string): Settings {
  const given = new URLSearchParams(address.slice(1));
  const chosen = <Name extends string>(key: string, names: readonly Name[]): Name | undefined =>
    names.find((name) => name === given.get(key));
  const texts = Object.fromEntries(TEXTS.map((name) => [name, given.get(name) ?? INITIAL[name]]));
  // An older link names no source for a coin, and its red and black then meant a deck.
  const source = chosen("source", SOURCES) ?? (isSpelledAsCards(given.get("a") ?? "") ? "deck" : "coin");
  const settings: Settings = { ...INITIAL, ...texts, source };
  const friends = given.has("friend") ? given.getAll("friend") : friendsIn(given.get("b") ?? "", settings);
  return {
    ...settings,
    view: chosen("view", VIEWS) ?? INITIAL.view,
    players: [given.get("a") ?? FIRST_PATTERNS[source], ...friends],
    score: chosen("score", SCORES),
    ownCoins: given.get("own-coins") === "true",
  };
}
