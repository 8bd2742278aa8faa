import { execFileSync, spawnSync } from "node:child_process";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

export const PAGE = new URL("../../../target/web/penney.html", import.meta.url);
const PENNEY = process.env.PENNEY ?? new URL("../../../target/release/penney", import.meta.url).pathname;

const onThePath = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onThePath("chromium"), args: ["--disable-gpu", "--disable-quic"] });
}

/** Puppeteer drives an ordinary Firefox, where Playwright needs a build of its own. */
export function launchFirefox() {
  return puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? onThePath("firefox-esr") });
}

/** What the native command prints as JSON. */
export function command(words) {
  return JSON.parse(spawnSync(PENNEY, [...words.split(" "), "--quiet", "--format", "json"], { encoding: "utf8" }).stdout);
}

export async function downloaded(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: button, exact: true }).click()]);
  return file.path();
}
