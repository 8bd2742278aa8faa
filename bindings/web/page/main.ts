// Keeps the view, the fields and the address in step.

import { byId } from "./dom";
import * as play from "./play";
import { VIEWS, type ViewName, address, clearProblems, readAddress, showFields, startPatterns, view } from "./settings";
import * as simulate from "./simulate";
import * as table from "./table";
import * as why from "./why";

/** How long typing must pause before the game is worked out. */
const TYPING_MILLISECONDS = 250;
const views: Record<ViewName, { enter(): Promise<void>; leave(): void }> = { play, why, simulate, table };
let typing: number | undefined;
let entered = 0;

function writeAddress(): void {
  history.replaceState(null, "", address());
  for (const name of VIEWS) byId<HTMLAnchorElement>(`${name}-link`).href = address({ view: name });
}

function leave(): void {
  clearTimeout(typing);
  clearProblems();
  for (const name of VIEWS) views[name].leave();
}

async function enter(): Promise<void> {
  const own = ++entered;
  for (const name of VIEWS) {
    byId(name).hidden = name !== view();
    byId(`${name}-link`).ariaCurrent = name === view() ? "page" : null;
  }
  byId("main").ariaBusy = "true";
  await views[view()].enter();
  if (own === entered) byId("main").ariaBusy = "false";
}

function open(): void {
  leave();
  readAddress();
  showFields();
  writeAddress();
  void enter();
}

function edit({ target }: Event): void {
  if (target === byId("input")) return;
  if (target === byId("source")) startPatterns();
  showFields();
  writeAddress();
  // These wait for the Start button.
  if (target === byId("games") || target === byId("seed")) return;
  leave();
  typing = setTimeout(enter, TYPING_MILLISECONDS);
}

addEventListener("hashchange", open);
addEventListener("input", edit);
byId("start").addEventListener("click", () => clearTimeout(typing));
open();
