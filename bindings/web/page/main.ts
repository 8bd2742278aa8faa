// Joins the model to all that is drawn from it.

import { byId } from "./dom";
import { drawAddress, followHistory } from "./history";
import { addressOf } from "./model/address";
import { drawWith, model } from "./model/model";
import { VIEWS } from "./model/settings";
import * as fields from "./views/fields";
import * as play from "./views/play";
import * as simulate from "./views/simulate";
import * as table from "./views/table";
import * as tosses from "./views/tosses/board";
import * as why from "./views/why";

function drawTabs(): void {
  const { settings, problem, isWorkingOutRace } = model;
  for (const view of VIEWS) {
    const link = byId<HTMLAnchorElement>(`${view}-link`);
    link.href = addressOf({ ...settings, view });
    link.ariaCurrent = view === settings.view ? "page" : null;
    byId(view).hidden = view !== settings.view;
  }
  byId("main").ariaBusy = String(isWorkingOutRace);
  byId("main").classList.toggle("stale", problem !== undefined);
}

for (const part of [fields, play, tosses, simulate]) part.connect();
for (const draw of [drawAddress, drawTabs, fields.draw, play.draw, tosses.draw, why.draw, simulate.draw, table.draw]) drawWith(draw);
followHistory();
