// The folder is the whole truth, whoever changes it.

import assert from "node:assert/strict";

import { button, rows, served } from "./fixtures.js";
import { act, settled } from "./harness.js";

const due = (page) => page.locator(".bracket .round:first-child .due");
const waitForDue = async (page, count) => {
  await due(page).nth(count).waitFor({ state: "detached" });
  await due(page)
    .nth(count - 1)
    .waitFor();
};

served("a second tab, the players' page, a command and a spreadsheet all agree", [], async (table) => {
  const pages = [await table.open("/"), await table.open("/"), await table.open("/players")];
  const allShow = (count) => Promise.all(pages.map((page) => waitForDue(page, count)));
  await act(due(pages[0]).getByRole("button").first());
  await allShow(7);
  table.run("result", ...(await due(pages[1]).first().locator("bdi").allInnerTexts()));
  await allShow(6);
  const [a, b] = await due(pages[1]).first().locator("bdi").allInnerTexts();
  table.write("results.csv", `${table.read("results.csv")}sword,${a},${b},${b},2,5,by hand\n`);
  await allShow(5);
  table.run("bet", "Mike", "3gp", b, "--event", "sword", "--price", "9/2");
  await pages[2].locator("#bets", { hasText: `Mike, 3 gp on ${b} at 9/2` }).waitFor();
});

served("a stale click is refused", [], async (table) => {
  const page = await table.open("/");
  // The page hears of no change, as one on a sleeping laptop would not.
  await page.route("**/live?*", (route) => route.abort());
  await page.reload();
  table.run("roll");
  const results = table.read("results.csv");
  await button(page, "Roll the round").click();
  await page.locator("#notice .fault", { hasText: "nothing was done" }).waitFor();
  assert.equal(table.read("results.csv"), results);
});

served("a double click records one result", [], async (table) => {
  const page = await table.open("/");
  await page.locator(".rival button").first().dblclick({ delay: 100 });
  await waitForDue(page, 7);
  await settled(page);
  assert.equal(rows(table.read("results.csv")).length, 1);
});

served("a restart loses nothing that was confirmed, and it can still be undone", [], async (table) => {
  const page = await table.open("/");
  await act(due(page).getByRole("button").first());
  await table.kill();
  await page.getByText("lost touch").waitFor();
  const again = await (await table.serve()).open("/");
  await waitForDue(again, 7);
  await act(button(again, "Undo"));
  await waitForDue(again, 8);
});

served("a rough answer comes first and is refined, and an old question is never answered", [], async (table) => {
  const page = await table.open("/rules");
  await settled(page);
  const session = await page.context().newCDPSession(page);
  const answers = [];
  session.on("Network.eventSourceMessageReceived", ({ data }) => {
    answers.push(`${data.match(/joust\.passes = (\d+)/)?.[1]}: ${data.match(/From ([\d,]+) tournaments/)[1]}`);
  });
  await session.send("Network.enable");
  await page.evaluate(() => {
    const slider = document.querySelector("[type=range][name='rule.joust.passes']");
    for (const passes of [4, 5, 6]) {
      slider.value = passes;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
  await settled(page);
  assert.deepEqual(answers, ["6: 2,000", "6: 25,000", "6: 250,000"]);
  assert.match(await page.locator(".precision").innerText(), /±0\.2/);
});

served("two changes that cancel out can both be undone", [], async (table) => {
  const page = await table.open("/rules");
  for (const swings of ["4", "10"]) {
    await page.locator("[id='rule.sword.swings']").fill(swings);
    await act(button(page, "Adopt"));
  }
  await act(button(page, "Undo"));
  assert.match(table.read("rules.toml"), /swings = 4/);
});
