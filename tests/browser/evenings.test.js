// An evening of each game, from the upload to the settling.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { button, download, figure, link, rows, served, type } from "./fixtures.js";
import { ROOT, act, settled } from "./harness.js";

async function begin(table, give) {
  const page = await table.open("/");
  await page.getByLabel("Title").fill("The Spring Lists");
  await page.getByText("House rules, sheet and seed").click();
  await page.getByLabel("Seed").fill("3");
  await give(page);
  await act(button(page, "Start with these knights"));
  await page.getByRole("heading", { name: "The Spring Lists" }).waitFor();
  // Fewer runs make the prices firm sooner.
  table.write("evening.toml", table.read("evening.toml").replace(/runs = \d+/, "runs = 20000"));
  await page.reload();
  return page;
}

/** Clicks a price, and bets 10 gp at it. Gives the price as a fraction. */
async function bet(page, who, selection) {
  await settled(page);
  const price = page.getByRole("link", { name: `${selection} at ` });
  const [won, staked] = (await price.innerText()).replace("evens", "1/1").split("/").map(Number);
  await price.click();
  await page.getByLabel("Who", { exact: true }).fill(who);
  await page.getByLabel("Stake").fill("10 gp");
  await settled(page);
  await act(button(page, "Take the bet"));
  return [won, staked];
}

/** Rolls whatever is left, by the page's own buttons. */
async function playOut(page) {
  const buttons = [
    "#roll-round",
    "button:text-is('Fight it to the end')",
    "a:text('On to the')",
    "a:text-is('Settle up')",
  ];
  for (;;) {
    const next = page.locator(buttons.join(", ")).first();
    const words = await next.innerText();
    if (words === "Settle up") return next.click();
    if (words.startsWith("On to"))
      await Promise.all([next.click(), next.waitFor({ state: "attached" }), settled(page)]);
    else await act(next);
  }
}

/** What the table of accounts pays a player, in coppers. */
async function paid(page, who) {
  const text = await page.locator("#accounts tr", { hasText: who }).locator("td").nth(1).innerText();
  const coins = [...text.replaceAll(",", "").matchAll(/(\d+) (gp|sp|cp)/g)];
  return coins.reduce((sum, [, count, coin]) => sum + count * { gp: 100, sp: 10, cp: 1 }[coin], 0);
}

served("an evening of Planchet is played from an upload to the settling", null, async (table) => {
  const file = join(ROOT, "data/planchet_knights.csv");
  const original = readFileSync(file, "utf8");
  const page = await begin(table, (page) => page.locator("[name=roster]").setInputFiles(file));
  assert.deepEqual(
    rows(table.read("knights.csv")).map((row) => row.name),
    rows(original).map((row) => row.name),
  );

  await link(page, "The book").click();
  const [won, staked] = await bet(page, "Mike", "To win: Sir Piers");
  await bet(page, "Anna", "To win: Sir Darwin");
  assert.match(await page.locator("#exposure").innerText(), /stands to lose[^]*Stakes taken\s+20 gp/);

  // Sir Piers wins the sword by one click in each of his four matches.
  await link(page, "The lists").click();
  for (let round = 0; round < 4; round++) {
    await act(page.getByRole("button", { name: "Sir Piers beats" }));
    if (round < 3) await act(button(page, "Roll the round"));
  }
  await page.locator("#events", { hasText: "Sword Sir Piers" }).waitFor();

  const [first, second] = await page.locator(".rival .who").allInnerTexts();
  assert.match(await page.locator(".needs").first().innerText(), /^needs \d+/);
  await page.getByLabel(`${first}'s score`).fill("1");
  await page.getByLabel(`${second}'s score`).fill("2");
  await act(button(page, `${second} wins`));
  const last = () => rows(table.read("results.csv")).at(-1);
  assert.deepEqual([last().a, last().winner, last().score_a, last().score_b], [first, second, "1", "2"]);

  // The telling is of the very result that was saved, and an undo takes both away.
  const before = table.read("results.csv");
  await act(button(page, "Roll this match"));
  const told = await page.locator("#telling").innerText();
  assert.match(told, last().winner === "draw" ? /draw/ : new RegExp(`${last().winner} beats`));
  assert.match(told, /rolls \d+, needing \d+/);
  await act(button(page, "Undo"));
  assert.equal(table.read("results.csv"), before);
  assert.equal(await page.locator("#telling").count(), 0);

  await playOut(page);
  await page.getByText("every bet is decided").waitFor();
  assert.equal(await paid(page, "Mike"), 1000 + Math.floor((1000 * won) / staked));
  assert.equal(await paid(page, "Anna"), 0);
  assert.equal(readFileSync(file, "utf8"), original);
});

served("an evening of Vionhous is played from a pasted table to the settling", null, async (table) => {
  const pasted = readFileSync(join(ROOT, "data/vionhous_knights.csv"), "utf8").replaceAll(",", "\t");
  const page = await begin(table, (page) => page.getByLabel("paste a table").fill(pasted));
  const honour = (name) => figure(page.locator("#honour tr", { hasText: name }).locator("td").first());

  await link(page, "The book").click();
  await link(page, "Whole tournament").click();
  const [won, staked] = await bet(page, "Mike", "Champion: Sir Amaury");

  await link(page, "The lists").click();
  await act(page.getByRole("button", { name: /^Challenge / }).first());
  const names = await page.locator(".rival .who").allInnerTexts();
  const before = await Promise.all(names.map(honour));
  await act(button(page, `${names[0]} wins`));
  assert.deepEqual(await Promise.all(names.map(honour)), [before[0] + 1, before[1] - 1]);

  await playOut(page);
  await page.getByText("every bet is decided").waitFor();
  const returned = await paid(page, "Mike");
  await link(page, "The lists").click();
  const champions = await page.locator("#winners p").allInnerTexts();
  const honours = (await page.locator("#honour td:nth-child(2)").allInnerTexts()).map(Number);
  assert.equal(
    honours.reduce((sum, own) => sum + own),
    78,
    "honour only changes hands",
  );
  assert.equal(await honour(champions[0]), Math.max(...honours));
  const share = champions.includes("Sir Amaury") ? 1 / champions.length : 0;
  assert.equal(returned, Math.floor((share * 1000 * (won + staked)) / staked));

  await link(page, "Print").click();
  const next = rows((await download(link(page, "Roster, CSV"))).toString());
  assert.equal(Number(next.find((row) => row.name === champions[0]).honour), Math.max(...honours));
});

function giveOdoToMike(table) {
  const roster = table.read("knights.csv").replace("\n", ",player\n");
  table.write("knights.csv", roster.replace(/(Sir Odo.*)/, "$1,Mike"));
}

served("a player's match waits for him, is shown to the players, and can be corrected later", [], async (table) => {
  giveOdoToMike(table);
  const [page, players] = [await table.open("/"), await table.open("/players")];
  await act(button(page, "Roll the round"));
  assert.equal(await button(page, "Roll the round").count(), 0);
  const names = await page.locator(".rival .who bdi[title]").allInnerTexts();
  assert.deepEqual(await players.locator("#next .who bdi[title]").allInnerTexts(), names);
  assert.match(await players.locator("#next .headline").first().innerText(), /^\d+\/\d+$|^evens$/);
  const foe = names.find((name) => name !== "Sir Odo");
  await act(button(page, "Sir Odo wins"));
  await act(button(page, "Roll for the players too"));

  await page.getByText("Correct a result").click();
  await page.getByLabel("The winner", { exact: true }).selectOption(foe);
  await page.getByLabel("The loser", { exact: true }).selectOption("Sir Odo");
  await button(page, "Correct it").click();
  await page.locator("#notice", { hasText: "would drop 1 later result" }).waitFor();
  await page.getByLabel("Drop later results").check();
  await act(button(page, "Correct it"));
  const results = rows(table.read("results.csv"));
  assert.equal(results.length, 8 + 3);
  assert.deepEqual(
    results.filter((row) => [row.a, row.b].includes("Sir Odo")).map((row) => row.winner),
    [foe],
  );
});

served("a group that is over has no chances, and a draw has its price for the players", [], async (table) => {
  giveOdoToMike(table);
  table.run("roll", "--all", "--to-the-end", "--event", "sword");
  table.run("roll");
  const [page, players] = [await table.open("/"), await table.open("/players")];
  assert.equal(await page.locator(".groups table").count(), 4);
  assert.equal(await page.locator(".groups table", { hasText: "Goes on" }).count(), 1);
  assert.equal(await players.locator(".due .place", { hasText: /a draw\d+\/\d+/ }).count(), 3);
});

served("a rolled challenge is told as one result", ["--rules", "vionhous"], async (table) => {
  const page = await table.open("/");
  await act(page.getByRole("button", { name: /^Challenge / }).first());
  await act(button(page, "Roll this match"));
  assert.match((await page.locator("#telling summary").allInnerTexts()).join("\n"), /^.* beats .*$/);
});

served("a player rolls his own dice in a melee, and the table finishes it", [], async (table) => {
  giveOdoToMike(table);
  const page = await table.open("/");
  for (const event of ["sword", "joust"]) table.run("roll", "--all", "--to-the-end", "--event", event);
  await page.getByLabel("Sir Odo's own dice").fill("20 7");
  assert.match(await page.locator(".sides").innerText(), /Team A[^]*Team B/);
  assert.equal(await page.locator(".sides li", { hasText: "Sir Odo" }).locator(".figure").innerText(), "66 hp");
  await act(button(page, "Fight one round"));
  await page.getByRole("heading", { name: "Round 2" }).waitFor();
  assert.match(await page.locator("#telling").textContent(), /Sir Odo rolls 20/);
  await page.getByText("Record a melee").click();
  await page.getByLabel("Winner").selectOption("Sir Odo");
  await act(button(page, "Record the melee"));
  assert.match(await page.locator("#winners").innerText(), /Sir Odo/);
});

served("a double is taken by clicking two prices", [], async (table) => {
  const page = await table.open("/book");
  await page.getByRole("link", { name: "To win: Sir Darwin at" }).click();
  await link(page, "Add a leg").click();
  await page.getByText("Click the next price").waitFor();
  await link(page, "Joust").click();
  await page.locator("#market-joust-win").getByRole("link", { name: "Dame Isaut" }).click();
  await page.getByRole("heading", { name: "A double" }).waitFor();
  await type(page, "Mike\t5gp");
  await act(button(page, "Take the bet"));
  assert.match(table.read("bets.csv"), /Mike,sword\W+joust,win\W+win,Sir Darwin\W+Dame Isaut,5 gp/);
});

served("the report and the handout are downloaded as PDFs", ["--rules", "vionhous"], async (table) => {
  const page = await table.open("/print");
  const pages = [];
  for (const paper of ["#report", "#handout"]) {
    const pdf = (await download(link(page.locator(paper), "PDF, A4"))).toString("latin1");
    assert(pdf.startsWith("%PDF-") && pdf.trimEnd().endsWith("%%EOF"));
    pages.push(Number(pdf.match(/\/Type\s*\/Pages\s*\/Count (\d+)/)[1]));
  }
  assert(pages[0] > pages[1] && pages[1] > 0, `${pages} pages`);
});
