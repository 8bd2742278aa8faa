// Keeps the address in step with the model, and Back with both.

import { byId } from "./dom";
import { addressOf, settingsAt } from "./model/address";
import { model, open, settled } from "./model/model";

/** WebKit throws after 100 changes of the address in a short time, so a burst of typing is let through only so far. */
const MOST_WRITES = 40;
const WRITES_MILLISECONDS = 30_000;
const LATE_WRITE_MILLISECONDS = 700;

/** How far down each entry of the history was scrolled, by the number in its state. */
const scrolls = new Map<number, number>();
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

/** Makes the change that follows one that Back undoes. */
export function beginStep(): void {
  if (lateWrite !== undefined) write("replaceState");
  entry = Math.random();
  scrolls.set(entry, scrollY);
  write("pushState");
}

/** Follows a link, Back or Forward. */
async function arrive(): Promise<void> {
  const known = (history.state as { entry?: number } | null)?.entry;
  const own = (entry = known ?? Math.random());
  const scrolled = scrolls.get(own);
  clearTimeout(lateWrite);
  lateWrite = undefined;
  open(settingsAt(location.hash));
  if (known === undefined) write("replaceState");
  if (scrolled === undefined) {
    if (byId("views").getBoundingClientRect().top < 0) byId("views").scrollIntoView();
    scrolls.set(own, scrollY);
    return;
  }
  scrollTo(0, scrolled);
  // The view has its full height only once its race is back.
  await settled();
  if (entry === own) scrollTo(0, scrolled);
}

export function followHistory(): void {
  history.scrollRestoration = "manual";
  addEventListener("scroll", () => scrolls.set(entry, scrollY), { passive: true });
  addEventListener("popstate", () => void arrive());
  // A link leaves this entry, which must first hold all that was typed.
  addEventListener("click", () => lateWrite !== undefined && write("replaceState"), { capture: true });
  void arrive();
}
