// The fields: what they show of the model, and what they change in it.

import { byId, element, paintIfChanged, pause, setText } from "../dom";
import { beginStep } from "../history";
import { addressOf } from "../model/address";
import { change, changeSource, model, redraw, settled } from "../model/model";
import { SCORES, SOURCES, type Settings, TEXTS, USUAL_THROWS, applies, gameOptions, playerField, scoreInForce, typed } from "../model/settings";
import type { Score } from "../protocol";
import { showProblem } from "./problem_strip";

/** The most that every view can take. A link may have more. */
const MOST_PLAYERS = 8;
const COPIED_MILLISECONDS = 1500;
/** From this width the settings stand beside the views, as in `page.css`, and have room to be unfolded. */
const WIDE = "(min-width: 64rem)";

function rule(settings: Settings): string {
  const things = settings.source === "deck" ? "cards" : "throws";
  const taking = `When your pattern appears, you take the ${things} since the last trick`;
  const ends = settings.source === "deck" || typed(settings, "flips");
  const rules: Record<Score, string> = {
    first: ends ? `First to appear wins. If the ${things} run out first, it is a draw.` : `First to appear wins. The ${settings.source} is thrown until a player's pattern comes up.`,
    tricks: `Most tricks wins. ${taking}: that is one trick. Matching then starts afresh.`,
    cards: `Most cards wins. ${taking}, as a trick that is worth a point for each.`,
    matches: "Most matches wins. Each time that your pattern appears is a point, even where two overlap.",
  };
  return rules[scoreInForce(settings)];
}

/** Names what is set among the folded fields, so that it is not hidden. */
function foldedSummary(settings: Settings): string {
  const options = gameOptions(settings);
  const parts = [
    options.flips && `${options.flips} throws`,
    options.weights && "weights",
    (options.stay ?? options.transitions) && "a memory",
    options["own-coins"] && "one each",
  ].filter((part) => part);
  return parts.length > 0 ? `More: ${parts.join(", ")}` : "More settings";
}

function setPlayers(players: string[]): void {
  beginStep();
  change({ players });
}

function playerFields(player: number): HTMLElement {
  const id = playerField(player);
  const name = ["Your pattern", "A friend's pattern"][player] ?? `Player ${player + 1}'s pattern`;
  const input = element("input", { id, autocomplete: "off", autocapitalize: "none", spellcheck: false });
  input.oninput = () => change({ players: model.settings.players.with(player, input.value) }, true);
  const field = element("div", { id: `${id}-field`, className: "field" }, element("label", { htmlFor: id }, name), input);
  if (player > 1) {
    const remove = element("button", { type: "button", className: "remove", ariaLabel: `Remove player ${player + 1}` }, "×");
    remove.onclick = () => {
      setPlayers(model.settings.players.toSpliced(player, 1));
      byId("add").focus();
    };
    field.append(remove);
  }
  return field;
}

async function addPlayer(): Promise<void> {
  const current = await settled();
  const { settings } = model;
  // The page's reply is written in, since it would otherwise give way to the new player.
  const reply = current?.race.hasBestReply ? current.race.patterns[1] : undefined;
  const players = [...settings.players.with(1, reply ?? settings.players[1] ?? ""), ""];
  const top = (): number => byId("add").getBoundingClientRect().top;
  const before = top();
  setPlayers(players.slice(0, Math.max(MOST_PLAYERS, settings.players.length)));
  // A new row pushes the button down, so the page scrolls to keep it under the finger.
  scrollBy(0, top() - before);
  byId(playerField(model.settings.players.length - 1)).focus({ preventScroll: true });
}

async function copyLink(): Promise<void> {
  const link = new URL(addressOf(model.settings), location.href).href;
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    prompt("Copy this link:", link);
    return;
  }
  setText("copy", "Copied");
  await pause(COPIED_MILLISECONDS);
  setText("copy", "Copy link");
}

export function connect(): void {
  for (const name of TEXTS) {
    const input = byId<HTMLInputElement>(name);
    input.oninput = () => change({ [name]: input.value }, true);
  }
  const [source, score, ownCoins] = [byId<HTMLSelectElement>("source"), byId<HTMLSelectElement>("score"), byId<HTMLInputElement>("own-coins")];
  source.onchange = () => {
    const chosen = SOURCES.find((name) => name === source.value) ?? "coin";
    beginStep();
    changeSource(chosen);
  };
  score.onchange = () => change({ score: SCORES.find((name) => name === score.value) });
  ownCoins.onchange = () => change({ ownCoins: ownCoins.checked });
  byId("add").onclick = addPlayer;
  byId("copy").onclick = copyLink;
  byId<HTMLDetailsElement>("more").open = matchMedia(WIDE).matches;
  byId("more").ontoggle = redraw;
}

/** Setting a field to what it holds would move its caret. */
function setValue(id: string, value: string): void {
  const input = byId<HTMLInputElement>(id);
  if (input.value !== value) input.value = value;
}

export function draw(): void {
  const { settings, current, problem } = model;
  const { source, players } = settings;
  paintIfChanged(byId("players"), [players.length], () => byId("players").replaceChildren(...[...players.keys()].map(playerFields)));
  players.forEach((pattern, player) => setValue(playerField(player), pattern));
  byId<HTMLInputElement>("b").placeholder = !problem && current?.race.hasBestReply ? `best: ${current.race.patterns[1]}` : "the best reply";
  byId<HTMLButtonElement>("add").disabled = players.length >= MOST_PLAYERS;

  for (const name of TEXTS) {
    setValue(name, settings[name]);
    byId(`${name}-field`).hidden = !applies(name, source);
  }
  setValue("source", source);
  setValue("score", scoreInForce(settings));
  byId<HTMLInputElement>("flips").placeholder = scoreInForce(settings) === "first" ? "until a win" : USUAL_THROWS;
  byId<HTMLInputElement>("own-coins").checked = settings.ownCoins;
  byId("own-coins-field").hidden = source === "deck";
  setText("rule", rule(settings));
  setText("more-summary", byId<HTMLDetailsElement>("more").open ? "More settings" : foldedSummary(settings));
  showProblem(byId("game"), problem);
}
