// How long new odds take to show in the browser after a result or a moved control, with the sample rosters.
//
// Usage: node benches/new_odds.mjs [--rounds N]
// It is timed inside the page, from the event to the first frame that is drawn with other odds. No question is
// asked twice, so no answer comes from the server's cache, and the players' page is open all the while.

import { parseArgs } from "node:util";

import { Table, launch, settled } from "../tests/browser/harness.js";

/** @typedef {Awaited<ReturnType<Table["open"]>>} Page */

const AIM = 200;
const rounds = Number(parseArgs({ options: { rounds: { type: "string", default: "9" } } }).values.rounds);

/**
 * Clicks a control, or gives it a value, and waits for the odds to be drawn again. Gives the milliseconds.
 * @param {Page} page
 * @param {string} control
 * @param {string | null} value
 * @returns {Promise<number>}
 */
async function timed(page, control, value) {
  await settled(page);
  return page
    .locator(control)
    .first()
    .evaluate(async (element, value) => {
      const odds = () =>
        [...document.querySelectorAll("#odds .figure, .after, .odds .figure")].map((own) => own.textContent).join();
      const [before, began] = [odds(), performance.now()];
      if (value === null) /** @type {HTMLElement} */ (element).click();
      else Object.assign(element, { value }).dispatchEvent(new Event("input", { bubbles: true }));
      while (odds() === before) {
        if (performance.now() - began > 60_000) throw new Error("the odds never changed");
        await new Promise(requestAnimationFrame);
      }
      // A task that is queued from a frame's callback runs once that frame is painted.
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - began;
    }, value);
}

/**
 * @param {string} game
 * @param {string} rule
 * @param {string} field
 * @returns {[string, string, (page: Page, round: number) => Promise<number>][]}
 */
function cases(game, rule, field) {
  /** @param {Page} page */
  const result = async (page) => {
    if (game === "vionhous") await page.locator(".choices button").first().click();
    await page.locator(".rival").first().waitFor();
    return timed(page, ".rival button", null);
  };
  return [
    ["a rule's control", "/rules", (page, round) => timed(page, `[id="rule.${rule}"]`, String(round + 4))],
    ["a knight's cell", "/knights", (page, round) => timed(page, `[name^="cell:${field}:"]`, String(round + 10))],
    ["a result", "/", result],
  ];
}

const browser = await launch();
for (const [game, rule, field] of [
  ["planchet", "joust.passes", "ac"],
  ["vionhous", "melee.rounds", "fc"],
]) {
  const table = new Table(browser);
  try {
    table.run("start", ".", "--rules", game, "--seed", "3");
    await settled(await (await table.serve()).open("/players"));
    for (const [name, path, measure] of cases(game, rule, field)) {
      const [page, times] = [await table.open(path), /** @type {number[]} */ ([])];
      for (let round = 0; round < rounds; round++) times.push(Math.round(await measure(page, round)));
      await page.close();
      times.sort((a, b) => a - b);
      const [median, worst] = [times[times.length >> 1], times[times.length - 1]];
      console.log(`${game}, ${name}: median ${median} ms, worst ${worst} ms${median > AIM ? `, over ${AIM}` : ""}`);
    }
  } finally {
    await table.close();
  }
}
await browser.close();
