// Nothing is lost.

import assert from "node:assert/strict";
import { at, look, saved } from "./testing.js";

at("games=1e6", "results outlast other views, retyping, a mistyped size and a reload, but not another game", async (page, see) => {
  await page.click("#deal");
  await see("1 dealt game");
  await look(page, "Simulate");
  await page.click("#start");
  await see("Done.");
  const simulation = await saved(page);
  const isAllThere = async () => {
    await look(page, "Play");
    await see("1 dealt game");
    await look(page, "Simulate");
    await see(`Done. Seed ${simulation.seed}.`);
    assert.deepEqual(await saved(page), simulation);
  };

  for (const view of ["Why", "Table"]) await look(page, view);
  await isAllThere();
  await page.fill("#games", "1e6x");
  await page.click("#start");
  await page.locator("#games-field .problem").waitFor();
  await page.fill("#a", "HHX");
  await page.locator("#a-field .problem").waitFor();
  for (const [field, text] of [["a", "hhh "], ["b", "T-H-H"], ["heads", "0.5"]]) await page.fill(`#${field}`, text);
  await isAllThere();
  await page.reload();
  await isAllThere();

  await page.fill("#b", "HTT");
  await look(page, "Play");
  await see("0 dealt games");
  await look(page, "Simulate");
  assert.equal(await page.textContent("#simulate-report"), "");
});

at("view=simulate&games=1e15", "a run goes on behind other views, and through a slip, until another is started", async (page, see) => {
  const games = async () => parseInt((await page.textContent("#speed")).replaceAll(",", ""));
  await page.click("#start");
  await see("games a second");
  await look(page, "Why");
  await see("Once a T falls");
  const before = await games();
  await page.fill("#a", "HHH ");
  await look(page, "Simulate");
  while ((await games()) === before) await page.waitForTimeout(50);
  assert.ok((await games()) > before);
  await see("Playing…");

  await page.fill("#a", "HH");
  await page.locator("#start:enabled").waitFor();
  await page.fill("#a", "HHH");
  await see("Playing…");

  await page.fill("#a", "HTH");
  await page.fill("#games", "1000");
  await page.click("#start");
  await see("Done.");
  await page.fill("#a", "HHH");
  await see("Stopped. Seed");
});

at("view=table&length=4", "Back keeps the scroll position", async (page, see) => {
  const cell = page.getByRole("link", { name: "HHHH v TTTT" });
  await cell.scrollIntoViewIfNeeded();
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  const scrolled = await page.evaluate(() => scrollY);
  assert.ok(scrolled > 200);
  await cell.click();
  await see("HHHH v TTTT on");
  assert.ok((await page.evaluate(() => scrollY)) < scrolled);
  await page.goBack();
  await page.waitForFunction((wanted) => scrollY === wanted, scrolled);
  await page.reload();
  await page.waitForFunction((wanted) => scrollY === wanted, scrolled);
});
