// What the test files share: one browser for each file, and a fresh folder and server for each test.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Table, launch } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** A test with a server. `start` are the arguments of `tiltyard start`, or null for an empty folder. */
export function served(name, start, body) {
  test(name, async () => {
    const table = new Table(browser);
    try {
      if (start) table.run("start", ".", "--seed", "3", "--runs", "20k", ...start);
      await body(await table.serve());
      assert.deepEqual(table.errors, []);
    } finally {
      await table.close();
    }
  });
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const link = (page, name) => page.getByRole("link", { name, exact: true });

/** The rows of a plain CSV text, each by its headings. */
export function rows(text) {
  const [headings, ...lines] = text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return lines.map((cells) => Object.fromEntries(headings.map((heading, at) => [heading, cells[at]])));
}

/** The bytes of what a link downloads. */
export async function download(link) {
  const [file] = await Promise.all([link.page().waitForEvent("download"), link.click()]);
  return Buffer.concat(await (await file.createReadStream()).toArray());
}

/** A number as a page shows it: `12.5%` or `−3`. */
export const figure = async (locator) => parseFloat((await locator.innerText()).replace("−", "-"));

/** Presses each key of `text`, where a tab is Tab and a new line is Enter. */
export async function type(page, text) {
  for (const key of text) await page.keyboard.press({ "\t": "Tab", "\n": "Enter" }[key] ?? key);
}
