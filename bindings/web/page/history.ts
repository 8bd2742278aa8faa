// Keeps the address in step with the model, and Back with both.

import { byId, pause } from "./dom";
import { addressOf, settingsAt } from "./model/address";
import { model, open } from "./model/model";
import { keptOverReload } from "./model/tab_storage";

/** WebKit throws after 100 changes of the address in a short time, so a burst of typing is let through only so far. */
const MOST_WRITES = 40;
const WRITES_MILLISECONDS = 30_000;
const LATE_WRITE_MILLISECONDS = 700;
/** Back waits this long for a view to regain its height. */
const RESULTS_MILLISECONDS = 2000;

/** How the page was when this tab last left it. */
interface Left {
  scrolls: [entry: number, scrolled: number][];
  entry: number;
  address: string;
}

const beforeReload: Left | undefined = keptOverReload("history 1", () => ({ scrolls: [...scrolls], entry, address: addressOf(model.settings) }));
/** How far down each entry of the history was scrolled, by the random number in its state. */
const scrolls: Map<number, number> = new Map(beforeReload?.scrolls);
/** The number of the present entry. */
let entry = 0;
let recentWrites: number[] = [];
let lateWrite: number | undefined;

function write(how: "pushState" | "replaceState"): void {
  clearTimeout(lateWrite);
  lateWrite = undefined;
  recentWrites.push(performance.now());
  try {
    history[how]({ entry }, "", addressOf(model.settings));
  } catch {
    lateWrite = setTimeout(() => write("replaceState"), LATE_WRITE_MILLISECONDS);
  }
}

export function drawAddress(): void {
  if (location.hash === addressOf(model.settings) || lateWrite !== undefined) return;
  recentWrites = recentWrites.filter((time) => time > performance.now() - WRITES_MILLISECONDS);
  if (recentWrites.length < MOST_WRITES) write("replaceState");
  else lateWrite = setTimeout(() => write("replaceState"), LATE_WRITE_MILLISECONDS);
}

/** Adds an entry to the history, so that Back undoes the next change. */
export function beginStep(): void {
  if (lateWrite !== undefined) write("replaceState");
  entry = Math.random();
  scrolls.set(entry, scrollY);
  write("pushState");
}

function entryInState(): number | undefined {
  return (history.state as { entry?: number } | null)?.entry;
}

/** Follows a link, Back or Forward. */
async function arrive(address: string): Promise<void> {
  const known = entryInState();
  const arrivedAt = (entry = known ?? Math.random());
  const scrolled = scrolls.get(arrivedAt);
  clearTimeout(lateWrite);
  lateWrite = undefined;
  open(settingsAt(address));
  if (known === undefined) write("replaceState");
  if (scrolled === undefined) {
    if (byId("views").getBoundingClientRect().top < 0) byId("views").scrollIntoView();
    scrolls.set(arrivedAt, scrollY);
    return;
  }
  // The view has its full height only once its results are back.
  const deadline = performance.now() + RESULTS_MILLISECONDS;
  while (document.documentElement.scrollHeight < scrolled + innerHeight - 1 && performance.now() < deadline) await pause(50);
  if (entry === arrivedAt) scrollTo(0, scrolled);
}

export function followHistory(): void {
  history.scrollRestoration = "manual";
  addEventListener("scroll", () => scrolls.set(entry, scrollY), { passive: true });
  addEventListener("popstate", () => void arrive(location.hash));
  // A link leaves this entry, which must first hold all that was typed.
  addEventListener("click", () => lateWrite !== undefined && write("replaceState"), { capture: true });
  // What was typed just before a reload may not have reached the address.
  void arrive(beforeReload && beforeReload.entry === entryInState() ? beforeReload.address : location.hash);
}
