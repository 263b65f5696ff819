// Who may see and do what.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";

import { rows, served } from "./fixtures.js";
import { ROOT, settled } from "./harness.js";

/** The status of a request to the test's own server. Unlike `fetch`, it may set any header. */
function status(address, method = "GET", headers = {}) {
  return new Promise((resolve, reject) => {
    const answered = (response) => resolve(response.destroy().statusCode);
    request(address, { method, headers }, answered).on("error", reject).end();
  });
}

const PAGES = ["", "/knights", "/book", "/rules", "/findings", "/events", "/sweep", "/print"];

served("it prints two links on loopback, and only the first has the token", [], async (table) => {
  assert.match(table.links.gameMaster, /^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{32}$/);
  assert.equal(table.links.players, `${new URL(table.links.gameMaster).origin}/players`);
  const first = new URL(table.links.gameMaster).search;
  await table.kill();
  assert.notEqual(new URL((await table.serve()).links.gameMaster).search, first);
});

served("every page, stream, download and action of the game master's needs his token", [], async (table) => {
  // The routes are read from the source, so that a new one cannot be forgotten here.
  const source = readFileSync(join(ROOT, "src/web/routes.rs"), "utf8");
  const routes = [...source.matchAll(/\.route\(\s*"([^"]+)",\s*(action|post|download)/g)];
  assert(routes.length >= 15);
  const asked = [
    ...routes.map(([, path, kind]) => [path, kind === "download" ? "GET" : "POST"]),
    ...PAGES.flatMap((path) => [
      [path || "/", "GET"],
      [`/live${path}`, "GET"],
    ]),
  ];
  for (const [path, method] of asked) {
    const own = table.link(path);
    for (const address of [own.split("?")[0], own.slice(0, -1), `${own.slice(0, -1)}x`, own.replace(/=.*/, "=")]) {
      assert.equal(await status(address, method), 403, `${method} ${address}`);
    }
  }
  for (const path of PAGES) assert.equal(await status(table.link(path || "/")), 200, path);
  assert.equal(await status(table.links.players), 200);
  assert.equal(await status(table.links.players, "POST"), 405);
});

served("other host names and other sites' requests are refused, even with the token", [], async (table) => {
  const { port } = new URL(table.links.players);
  for (const address of [table.links.gameMaster, table.links.players]) {
    assert.equal(await status(address, "GET", { host: `localhost:${port}` }), 200);
    assert.equal(await status(address, "GET", { host: `elsewhere.test:${port}` }), 403);
    assert.equal(await status(address, "GET", { "sec-fetch-site": "cross-site", "sec-fetch-dest": "image" }), 403);
    assert.equal(await status(address, "GET", { "sec-fetch-site": "cross-site", "sec-fetch-dest": "document" }), 200);
  }
  for (const origin of ["http://elsewhere.test", "null", "http://127.0.0.1"]) {
    assert.equal(await status(table.link("/roll"), "POST", { origin }), 403, origin);
  }
});

for (const game of ["planchet", "vionhous"]) {
  served(`no response to the players of ${game} holds a chance or the token`, ["--rules", game], async (table) => {
    table.run(
      "bet",
      "Mike",
      "10gp",
      rows(table.read("knights.csv"))[0].name,
      "--event",
      game === "planchet" ? "melee" : "all",
    );
    const token = new URL(table.links.gameMaster).searchParams.get("token");
    const page = await table.open("/players");
    const session = await page.context().newCDPSession(page);
    const bodies = [];
    session.on("Network.eventSourceMessageReceived", ({ data }) => bodies.push(data));
    await session.send("Network.enable");
    for (let round = 0; round < 12; round++) {
      for (const event of ["sword", "joust", "duel", "melee", "all"]) {
        bodies.push(await (await page.goto(`${table.links.players}?event=${event}`)).text());
        await settled(page);
      }
      table.run("roll");
    }
    assert(bodies.length > 60, "no stream was heard");
    // The stroke of a price is escaped.
    assert(bodies.some((body) => /\d+&#x2f;\d+/.test(body) && body.includes("Mike")));
    for (const body of bodies) {
      // Ids are escaped as addresses are, and so have per cent signs of their own.
      assert.doesNotMatch(
        body.replace(/ id="[^"]*"/g, ""),
        /%|\d\.\d|\d[eE]-\d|\d+d\d+|needs|\d (hp|hits?)\b|<form|<button/,
      );
      assert(!body.includes(token));
    }
  });
}

served("the players' page does not change with statistics that the bookmaker does not know", [], async (table) => {
  const roster = table.read("knights.csv");
  table.write("believes.csv", roster);
  const seen = async (path) => {
    const page = await table.open(path);
    await settled(page);
    return page.locator("main").evaluate((main) => main.outerHTML);
  };
  const [players, master] = [await seen("/players"), await seen("/")];
  table.write("knights.csv", roster.replace("Squire Colm,4,17,3", "Squire Colm,20,1,-10"));
  assert.equal(await seen("/players"), players);
  assert.notEqual(await seen("/"), master);

  table.write("knights.csv", roster.replace("Squire Colm,4,17,3", "Squire Colm,4,secret,3"));
  assert.doesNotMatch(await seen("/players"), /secret|Colm/);
  assert.match(await seen("/"), /secret/);
});
