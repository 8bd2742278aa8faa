import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { after, test } from "node:test";
import { PAGE, command, downloaded, launch } from "./browser.js";

const browser = await launch();
after(() => browser.close());

/** A test of the page at an address. It must throw nothing, and fetch nothing. */
function at(hash, name, check, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({ reducedMotion: "reduce", ...options });
    const faults = [];
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => faults.push(error));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => /^(blob|data):/.test(request.url()) || request.isNavigationRequest() || faults.push(request.url()));
    await page.goto(`${PAGE}#${hash}`);
    await check(page, (text) => page.getByText(text).filter({ visible: true }).first().waitFor());
    await page.close();
    assert.deepEqual(faults, []);
  });
}

const saved = async (page) => JSON.parse(readFileSync(await downloaded(page, "JSON")));
const wins = async (page) => (await page.locator("#score-rows td:nth-child(2)").allTextContents()).map(Number);

test("the page is under 5 MB", () => assert.ok(statSync(PAGE).size < 5e6));

at("", "a game falls, its winning run is marked, and the score builds up", async (page, see) => {
  await see("the best reply, THH");
  for (const games of ["1 dealt game", "2 dealt games"]) {
    await page.click("#deal");
    await see(games);
    const run = (await page.locator("#track [data-run] .symbol").allTextContents()).join("");
    assert.equal(await page.textContent("#result"), run === "HHH" ? "You win with HHH." : "They win with THH.");
    assert.ok(["HHH", "THH"].includes(run));
  }
  assert.deepEqual(await page.locator("#score-rows td:nth-child(3)").allTextContents(), ["0.3", "1.8"]);
}, { reducedMotion: "no-preference" });

at("source=deck", "a deck is dealt whole", async (page, see) => {
  await see("the best reply, RBB");
  await page.click("#deal");
  await see("Points: you");
  assert.equal(await page.locator("#track .symbol", { hasText: "R" }).count(), 26);
});

at("a=HH&b=TH", "real tosses go out as a CSV that the command reads, and come in again", async (page, see) => {
  await see("Your friend takes TH");
  await page.getByRole("button", { name: "H", exact: true }).click();
  for (const key of ["h", "T", "h", "h", "Backspace", "t", "t", "h", "t"]) await page.keyboard.press(key);
  await see("8 so far");
  assert.deepEqual(await wins(page), [1, 2]);
  const csv = await downloaded(page, "Save CSV");
  assert.deepEqual(command(`sim HH TH --input ${csv}`).players.map((player) => player.count), [1, 2]);
  await page.click("#clear");
  await see("0 real games");
  await page.setInputFiles("#input", csv);
  await see("3 real games");
  await page.setInputFiles("#input", { name: "bad.csv", mimeType: "text/csv", buffer: Buffer.from("H\nT\nwhat\nH") });
  await page.locator("#input-field .problem", { hasText: "line 3" }).waitFor();
  assert.deepEqual(await wins(page), [1, 2]);
});

for (const [hash, words] of [
  ["games=3e8", "HHH THH --games 3e8"],
  ["a=THH&b=HTH+HHT&heads=0.501&games=1234567", "THH HTH HHT --heads 0.501 --games 1234567"],
  ["source=die&a=66&b=56&games=30", "66 56 --die d6 --games 30"],
  ["source=deck&a=BRB&score=cards&games=1e6", "BRB RRB --score cards --games 1e6"],
  ["source=deck&deck=70,34&a=BB&b=RB&games=1e5", "BB RB --deck 70,34 --games 1e5"],
  ["a=HH&b=HT&flips=20000&score=matches&games=1e4", "HH HT --flips 20000 --score matches --games 1e4"],
]) {
  at(`view=simulate&seed=9007199254740991&${hash}`, `one seed gives the command's counts: ${words}`, async (page, see) => {
    await page.click("#start");
    await see("Done.");
    const [ours, theirs] = [await saved(page), command(`sim ${words} --seed 9007199254740991`)];
    const counts = (result) => [...result.players, result.draw].map(({ count, probability }) => [count, probability]);
    assert.deepEqual([counts(ours), ours.complete, ours.verdict], [counts(theirs), true, theirs.verdict]);
    assert.match(readFileSync(await downloaded(page, "CSV"), "utf8"), /^pattern,exact/);
    assert.match(readFileSync(await downloaded(page, "SVG"), "utf8"), /^<svg/);
  });
}

at("view=simulate&games=1e15", "Stop keeps what was played, and the next run starts afresh", async (page, see) => {
  await page.click("#start");
  await see("games a second");
  await page.click("#stop");
  await see("Stopped.");
  const partial = await saved(page);
  assert.ok(partial.games > 0 && !partial.complete && partial.verdict !== "fail");
  await page.fill("#games", "1000");
  await page.keyboard.press("Enter");
  await see("Done.");
  assert.equal((await saved(page)).games, 1000);
});

at("view=table&heads=0.6", "a cell opens its race by keyboard, and the address shares it", async (page, see) => {
  await page.getByRole("link", { name: "HHT v HHH" }).focus();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await see("Once a T falls");
  const friend = await browser.newPage();
  await friend.goto(page.url());
  await friend.getByRole("heading", { name: "THH v HHH on a coin with heads at 3/5" }).waitFor();
  assert.equal(await friend.locator("#why svg").count(), 1);
  await friend.close();
  await page.goBack();
  await page.getByRole("link", { name: "TTT v HHH" }).click();
  await see("TTT v HHH on a coin");
});

for (const [hash, field, words] of [
  ["a=HXH", "a", "'X'"],
  ["a=HXH&b=THH", "a", "'X'"],
  ["view=why&b=HXH", "b", "'X'"],
  ["b=HHH", "b", "given twice"],
  ["heads=2", "heads", "between 0 and 1"],
  ["score=cards", "score", "a game that ends"],
  ["source=deck&deck=4096&score=cards", "deck", "1 GB"],
  ["source=die&weights=1,2", "weights", "6 faces"],
  ["view=simulate&games=1e19", "games", "2^63"],
  ["view=table&length=9", "length", "64 patterns"],
]) {
  at(hash, `bad input gets its message at its field: ${hash}`, async (page) => {
    await page.locator(".problem").waitFor();
    assert.ok((await page.textContent(`#${field}-field`)).includes(words), await page.textContent(".problem"));
    assert.equal(await page.getAttribute(`#${field}`, "aria-invalid"), "true");
  });
}

const MARKUP = "<img/src=x>";
at(new URLSearchParams({ source: "die", die: `${MARKUP},b`, a: `${MARKUP},b` }), "users' text stays text", async (page, see) => {
  await page.click("#deal");
  await see("1 dealt game");
  for (const view of ["Why", "Table"]) {
    await page.getByRole("link", { name: view }).click();
    await page.locator(".report svg").waitFor();
    await see(MARKUP);
  }
  assert.equal(await page.locator("img").count(), 0);
});

at("a=HTHHT", "every view fits a phone", async (page) => {
  for (const [view, part] of [["Play", "#score-rows tr"], ["Why", "#why svg"], ["Simulate", "#start"], ["Table", "#table svg"]]) {
    await page.getByRole("link", { name: view, exact: true }).click();
    await page.locator(part).first().waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340, view);
  }
}, { viewport: { width: 340, height: 700 }, colorScheme: "dark" });
