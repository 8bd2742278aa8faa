// Real tosses.

import assert from "node:assert/strict";
import { command, downloaded } from "./browser.js";
import { at, look, press } from "./testing.js";

const sheet = (text) => ({ name: "class.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Waits until the sequence is these games, with a bar between them. */
function sequenceIs(page, games) {
  const joined = (wanted) => [...document.querySelectorAll("#sequence .tokens")].map((game) => game.textContent).join("|") === wanted;
  return page.waitForFunction(joined, games);
}

at("a=HH&b=TH", "tosses have their own score and the command's verdict, and go out and come in as a CSV", async (page, see) => {
  await button(page, "H").click();
  await page.click("#deal");
  await press(page, ["h", "T", "h", "h", "Backspace", "t", "t", "h", "t"]);
  await sequenceIs(page, "HH|TH|TTH|T");
  await see("1 dealt game");
  assert.deepEqual(await page.locator("#real-rows td:nth-child(2)").allTextContents(), ["1", "2"]);
  await press(page, "h".repeat(23));
  await see("15 real games");
  const csv = await downloaded(page, "Save CSV");
  const { verdict, p_value: pValue, games } = command(`sim HH TH --input ${csv}`);
  assert.equal(games, 15);
  await page.locator("#verdict", { hasText: `Verdict: ${verdict} (p = ${Number(pValue.toPrecision(2)).toExponential()})` }).waitFor();

  page.once("dialog", (dialog) => dialog.accept());
  await page.click("#clear");
  await see("0 real games");
  await page.setInputFiles("#input", csv);
  await see("15 real games");
  await page.setInputFiles("#input", sheet("H\nT\nwhat\nH"));
  await page.locator("#real .problem", { hasText: "line 3" }).waitFor();
  await see("15 real games");
});

at("a=HH&b=TH", "tosses outlast a reload, Back and other patterns, and are replaced only if that is confirmed", async (page, see) => {
  await see("0 so far");
  await press(page, "hhtth");
  await page.reload();
  await sequenceIs(page, "HH|TTH");
  await look(page, "Why");
  await page.goto("about:blank");
  await page.goBack();
  await page.goBack();
  await sequenceIs(page, "HH|TTH");
  await page.fill("#b", "HT");
  await sequenceIs(page, "HH|TTH");
  await see("1 real game");

  for (const replace of [() => page.click("#clear"), () => page.setInputFiles("#input", sheet("H\nT\n"))]) {
    await Promise.all([page.waitForEvent("dialog").then((dialog) => dialog.dismiss()), replace()]);
    await see("5 so far");
  }
  const other = await page.context().newPage();
  await other.goto(page.url());
  await button(other, "T").click();
  await see("6 so far");
});

at("", "where storage is refused, the page says so, and warns before it is left", async (page, see) => {
  await button(page, "H").click();
  await see("will not keep your tosses");
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.evaluate(() => void setTimeout(() => location.reload()))]);
  assert.equal(dialog.type(), "beforeunload");
  await dialog.dismiss();
  await see("1 so far");
}, {
  script: () => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("refused", "SecurityError");
        },
      });
    }
  },
});

at("a=HH&b=TH", "any toss can be changed, deleted or put in", async (page, see) => {
  await see("0 so far");
  await press(page, "hhtth");
  for (const [toss, choice, games] of [["1, H", "Change to T", "TH|TTH"], ["3, T", "Delete it", "TH|TH"], ["1, T", "Insert H", "HTH|TH"], ["2, T", "Cancel", "HTH|TH"]]) {
    await button(page, `Correct toss ${toss}`).click();
    await button(page, choice).click();
    await sequenceIs(page, games);
  }
  await page.click("#undo");
  await sequenceIs(page, "TH|TH");
});

at("source=die&die=d20", "a face of two digits is one throw", async (page, see) => {
  await button(page, "7").click();
  await press(page, ["1", "2", "Enter", "1", "Enter", "2", "0", "2", "5"]);
  await see("25 is not a face");
  await see("4 so far");
  await sequenceIs(page, "712120");
  assert.deepEqual(await page.locator("#sequence .symbol").allTextContents(), ["7", "12", "1", "20"]);
});

for (const text of ["Class 7\nNo.;Ann;Bo\n1;heads;tails\n2;heads;tails\n3;tails;heads\n", "Ann,Bo\nH,T\nH,T\nT,H\nT,\n", "n Bo\n1 T\n2 T\n3 H\n"]) {
  at("a=HH&b=TH", `a sheet with several columns asks which: ${JSON.stringify(text)}`, async (page, see) => {
    await see("0 so far");
    await page.setInputFiles("#input", sheet(text));
    await page.getByRole("button", { name: "Bo" }).click();
    await sequenceIs(page, "TTH");
  });
}

at("a=HH&b=TH", "a long sequence is shown from its end, and all of it can be reached", async (page, see) => {
  await see("0 so far");
  await page.setInputFiles("#input", sheet("H\n".repeat(1500)));
  await see("Verdict: fail");
  await page.getByRole("button", { name: "Show more" }).click();
  await button(page, "Correct toss 1, H").waitFor();
});
