// Real tosses, to and from a file.

import { ask, byId, download, element } from "../../dom";
import { Engine, Refusal } from "../../engine";
import { withoutIdleAdvice } from "../../model/problem";
import type { Race } from "../../model/race";
import { fileName } from "../report";
import { names } from "./scoring";

const LARGEST_FILE = 16 << 20;
const MOST_COLUMNS_OFFERED = 60;
const ALL_COLUMNS = "all";
const engine = new Engine();

/** Resolves to what the `column` option takes, to `ALL_COLUMNS`, or to nothing if the user thinks better of it. */
function askForColumn(columns: string[][]): Promise<string> {
  const choice = ([first = "", ...rest]: string[], at: number): HTMLElement =>
    element("button", { value: String(at + 1) }, element("strong", {}, first || `Column ${at + 1}`), ` ${rest.join(" ")} …`);
  byId("column-choices").replaceChildren(...columns.slice(0, MOST_COLUMNS_OFFERED).map(choice));
  return ask(byId("columns"));
}

/** Resolves to nothing if the user thinks better of it. */
export async function load(race: Race, chosen: File): Promise<{ tosses: number[]; notes: string[] } | undefined> {
  if (chosen.size > LARGEST_FILE) throw new Refusal("The file is past this page's limit of 16 MiB");
  const file = { name: chosen.name, bytes: new Uint8Array(await chosen.arrayBuffer()) };
  const columns = await engine.run("columns", file);
  const column = columns.length > 1 ? await askForColumn(columns) : ALL_COLUMNS;
  if (!column) return undefined;
  const { tosses, notes } = await engine.run("read", race.request, file, column === ALL_COLUMNS ? undefined : column).catch((thrown: unknown) => {
    const canChoose = thrown instanceof Refusal && thrown.option === "column" && columns.length > 1;
    throw canChoose ? new Refusal(`${thrown.message}; load it again, and choose one column`) : thrown;
  });
  return { tosses: tosses.map((name) => race.symbols.indexOf(name)), notes: notes.map((note) => withoutIdleAdvice(note, race.source)) };
}

export async function save(race: Race, tosses: number[]): Promise<void> {
  download(`${fileName(race.request, "tosses")}.csv`, await engine.run("csv", race.request, names(race, tosses)));
}
