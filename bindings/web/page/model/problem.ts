// The library's refusals, in the page's own words.

import { Refusal } from "../engine";
import { type Source, TEXTS, applies } from "./settings";

export interface Problem {
  text: string;
  /** The `id` of the field that is at fault. */
  field?: string;
}

/** The label of each option's field. */
const LABELS: Record<string, string> = {
  heads: "Chance of heads",
  stay: "Chance of a repeat",
  die: "Faces",
  weights: "Weights",
  transitions: "Weights after each face",
  deck: "Cards",
  flips: "Throws a game",
  score: "Won by",
  "own-coins": "One for each player",
  games: "Games",
  seed: "Seed",
  length: "Length of the patterns",
};
/** How the engine marks an option's name. */
// eslint-disable-next-line no-control-regex
const OPTION = /\x02(.*?)\x03/g;
/** An option that is offered as one more choice. */
const ANOTHER_OPTION = new RegExp(`(?<!,) or (?:less )?${OPTION.source}`, "g");
/** Advice that is for a shell: another command, or how to write arguments. */
const FOR_A_SHELL = /`|--\w|\bshell\b|\bargument\b/;

function isOnThePage(option: string, source: Source): boolean {
  const text = TEXTS.find((name) => name === option);
  return text ? applies(text, source) : option in LABELS;
}

/** A message states a fault and then gives advice. Advice that cannot be followed on the page is left out. */
export function withoutIdleAdvice(message: string, source: Source): string {
  const ifOnThePage = (choice: string, option: string): string => (isOnThePage(option, source) ? choice : "");
  const [fault = "", ...advice] = message.replace(ANOTHER_OPTION, ifOnThePage).split(/(?=; |, or |, with no )/);
  const canBeFollowed = (clause: string): boolean =>
    !FOR_A_SHELL.test(clause) && [...clause.matchAll(OPTION)].every(([, option = ""]) => isOnThePage(option, source));
  const kept = advice.filter(canBeFollowed);
  // The first of several choices may have gone.
  if (advice[0]?.startsWith("; ") && kept[0] !== advice[0] && kept[0]) kept[0] = kept[0].replace(/^, or /, "; ");
  return fault + kept.join("");
}

export function problemOf(thrown: unknown, source: Source): Problem {
  const field = thrown instanceof Refusal ? thrown.option : undefined;
  const text = withoutIdleAdvice((thrown as Error).message, source)
    .replace(/^invalid value '.*?' for '(.*?)': /, "$1: ")
    .replace(/spell it with H\/T.*?红\/黑/, `spell it with ${source === "deck" ? "R and B" : "H and T"}`)
    .replace(OPTION, (_, option: string) => (option in LABELS ? `“${LABELS[option]}”` : `the ${option}`))
    .replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
  return { text: /[.?]$/.test(text) ? text : `${text}.`, field };
}
