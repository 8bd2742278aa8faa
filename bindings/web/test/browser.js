import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export const PAGE = new URL("../../../target/web/penney.html", import.meta.url);
const PENNEY = process.env.PENNEY ?? new URL("../../../target/release/penney", import.meta.url).pathname;

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** What the native command prints as JSON. */
export function command(words) {
  return JSON.parse(execFileSync(PENNEY, [...words.split(" "), "--quiet", "--format", "json"], { encoding: "utf8" }));
}

export async function downloaded(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: button, exact: true }).click()]);
  return file.path();
}
