// The page at a phone's width.

import assert from "node:assert/strict";
import { PHONE, at, look } from "./testing.js";

/** Where each control is on the page. */
function places(page) {
  const controls = "#game input, #game select, #game button, nav a, #deal, #sides button, #undo, #clear, #save, #start, #stop";
  return page.$$eval(controls, (all) => all.map((control) => control.getBoundingClientRect()).map(({ x, y, width }) => [x, width && y + scrollY, width]));
}

at("", "taps at one spot all reach one button, while games end and fall", async (page, see) => {
  await see("0 so far");
  await page.locator("#score-rows td", { hasText: "%" }).first().waitFor();
  const before = await places(page);
  await page.click("#deal");
  const tails = page.getByRole("button", { name: "T", exact: true });
  await tails.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await tails.boundingBox();
  for (let tap = 0; tap < 60; tap++) await page.touchscreen.tap(tap % 5 < 3 ? x + width / 2 : x - width / 2, y + height - 2);
  await see("12 real games");
  assert.equal((await page.locator("#sequence .symbol").allTextContents()).join(""), "TTTHH".repeat(12));
  await see("1 dealt game");
  assert.deepEqual(await places(page), before);
}, { ...PHONE, reducedMotion: "no-preference" });

at("view=simulate", "nothing moves when an error comes and goes", async (page) => {
  await page.click("#more summary");
  const before = await places(page);
  for (const field of ["a", "heads", "flips", "games"]) {
    const good = await page.inputValue(`#${field}`);
    await page.fill(`#${field}`, "what is this, if not a very long mistake");
    await page.locator(`#${field}-field .problem`).waitFor();
    assert.deepEqual(await places(page), before, field);
    await page.fill(`#${field}`, good);
    await page.locator(".problem").waitFor({ state: "detached" });
  }
  assert.deepEqual(await places(page), before);
}, PHONE);

at("source=deck&score=cards", "a deck's game and its result are on the first screen, with the chance in sight", async (page, see) => {
  const isInSight = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return x + width <= PHONE.viewport.width && y + height <= PHONE.viewport.height;
  };
  await see("0 dealt games");
  await page.click("#deal");
  await see("Points: you");
  assert.equal(await page.evaluate(() => scrollY), 0);
  assert.ok(await isInSight(page.locator("#result")));
  await look(page, "Why");
  assert.ok(await isInSight(page.locator("#why td", { hasText: "0.99998" })));
}, PHONE);

for (const [hash, width] of [["a=HTHHT&games=1e6", 390], ["source=deck&length=4&games=1e5", 390], ["source=die&die=d20&games=100", 340]]) {
  at(hash, `every view fits ${width} pixels, with no text in a picture under 11: ${hash}`, async (page) => {
    for (const [view, part] of [["Play", "#score-rows tr"], ["Why", "#why svg"], ["Simulate", "#simulate svg"], ["Table", "#table svg"]]) {
      await look(page, view);
      if (view === "Simulate") await page.click("#start");
      await page.locator(part).first().waitFor();
      const sizes = await page.$$eval("section:not([hidden]) svg text", (texts) => texts.map((text) => text.getScreenCTM()).map(({ a, b }, at) => Math.hypot(a, b) * texts[at].getAttribute("font-size")));
      assert.ok(view === "Play" || (sizes.length > 0 && Math.min(...sizes) >= 11), `${view}: ${Math.min(...sizes)}`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, view);
    }
  }, { viewport: { width, height: 700 }, colorScheme: "dark" });
}
