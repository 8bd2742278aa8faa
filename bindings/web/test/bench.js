// Times the page beside the command. The two take turns, and each one's best time counts.

import { readFileSync, statSync } from "node:fs";
import { PAGE, command, downloaded, launch } from "./browser.js";

const GAMES = 5e9;
const browser = await launch();
const [loads, ours, theirs] = [[], [], []];
for (let round = 0; round < 5; round++) {
  const page = await browser.newPage();
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 }));
  await page.goto(PAGE.href);
  const ready = await page.waitForFunction(() => !document.getElementById("board").hidden && performance.now());
  loads.push(await ready.jsonValue());
  await page.goto(`${PAGE}#view=simulate&games=${GAMES}`);
  await page.click("#start");
  const started = performance.now();
  await page.getByText("Done.").waitFor();
  const seconds = (performance.now() - started) / 1000;
  ours.push(JSON.parse(readFileSync(await downloaded(page, "JSON"))).games / seconds);
  theirs.push(GAMES / command(`sim HHH THH --games ${GAMES} --threads 1 --backend portable`).run.seconds);
  await page.close();
}
await browser.close();
const [page, native] = [Math.max(...ours), Math.max(...theirs)];
console.log("| What | Measured |\n|---|---|");
console.log(`| The file | ${(statSync(PAGE).size / 1e6).toFixed(1)} MB |`);
console.log(`| From opening it to the first reply | ${(Math.min(...loads) / 1000).toFixed(2)} s |`);
console.log(`| HHH v THH on one worker, from Start to Done | ${page.toExponential(1)} games/s: ${Math.round((100 * page) / native)}% of the native \`portable\` back end |`);
