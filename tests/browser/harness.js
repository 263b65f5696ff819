// Starts `tiltyard serve` on loopback in a fresh folder, and opens its pages in Chromium.
// TILTYARD names the binary, and CHROMIUM the browser if it is not `chromium` on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

/** @import { Browser, Locator, Page } from "playwright-core" */

export const ROOT = resolve(import.meta.dirname, "../..");
const BINARY = resolve(process.env.TILTYARD ?? join(ROOT, "target/release/tiltyard"));
/** Long enough for a busy machine, in milliseconds. No test is about speed. */
const PATIENCE = 120_000;

export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(executablePath, "Chromium is not on the PATH; install it, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A folder, its server and the pages that are open on it. */
export class Table {
  folder = mkdtempSync(join(tmpdir(), "tiltyard-"));
  links = { gameMaster: "", players: "" };
  /** What the pages' scripts threw, and what the browser refused to load. @type {string[]} */
  errors = [];
  /** @type {Page[]} */
  #pages = [];
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #server;

  /** @param {Browser} browser */
  constructor(browser) {
    this.browser = browser;
  }

  async serve() {
    const flags = ["serve", "--port", "0", "--no-open"];
    const server = (this.#server = spawn(BINARY, flags, { cwd: this.folder, stdio: ["ignore", "pipe", "ignore"] }));
    const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
    this.links = { gameMaster: (await lines.next()).value, players: (await lines.next()).value };
    assert(this.links.players, "the server printed no links");
    return this;
  }

  /** Ends the server with no warning. */
  async kill() {
    if (this.#server?.kill("SIGKILL")) await once(this.#server, "exit");
  }

  async close() {
    await Promise.all(this.#pages.map((page) => page.close()));
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }

  /**
   * The game master's link to a path, which may have a query.
   * @param {string} path
   */
  link(path) {
    const address = new URL(path, this.links.gameMaster);
    address.searchParams.set("token", new URL(this.links.gameMaster).searchParams.get("token") ?? "");
    return address.href;
  }

  /**
   * @param {string} path
   * @param {number} width
   */
  async open(path, width = 1280) {
    const page = await this.browser.newPage({ viewport: { width, height: 860 } });
    this.#pages.push(page);
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (line) => line.text().includes("Content Security Policy") && this.errors.push(line.text()));
    await page.goto(path.startsWith("/players") ? new URL(path, this.links.players).href : this.link(path));
    return page;
  }

  /**
   * Runs a command in the folder, and gives what it prints.
   * @param {string[]} words
   */
  run(...words) {
    return execFileSync(BINARY, words, { cwd: this.folder, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
  }

  /** @param {string} name */
  read(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  write(name, text) {
    writeFileSync(join(this.folder, name), text);
  }
}

/**
 * Waits until the page has its last and best answer.
 * @param {Page} page
 */
export function settled(page) {
  return page.locator("#page[aria-busy=false]").waitFor();
}

/**
 * Clicks a button that must change the evening, and waits until the page shows the change.
 * @param {Locator} button
 */
export async function act(button) {
  const page = button.page();
  const before = await page.locator("#page").getAttribute("data-version");
  const answered = page.waitForResponse((response) => response.request().method() === "POST");
  await button.click();
  const response = await answered;
  assert(response.ok(), await response.text());
  await page.locator(`#page[data-version]:not([data-version="${before}"])`).waitFor();
}
