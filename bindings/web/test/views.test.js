// What each view shows.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { PAGE, command, downloaded } from "./browser.js";
import { at, browser, look, saved } from "./testing.js";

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

at("a=HHHHHHH&b=TTTTTTT", "a second press finishes the game on show, and counts only that", async (page, see) => {
  await see("0 dealt games");
  await page.click("#deal");
  await page.locator("#track .symbol").first().waitFor();
  await page.click("#deal");
  await see("1 dealt game");
  assert.match(await page.textContent("#result"), /win with/);
  assert.equal(await page.locator("#track [data-run]").count(), 7);
}, { reducedMotion: "no-preference" });

at("source=deck&score=cards", "a deck is dealt whole, in tricks that add up to the points", async (page, see) => {
  await see("the best reply, RBB");
  await see("Most cards wins. When your pattern appears");
  await page.click("#deal");
  await see("Points: you");
  assert.equal(await page.locator("#track .symbol", { hasText: "R" }).count(), 26);
  const cards = { you: 0, them: 0, left: 0 };
  for (const trick of await page.locator("#track .group").all()) {
    cards[(await trick.locator("small").textContent()).split(" ")[0]] += await trick.locator(".symbol").count();
  }
  assert.ok((await page.textContent("#result")).endsWith(`you ${cards.you}, them ${cards.them}.`));
  assert.equal(cards.you + cards.them + cards.left, 52);
});

at("a=HHHH%2BT&b=HHHHH", "only the pattern that appeared is marked, of a player's several", async (page, see) => {
  for (let game = 1; game <= 5; game++) {
    await page.click("#deal");
    await see(`${game} dealt game`);
    assert.match((await page.locator("#track [data-run]").allTextContents()).join(""), /^(T|HHHH)$/);
  }
});

for (const hash of ["a=THH&b=HTH+HHT", "a=H?H&b=TTT", "a=HH&b=HT&own-coins=true", "stay=3/4"]) {
  at(`view=why&${hash}`, `there is a diagram of ${hash}`, (page) => page.locator("#why svg", { hasText: "start" }).waitFor());
}

at("view=why&source=deck&a=RBB&b=BBB", "downloads are named for their game, and stand above the result", async (page, see) => {
  await see("RBB wins 99.49%");
  const button = page.getByRole("button", { name: "CSV", exact: true });
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  assert.equal(file.suggestedFilename(), "RBB-v-BBB-deck-52-odds.csv");
  assert.ok((await button.boundingBox()).y < (await page.locator("#why table").first().boundingBox()).y);
});

for (const [hash, words] of [
  ["games=3e8", "HHH THH --games 3e8"],
  ["a=THH&b=HTH+HHT&heads=0.501&games=1234567", "THH HTH HHT --heads 0.501 --games 1234567"],
  ["source=die&a=66&b=56&games=30", "66 56 --die d6 --games 30"],
  ["source=deck&a=BRB&score=cards&games=1e6", "BRB RRB --score cards --games 1e6"],
  ["source=deck&deck=70,34&a=BB&b=RB&games=1e5", "BB RB --deck 70,34 --games 1e5"],
  ["a=HH&b=HT&flips=20000&score=matches&games=1e4", "HH HT --flips 20000 --score matches --games 1e4"],
  ["a=H?H&b=TT%2BHHT&stay=0.9,0.6&own-coins=true&games=1e5", "H?H TT+HHT --stay 0.9,0.6 --own-coins --games 1e5"],
  ["source=die&die=abc&transitions=1,1,0;1,1,2;2,0,1&a=ab&b=ca&games=1e5", "ab ca --die abc --transitions 1,1,0;1,1,2;2,0,1 --games 1e5"],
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
  const statusAtOnce = await page.evaluate(() => {
    document.getElementById("stop").click();
    return document.getElementById("simulate-status").textContent;
  });
  assert.equal(statusAtOnce, "Stopping…");
  await see("Stopped.");
  assert.doesNotMatch(await page.textContent("#simulate"), /worker|shard|part \d|parts/);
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

const MARKUP = "<img/src=x>";
at(new URLSearchParams({ source: "die", die: `${MARKUP},b`, a: `${MARKUP},b` }), "users' text stays text", async (page, see) => {
  await page.click("#deal");
  await see("1 dealt game");
  for (const view of ["Why", "Table"]) {
    await look(page, view);
    await page.locator(".report svg:visible").waitFor();
    await see(MARKUP);
  }
  assert.equal(await page.locator("img").count(), 0);
});
