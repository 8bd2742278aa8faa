// A short run through every view, in Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PAGE, command, launchFirefox } from "./browser.js";

test("Firefox plays, keeps tosses, explains, simulates and maps", async (context) => {
  const browser = await launchFirefox();
  context.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error));
  const see = (text) => page.waitForFunction((wanted) => document.body.innerText.includes(wanted), {}, text);

  await page.goto(`${PAGE}#games=1e6&seed=1`);
  await see("0 dealt games");
  await page.click("#deal");
  await see("1 dealt game");
  for (const key of "thh") await page.keyboard.press(key);
  await see("1 real game");
  await page.reload();
  await see("1 real game");
  await page.click("#why-link");
  await see("Once a T falls");
  await page.click("#simulate-link");
  await page.click("#start");
  await see("Done.");
  await see(command("sim HHH THH --games 1e6 --seed 1").players[0].count.toLocaleString("en"));
  await page.click("#table-link");
  await page.locator('a[aria-label="HHT v HTT"] rect').click();
  await see("HHT v HTT on");
  assert.deepEqual(faults, []);
});
