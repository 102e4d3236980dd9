import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { PNG } from "pngjs";

import { blocksIn, carom, cornerLevel, inRepository, scratchFile } from "./desktop.js";
import { serveSite } from "./server.js";
import { newProfile, Tab, until } from "./tab.js";

const site = await serveSite();
after(site.stop);

async function drawRow(tab, y) {
  await tab.drag([480, y], [680, y]);
  await tab.titled(/^\*/);
}

const save = (tab) => tab.download(() => tab.press("Control+s"));

test("the site is at most 4 MB", () => {
  assert.ok([...site.files.values()].reduce((sum, file) => sum + file.length, 0) <= 4e6);
});

test("what is drawn is there after a reload and after a closed tab, and leaving it unsaved asks", async (t) => {
  const profile = await newProfile(t);
  let tab = await Tab.open(profile, site.address);
  await tab.press("Alt+n");
  await drawRow(tab, 200);
  const row = blocksIn(await save(tab));
  assert.ok(row > 3);
  await tab.titled(/^\w/);
  await tab.reload();
  assert.deepEqual(tab.questions, []);

  await drawRow(tab, 260);
  await tab.reload();
  assert.deepEqual(tab.questions, ["beforeunload"]);
  await drawRow(tab, 320);
  await tab.page.close({ runBeforeUnload: true });
  await until("the tab to close", () => tab.page.isClosed());
  assert.deepEqual(tab.requests.filter((address) => !address.startsWith(site.address)), []);

  tab = await Tab.open(profile, site.address);
  await tab.titled(/^\*/);
  assert.equal(blocksIn(await save(tab)), 3 * row);
});

test("a map that is dropped with its tileset opens as on the desktop", async (t) => {
  const folder = inRepository("tests/cases/tmx-json-tileset");
  const tab = await Tab.open(await newProfile(t), site.address);
  await tab.drop(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
  await tab.frames(10);
  await tab.press("Enter");
  await tab.titled(/^\*map/);
  const expected = scratchFile("expected.level.ron");
  carom("convert", join(folder, "map.tmx"), expected);
  assert.equal(readFileSync(await save(tab), "utf8"), readFileSync(expected, "utf8"));
});

test("one Ctrl+V pastes once, and a pasted link is what a reload opens", async (t) => {
  const tab = await Tab.open(await newProfile(t), site.address);
  await tab.press("Alt+n");
  await drawRow(tab, 200);
  const row = blocksIn(await save(tab));
  for (const keys of ["Control+a", "Control+c", "Control+v"]) await tab.press(keys);
  await tab.frames(10);
  assert.equal(blocksIn(await save(tab)), 2 * row);

  const { link } = carom("link", scratchFile("corner.level.ron", cornerLevel()));
  await tab.page.evaluate((link) => navigator.clipboard.writeText(link), link);
  await tab.press("Control+v");
  await tab.titled(/^Corner/);
  await tab.reload();
  await tab.titled(/^Corner/);
});

test("a map is exported with a true PNG, and the two open again as that level alone", async (t) => {
  const tab = await Tab.open(await newProfile(t), site.address);
  const downloads = [];
  tab.page.on("download", (download) => downloads.push(download));
  await tab.command("export a tiled");
  await until("both files", () => downloads.length === 2);
  const paths = downloads.map((download) => scratchFile(download.suggestedFilename()));
  await Promise.all(downloads.map((download, index) => download.saveAs(paths[index])));
  assert.ok(PNG.sync.read(readFileSync(paths.find((path) => path.endsWith(".png")))).data.some(Boolean));
  await tab.press("Alt+n");
  await tab.pick(paths);
  await tab.frames(10);
  await tab.press("Enter");
  await tab.titled(/Gatehouse/);
  assert.equal(blocksIn(await save(tab)), blocksIn(inRepository("levels/gatehouse.level.ron")));
});

for (const [state, fault] of [["full", "QuotaExceededError"], ["forbidden", "SecurityError"]]) {
  test(`where storage is ${state}, Carom says so and goes on`, async (t) => {
    const profile = await newProfile(t);
    await profile.addInitScript((fault) => {
      const refuse = () => {
        throw new DOMException("", fault);
      };
      if (fault === "SecurityError") Object.defineProperty(window, "localStorage", { get: refuse });
      else Storage.prototype.setItem = refuse;
    }, fault);
    const tab = await Tab.open(profile, site.address);
    await tab.pick(scratchFile("corner.level.ron", cornerLevel()));
    await tab.titled(/^corner/);
    await tab.click(await tab.mainButton());
    await drawRow(tab, 200);
    assert.ok(blocksIn(await save(tab)) > 4);
  });
}

test("a browser with no WebGL is told so", async (t) => {
  const page = await (await newProfile(t)).newPage();
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(site.address);
  assert.match(await page.getByRole("status").innerText(), /^Carom draws with WebGL/);
});

test("a new version is picked up, and then works offline", async (t) => {
  const own = await serveSite();
  t.after(own.stop);
  const tab = await Tab.open(await newProfile(t), own.address);
  const cacheNames = () => tab.page.evaluate(() => navigator.serviceWorker.controller && caches.keys());
  const [first] = await until("the service worker", cacheNames);

  for (const [name, bytes] of [...own.files]) {
    own.files.delete(name);
    const isProgram = name.endsWith(".bin");
    const renamed = (text) => text.replace(/carom-\w+\.bin/, "carom-next.bin").replace(first.slice(-8), "next");
    own.files.set(renamed(name), isProgram ? bytes : renamed(bytes.toString()));
  }
  const program = () => tab.page.getAttribute("#program", "data-file");
  await tab.reload();
  assert.equal(await program(), "carom-next.bin");
  await until("the old version to go", async () => (await cacheNames()).every((name) => name.endsWith("next")));

  own.stop();
  await tab.reload();
  assert.equal(await program(), "carom-next.bin");
  await tab.titled(/ - Carom$/);
});

test("a preset is there after a reload", async (t) => {
  const tab = await Tab.open(await newProfile(t), site.address);
  const presetsName = async () => {
    await tab.click([600, 640]);
    return tab.page.screenshot({ clip: { x: 1070, y: 102, width: 200, height: 24 } });
  };
  await tab.command("Paddle panel");
  const shipped = await presetsName();
  await tab.click([1333, 114]);
  await tab.page.keyboard.type("Mine", { delay: 100 });
  await tab.press("Enter");
  const own = await presetsName();
  assert.ok(!own.equals(shipped));
  await tab.reload();
  await tab.command("Paddle panel");
  await until("the preset's name", async () => own.equals(await presetsName()));
});
