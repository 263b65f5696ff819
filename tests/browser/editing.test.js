// Starting, and changing the knights and the rules.

import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { button, download, figure, link, rows, served } from "./fixtures.js";
import { act, settled } from "./harness.js";

const cell = (page, name) => page.getByLabel(name, { exact: true });
const compared = (page, name, column) => figure(page.locator("#comparison tr", { hasText: name }).locator(column));

/** The chance of winning `event` that the command line gives a knight, as a percentage. */
function chance(table, event, knight, ...flags) {
  const { rows } = JSON.parse(table.run("tournament", "--event", event, "--format", "json", "--seed", "9", ...flags));
  return 100 * rows.find((row) => row.knight === knight && row.outcome === "win").estimate;
}

/** A page's 250,000 runs and the command's million differ by a standard error of 0.11 points at most. */
const assertNear = (shown, expected) => assert(Math.abs(shown - expected) < 0.55, `${shown} is not ${expected}`);

served(
  "a faulty upload says what is wrong and writes nothing, and generated knights then start",
  null,
  async (table) => {
    const page = await table.open("/");
    await page.getByLabel("paste a table").fill("name,level,ac\nSir Odo,ten,2\nDame Isaut,9,0");
    await button(page, "Start with these knights").click();
    assert.match(await page.locator("#notice .fault").innerText(), /row 2.*level.*“ten”/);
    await page
      .locator("[name=roster]")
      .setInputFiles({ name: "big.csv", mimeType: "text/csv", buffer: Buffer.alloc(17 << 20) });
    await button(page, "Start with these knights").click();
    await page.locator("#notice .fault", { hasText: "16 MB at most" }).waitFor();
    assert.deepEqual(readdirSync(table.folder), []);

    await page.reload();
    await page.getByLabel("Game").selectOption("vionhous");
    await page.getByLabel("How many").fill("7");
    await act(button(page, "Generate knights"));
    assert.equal(rows(table.read("knights.csv")).filter((row) => row.fc).length, 7);
  },
);

served("a knight's odds follow his cells, and a fault is shown at its own", [], async (table) => {
  const saved = table.read("knights.csv");
  const page = await table.open("/knights");
  const sword = () =>
    figure(
      page
        .locator("tr", { has: cell(page, "AC of Squire Colm") })
        .locator(".figure")
        .first(),
    );
  await cell(page, "AC of Squire Colm").fill("plate");
  await page
    .locator("td", { has: cell(page, "AC of Squire Colm") })
    .getByText("“plate”")
    .waitFor();
  assert(await button(page, "Save").isDisabled());

  await cell(page, "AC of Squire Colm").fill("-10");
  await cell(page, "THAC0 of Squire Colm").fill("8");
  await settled(page);
  const tried = await sword();
  assert(tried > 50, `${tried}`);
  assert.equal(table.read("knights.csv"), saved);

  await act(button(page, "Save"));
  assert.equal(table.read("knights.csv"), saved.replace("Squire Colm,4,17,3", "Squire Colm,4,8,-10"));
  assertNear(tried, chance(table, "sword", "Squire Colm"));
});

served("knights are added, renamed and removed, and the draw follows", [], async (table) => {
  const page = await table.open("/knights");
  await cell(page, "Name of Sir Odo").fill("Sir Otto");
  await link(page, "Remove Squire Colm").click();
  await link(page, "Keep Squire Colm").waitFor();
  await cell(page, "Name of a new knight").fill("Dame Wyn");
  await cell(page, "Level of Dame Wyn").fill("9");
  await cell(page, "AC of Dame Wyn").fill("1");
  await settled(page);
  await act(button(page, "Save"));
  for (const file of ["knights.csv", "draw.csv"]) {
    const named = ["Sir Otto", "Dame Wyn", "Sir Odo", "Squire Colm"].map((name) => table.read(file).includes(name));
    assert.deepEqual(named, [true, true, false, false], file);
  }
});

served("a fault from a spreadsheet is mended on the page", [], async (table) => {
  const saved = table.read("knights.csv");
  const page = await table.open("/");
  table.write("knights.csv", saved.replace("Sir Odo,10", "Sir Odo,1O"));
  await page.getByText("Something needs mending").waitFor();
  await link(page, "Knights").click();
  assert.equal(await cell(page, "Level of Sir Odo").getAttribute("aria-invalid"), "true");
  await cell(page, "Level of Sir Odo").fill("10");
  await act(button(page, "Save"));
  assert.equal(table.read("knights.csv"), saved);
});

served("a rule on trial moves the odds, and changes nothing until it is adopted", [], async (table) => {
  const saved = table.read("rules.toml");
  const page = await table.open("/rules");
  await page.locator("[id='rule.sword.swings']").fill("0");
  await page.locator("[id='row-sword.swings'] .faults", { hasText: "out of range" }).waitFor();
  await page.getByRole("slider", { name: "sword.swings" }).fill("1");
  await settled(page);
  assertNear(await compared(page, "Sir Darwin", ".before"), chance(table, "sword", "Sir Darwin"));
  assertNear(
    await compared(page, "Sir Darwin", ".after"),
    chance(table, "sword", "Sir Darwin", "--set", "sword.swings=1"),
  );
  assert.equal(table.read("rules.toml"), saved);

  await act(button(page, "Adopt"));
  assert.equal(table.read("rules.toml"), saved.replace("swings = 10", "swings = 1"));
  await act(button(page, "Undo"));
  assert.equal(await page.locator("[id='rule.sword.swings']").inputValue(), "10");
});

served("another format is adopted, and its brackets are drawn", [], async (table) => {
  const page = await table.open("/rules");
  await page.locator("[id='rule.sword.format']").selectOption("double_elimination");
  await act(button(page, "Adopt"));
  await link(page, "The lists").click();
  await act(button(page, "Roll the round"));
  assert.equal(await page.getByRole("group", { name: "The lower bracket" }).locator(".due").count(), 4);
});

served("a finding's cure is one click away, and the finding then goes", [], async (table) => {
  const page = await table.open("/findings");
  const cured = page
    .locator("#findings li", { has: page.locator("a[href^='/findings']"), hasText: "To cure it" })
    .first();
  const finding = await cured.locator("b").innerText();
  await link(cured, "Try it").click();
  await page.locator("#adopt").waitFor();
  await settled(page);
  assert(!(await page.locator("#work").innerText()).includes(finding), finding);
});

served(
  "a sweep of a field and a rule is drawn, and its Parquet is a result that the command reads",
  [],
  async (table) => {
    const page = await table.open("/sweep");
    await page.locator("#x").selectOption("Sir Odo");
    await page.locator("[id='x.range.ac']").fill("0..9");
    await page.locator("#y").selectOption("rules");
    await page.locator("[id='y.key']").selectOption("sword.swings");
    await page.locator("[id='y.range.sword.swings']").fill("1..41");
    await page.getByText("410 cases, and this page plays 400 at most").waitFor();
    await page.locator("[id='y.range.sword.swings']").fill("5,10");
    await page.locator("[id='x.range.ac']").fill("0..2");
    await settled(page);
    assert(await page.locator("img.chart").evaluate((chart) => chart.decode().then(() => chart.naturalWidth > 0)));
    writeFileSync(join(table.folder, "sweep.parquet"), await download(link(page, "Download as Parquet")));
    table.run("chart", "sweep.parquet", "--chart", "sweep.svg");
    assert.match(table.read("sweep.svg"), /Sir Odo(&apos;|')s AC[^]*wings|wings[^]*Sir Odo(&apos;|')s AC/);
  },
);

served("a stated event is added, its fault is shown at its line, and it is then played", [], async (table) => {
  const page = await table.open("/events");
  await link(page, "Archery").click();
  await page.locator("#comparison [aria-current]", { hasText: "Archery" }).waitFor();
  const text = await page.locator("textarea").inputValue();
  const line = text.split("\n").findIndex((line) => line.includes("arrow == 1")) + 1;
  await page.locator("textarea").fill(text.replace("arrow == 1", "arow == 1"));
  await page.locator("#fault-events", { hasText: new RegExp(`Line ${line},.*arow`) }).waitFor();
  assert.equal(await page.locator(`.editor li:nth-child(${line})`).getAttribute("class"), "wrong");
  assert(await button(page, "Adopt").isDisabled());

  await page.locator("textarea").fill(text);
  await act(button(page, "Adopt"));
  assert(table.read("rules.toml").endsWith(text));
  await page.goto(table.link("/?event=archery"));
  await act(button(page, "Roll this match"));
  assert.equal(rows(table.read("results.csv")).at(-1).event, "archery");
});

served("a roster that is already in the folder is never replaced", null, async (table) => {
  table.write("knights.csv", "my own");
  const page = await table.open("/");
  assert.match(await page.locator("#taken").innerText(), /already has knights.csv/);
  await button(page, "Take the samples").click();
  await page.locator("#notice .fault").waitFor();
  assert.equal(table.read("knights.csv"), "my own");
});
