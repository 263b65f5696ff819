// Odd names, the keyboard, a narrow screen and a large field.

import assert from "node:assert/strict";

import { button, link, rows, served, type } from "./fixtures.js";
import { act, settled } from "./harness.js";

const PAGES = [
  "/",
  "/?event=joust",
  "/?event=melee",
  "/knights",
  "/book",
  "/rules",
  "/events",
  "/sweep",
  "/print",
  "/players",
];

async function assertFits(page) {
  const [needed, room] = await page.evaluate(() => [document.documentElement.scrollWidth, window.innerWidth]);
  assert(needed <= room, `${page.url()} is ${needed} pixels wide`);
  assert.doesNotMatch(await page.locator("main").innerText(), /went wrong|needs mending/, page.url());
}

served("names stay text on every page", null, async (table) => {
  const names = [
    "<img src=x onerror=alert(1)>",
    `Sir "Odo" & <b>Son</b>`,
    "{{ token }} 100%",
    "a:b=c#d+e?",
    "سير علي",
    "W".repeat(90),
  ];
  const page = await table.open("/", 380);
  await page.getByLabel("Title").fill("</title><img src=x>");
  await page.getByLabel("paste a table").fill(JSON.stringify(names.map((name) => ({ name, level: 5, ac: 3 }))));
  await act(button(page, "Start with these knights"));
  for (const name of names) {
    await page.goto(table.link("/book"));
    await page.getByRole("link", { name: `To win: ${name} at` }).click();
    await page.getByLabel("Who", { exact: true }).fill("<img src=x>");
    await page.getByLabel("Stake").fill("1");
    await act(button(page, "Take the bet"));
    await page.goto(table.link("/knights"));
    await page.getByLabel(`Level of ${name}`, { exact: true }).fill("6");
    await act(button(page, "Save"));
  }
  await link(page, "The lists").click();
  await act(button(page, "Roll the round"));
  for (const path of PAGES) {
    await page.goto(table.link(path));
    await assertFits(page);
    assert.equal(await page.locator("img[src=x], b:text-is('Son')").count(), 0, path);
  }
  for (const name of names) assert((await page.locator("#bets").innerText()).includes(name), name);
  assert.equal(await page.title(), "</title><img src=x>");
});

served("results are recorded and a bet is taken by keyboard alone", [], async (table) => {
  const page = await table.open("/");
  const tabTo = async (target) => {
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      assert(presses < 100, "the keyboard never reaches it");
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(page.locator(".rival button").first());
  // After each result the focus is on the next card, so Enter alone goes through the round.
  for (const left of [7, 6]) {
    await page.keyboard.press("Enter");
    await page.locator(".round:first-child .due").nth(left).waitFor({ state: "detached" });
  }
  await page.keyboard.press("Shift+Tab");
  await type(page, "3\t\t8\n");
  await page.locator(".round:first-child .due").nth(5).waitFor({ state: "detached" });
  const last = rows(table.read("results.csv"))[2];
  assert.deepEqual([last.winner, last.score_a, last.score_b], [last.b, "3", "8"]);

  await page.goto(table.link("/book"));
  await settled(page);
  await tabTo(page.locator("a.price").first());
  await page.keyboard.press("Enter");
  await page.locator("#slip").waitFor();
  await type(page, "Mike\t2gp\n");
  await page.locator("#bets", { hasText: "Mike" }).waitFor();
});

for (const game of ["planchet", "vionhous"]) {
  served(`every page of ${game} fits 380 pixels and works with 200 knights`, null, async (table) => {
    const page = await table.open("/", 380);
    await assertFits(page);
    await page.getByLabel("Game").selectOption(game);
    await page.getByLabel("How many").fill("200");
    await act(button(page, "Generate knights"));
    await act(page.locator("#roll-round"));
    assert(rows(table.read("results.csv")).length >= 72);
    for (const path of PAGES) {
      await page.goto(table.link(path));
      await assertFits(page);
      const unnamed = await page
        .locator("input:not([type=hidden]), select, textarea")
        .evaluateAll((controls) =>
          controls.filter((control) => !control.labels.length && !control.ariaLabel).map((control) => control.name),
        );
      assert.deepEqual(unnamed, [], path);
    }
  });
}

served("a large bracket lists the round in play, and keeps its last rounds in a tree", null, async (table) => {
  table.write("many.csv", table.run("generate", "--knights", "40", "--seed", "1"));
  table.run("start", ".", "many.csv", "--seed", "3", "--runs", "2k");
  const page = await table.open("/");
  const titles = (where) => page.locator(where).allTextContents();
  // 40 knights in 64 places have 24 byes, and so 8 matches.
  assert.equal(await page.locator("[id='due-Round%20of%2064'] .meeting").count(), 8);
  assert.deepEqual(await titles(".round h4"), ["Round of 16", "Quarter-finals", "Semifinals", "The final"]);
  for (let round = 0; round < 2; round++) await act(button(page, "Roll the round"));
  assert.deepEqual(await titles("#draw details[id] > summary"), ["Round of 32", "Round of 64"]);
  assert.equal(await page.locator(".round .due").count(), 8);
});
