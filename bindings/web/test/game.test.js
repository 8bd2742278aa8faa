// The game is the one in the fields and in the address.

import assert from "node:assert/strict";
import { at, look, values } from "./testing.js";

for (const [hash, title] of [
  ["", "HHH v THH on a fair coin"],
  ["source=die", "66 v 16 on a die"],
  ["source=deck&b=RRB&score=cards", "BBB v RRB on a deck of 26 red and 26 black; most cards"],
  ["a=THH&b=HTH+HHT&heads=0.6&flips=9", "THH v HTH v HHT on a coin with heads at 3/5 thrown 9 times"],
  ["a=BBB&b=RBB", "BBB v RBB on a deck"],
  ["source=die&die=d20&a=20,20&b=1,20+2,20", "20,20 v 1,20 v 2,20"],
  ["b=THH&heads=p", "with heads at p"],
  ["b=THH&heads=0.1..0.9", "each of 19 biases"],
]) {
  at(`view=why&${hash}`, `a link of the earlier form opens, and so does what the page makes of it: ${hash}`, async (page, see) => {
    await see(title);
    await page.reload();
    await see(title);
  });
}

at("source=die&view=why", "each player has a field, in which spaces are only separators", async (page, see) => {
  await page.fill("#a", "6, 6");
  await page.fill("#b", "5, 6");
  await see("66 v 56 on");
  await page.getByRole("button", { name: "Add a player" }).click();
  await page.keyboard.type("1 2");
  await see("66 v 56 v 12 on");
  await page.reload();
  await see("66 v 56 v 12 on");
  await page.getByRole("button", { name: "Remove player 3" }).click();
  await see("66 v 56 on");
});

at("", "a new player joins the best reply to the pattern that was just typed", async (page, see) => {
  await see("the best reply, THH");
  await page.fill("#a", "HTT");
  await page.click("#add");
  await page.locator("#player-3").waitFor();
  assert.deepEqual(await values(page, "b"), ["HHT"]);
});

at(new URLSearchParams({ view: "table", source: "die", die: "light blue,red", length: 2 }), "a cell opens faces with spaces", async (page, see) => {
  await page.getByRole("link", { name: "red,red v light blue,red" }).click();
  await see("red,red v light blue,red on");
});

at("a=HTH&b=HHT", "the patterns outlast a change of source, and Back undoes it", async (page, see) => {
  await page.selectOption("#source", "deck");
  assert.deepEqual(await values(page, "a", "b"), ["RBR", "RRB"]);
  await page.selectOption("#source", "die");
  await see("You take 66");
  await page.reload();
  await page.fill("#die", "d20");
  await see("You take 20,20");
  await page.selectOption("#source", "coin");
  assert.deepEqual(await values(page, "a", "b"), ["HTH", "HHT"]);
  await page.goBack();
  await page.goBack();
  await see("You take RBR. Your friend takes RRB.");
});

at("source=deck", "the link that is copied has HHH on a deck", async (page, see) => {
  await page.fill("#a", "HHH");
  await page.getByRole("button", { name: "Copy link" }).click();
  await see("Copied");
  const friend = await page.context().newPage();
  await friend.goto(await page.evaluate(() => navigator.clipboard.readText()));
  assert.deepEqual(await values(friend, "source", "a"), ["deck", "HHH"]);
}, { permissions: ["clipboard-read", "clipboard-write"] });

at("view=table", "no choice from a list leads into an error", async (page) => {
  for (const source of ["coin", "die", "deck"]) {
    await page.selectOption("#source", source);
    for (const score of ["first", "tricks", "cards", "matches"]) {
      await page.selectOption("#score", score);
      await page.locator("#table h3", { hasText: new RegExp(`${source}.*; (most )?${score}`) }).waitFor();
      assert.deepEqual(await page.locator(".problem").allTextContents(), []);
    }
  }
});

for (const [hash, field, words] of [
  ["a=HXH", "a", "'X'; spell it with H and T."],
  ["a=HXH&b=THH", "a", "'X'"],
  ["view=why&b=HXH", "b", "'X'"],
  ["b=THH+HH|T", "player-3", "write HH+TT."],
  ["b=HHH", "b", "given twice"],
  ["b=HH%2B", "b", "both sides"],
  ["a=H?H", "b", "type a friend's pattern"],
  ["source=coin&a=BBB&b=RBB", "a", "choose a deck"],
  ["heads=2", "heads", "“Chance of heads”"],
  ["heads=x", "heads", "“Chance of heads”"],
  ["stay=1", "heads", "“Chance of heads”"],
  ["flips=0", "flips", "“Throws a game”"],
  ["source=deck&deck=4096&score=cards", "b", "1 GB"],
  ["source=die&weights=1,2", "weights", "6 faces"],
  ["view=simulate&games=1e19", "games", "2^63"],
  [`view=simulate&a=${"H".repeat(31)}&b=${"T".repeat(31)}`, "games", "give “Games”."],
  ["view=simulate&seed=x", "seed", "“Seed”"],
  ["view=table&length=9", "length", "64 patterns"],
]) {
  at(hash, `bad input gets a message in the page's words, at its field: ${hash}`, async (page) => {
    const text = await page.textContent(".problem");
    assert.ok((await page.textContent(`#${field}-field`)).includes(words), text);
    assert.doesNotMatch(text, /`|--|shell|argument|precision|command/);
    assert.equal(await page.getAttribute(`#${field}`, "aria-invalid"), "true");
  });
}

at("", "quick typing does not flood the history, and its end reaches the address", async (page) => {
  await look(page, "Simulate");
  await page.locator("#seed").pressSequentially("1".repeat(150));
  await page.waitForURL(/seed=1{150}/);
  assert.ok((await page.evaluate(() => window.writes)) < 100);
  await page.fill("#seed", "2");
  await page.reload();
  await page.waitForURL(/seed=2/);
}, {
  script: () => {
    const replaceState = history.replaceState.bind(history);
    window.writes = 0;
    history.replaceState = (...given) => {
      window.writes += 1;
      replaceState(...given);
    };
  },
});
