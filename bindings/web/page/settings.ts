// The fields, the address that mirrors them, and the options that they stand for.

import { byId, element } from "./dom";
import { Dropped, type Engine, Refusal } from "./engine";
import type { Request } from "./protocol";

export const VIEWS = ["play", "why", "simulate", "table"] as const;
export type ViewName = (typeof VIEWS)[number];

/** The options of each source, which are also the names of their fields. */
const SOURCES: Record<string, string[]> = {
  coin: ["heads", "flips", "score"],
  die: ["die", "weights", "flips", "score"],
  deck: ["deck", "score"],
};
const FIRST_PATTERNS: Record<string, string> = { coin: "HHH", die: "66", deck: "BBB" };
const FIELDS = ["source", "a", "b", "heads", "die", "weights", "deck", "flips", "score", "games", "seed", "length"];

function field(name: string): HTMLInputElement | HTMLSelectElement {
  return byId(name);
}

function initial(name: string): string {
  const input = field(name);
  return input instanceof HTMLSelectElement ? (input.options[0]?.value ?? "") : input.defaultValue;
}

export function value(name: string): string | undefined {
  return field(name).value.trim() || undefined;
}

function sourceOptions(): string[] {
  return SOURCES[field("source").value] ?? [];
}

export function view(): ViewName {
  return VIEWS.find((name) => name === new URLSearchParams(location.hash.slice(1)).get("view")) ?? "play";
}

/** The address of the present game, with some changes. */
export function address(changes: Record<string, string> = {}): string {
  const idle = Object.values(SOURCES).flat().filter((name) => !sourceOptions().includes(name));
  const set = FIELDS.filter((name) => !idle.includes(name) && field(name).value !== initial(name));
  const entries = Object.fromEntries(set.map((name) => [name, field(name).value]));
  return `#${new URLSearchParams({ view: view(), ...entries, ...changes })}`;
}

export function readAddress(): void {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const name of FIELDS) {
    field(name).value = given.get(name) ?? initial(name);
    if (field(name) instanceof HTMLSelectElement && field(name).value === "") field(name).value = initial(name);
  }
  if (!given.has("a")) startPatterns(value("b"));
}

export function startPatterns(other = ""): void {
  field("a").value = FIRST_PATTERNS[field("source").value] ?? "";
  field("b").value = other;
}

export function showFields(): void {
  for (const name of Object.values(SOURCES).flat()) byId(`${name}-field`).hidden = !sourceOptions().includes(name);
  for (const name of ["a", "b"]) byId(`${name}-field`).hidden = view() === "table";
}

export function gameOptions(): Record<string, string | undefined> {
  const source = field("source").value;
  if (source !== "coin" && !value(source)) throw new Refusal(`say what the ${source} is`, source);
  return Object.fromEntries(sourceOptions().map((name) => [name, value(name)]));
}

/** The race's `odds`, with the best reply where no other pattern was named. */
export async function raceRequest(engine: Engine): Promise<Request> {
  const [options, mine] = [gameOptions(), field("a").value];
  let others = value("b")?.split(/\s+/);
  if (!others) {
    const [json] = await engine.run("answer", { command: "best", pattern: mine, top: 1, ...options }, ["json"]);
    others = [(JSON.parse(json ?? "") as { replies: [{ pattern: string }] }).replies[0].pattern];
  }
  return { command: "odds", patterns: [mine, ...others], ...options };
}

export function clearProblems(): void {
  for (const problem of document.querySelectorAll(".problem")) problem.remove();
  for (const input of document.querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-describedby");
  }
}

/** The library has one option for all patterns, so the first is tried by itself to see which it was. */
async function fieldOf({ option }: Refusal, engine: Engine): Promise<string | undefined> {
  if (option !== "patterns" && option !== "pattern") return option;
  const alone = { command: "odds", patterns: field("a").value, ...gameOptions() };
  const isSound = await engine.run("answer", alone, []).then(
    () => true,
    (refusal: Refusal) => refusal.option !== "patterns",
  );
  return isSound && value("b") ? "b" : "a";
}

/** Does `work`, and shows any refusal at its field. */
export async function attempt(engine: Engine, work: () => Promise<unknown>): Promise<void> {
  clearProblems();
  try {
    await work();
  } catch (thrown) {
    if (thrown instanceof Dropped) return;
    const name = thrown instanceof Refusal ? await fieldOf(thrown, engine) : undefined;
    const { message } = thrown as Error;
    const problem = element("p", { className: "problem", id: "problem", role: "alert" }, message);
    const place = document.getElementById(`${name}-field`);
    clearProblems();
    if (name && place?.offsetParent) {
      place.append(problem);
      byId(name).setAttribute("aria-invalid", "true");
      byId(name).setAttribute("aria-describedby", problem.id);
    } else {
      byId(view()).prepend(problem);
    }
  }
}
