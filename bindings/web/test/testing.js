import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { PAGE, downloaded, launch } from "./browser.js";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };
export const browser = await launch();
after(() => browser.close());

/** A test of the page at an address, in a browser that has stored nothing. It must throw nothing, and fetch nothing. */
export function at(hash, name, check, { script, ...options } = {}) {
  test(name, async () => {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    const page = await context.newPage();
    const faults = [];
    page.setDefaultTimeout(Number(process.env.PAGE_TIMEOUT ?? 120_000));
    page.on("pageerror", (error) => faults.push(error));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => /^(blob|data):/.test(request.url()) || request.isNavigationRequest() || faults.push(request.url()));
    try {
      if (script) await page.addInitScript(script);
      await page.goto(`${PAGE}#${hash}`);
      await check(page, (text) => page.getByText(text).filter({ visible: true }).first().waitFor());
    } finally {
      await context.close();
    }
    assert.deepEqual(faults, []);
  });
}

export const saved = async (page) => JSON.parse(readFileSync(await downloaded(page, "JSON")));
export const look = (page, view) => page.getByRole("link", { name: view }).first().click();
export const values = (page, ...ids) => Promise.all(ids.map((id) => page.inputValue(`#${id}`)));

export async function press(page, keys) {
  for (const key of keys) await page.keyboard.press(key);
}
