import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { App, expect, test } from "./page.ts";

const TAKE = "state n\nmove take(k in 1..2): n -= k\n";

test("the site is at most 1.5 MB, compressed", () => {
  const sizes = readdirSync("../build-web/site").map(
    (name) => gzipSync(readFileSync(`../build-web/site/${name}`)).length,
  );
  expect(sizes.reduce((a, b) => a + b)).toBeLessThanOrEqual(1_500_000);
});

test("an error is marked on its line, and work survives a reload", async ({ app, page }) => {
  await page.goto("./");
  await expect(page.locator(".keyword").first()).toHaveText("game");
  await app.editor.fill(TAKE.replace("-= k", "-= kk"));
  await expect(page.locator(".cm-lintRange-error")).toHaveText("kk");
  await expect(page.getByRole("alert")).toContainText("line 2");
  await app.editor.fill(TAKE);
  await expect(app.field("n")).toHaveValue("0..99");
  await app.enter("n", "0..5");
  await page.reload();
  await expect(app.field("n")).toHaveValue("0..5");
  await app.choose("wythoff", "Wythoff's game");
  await app.choose("your last", "Untitled game");
  await expect(app.editor).toContainText("move take(k in 1..2)");
});

test("a link opens in a fresh profile, and its text stays text", async ({ app, browser }) => {
  const title = "<img src=x onerror=alert(1)> & 石";
  await app.open({ rules: `game "${title}"\n# </script>\n${TAKE}`, view: "solve" });
  await app.enter("n", "10^18 + 5");
  await app.fact("Best moves").getByRole("button").first().click();
  await expect(app.panel).toContainText("After");
  const [link, position] = [
    await app.copied("Copy link"),
    await app.panel.locator(".position").innerText(),
  ];
  const other = new App(await (await browser.newContext()).newPage());
  await other.page.goto(link);
  await expect(other.page.getByRole("heading", { level: 1 })).toHaveText(title);
  await expect(other.panel.locator(".position")).toHaveText(position);
  await expect(other.page.locator("img")).toHaveCount(1);
});

test("a broken link opens the usual page", async ({ page }) => {
  await page.goto("./#%E0%A4%A&view=__proto__");
  await expect(page.getByRole("application")).toBeVisible();
});

test("Stop ends an endless job, and the page goes on", async ({ app, page }) => {
  const rules =
    "state n\ndef spin(a):\n    while a: a = a * 7 % 1000003\n    return 1\nmove m: n -= spin(n)\n";
  await app.open({ rules, view: "solve" });
  await expect(page.getByRole("status")).toContainText("solving");
  await app.button("Stop").click();
  await expect(app.panel).toContainText("Stopped.");
  await app.enter("n", "0");
  await expect(app.panel).toContainText("The player to move loses");
});

test("running out of stack or memory is a message", async ({ app, page }) => {
  const rules = "state n\ndef depth(a): return a and 1 + depth(a - 1)\nmove m if depth(n): n = 0\n";
  await app.open({ rules, view: "solve", "position.n": "1e6" });
  await expect(page.getByRole("alert")).toContainText(/stack.*zermelo solve rules.game n=1e6/s);
  await app.enter("n", "5");
  await expect(app.panel).toContainText("The player to move wins");
  await app.open({ rules: TAKE, "axes.n": "0..1e9" });
  await expect(page.getByRole("alert")).toContainText("memory");
  await app.enter("n", "0..9");
  await expect(page.getByRole("application")).toBeVisible();
});

test("a formula that is only checked says so", async ({ app, page }) => {
  await app.open({ rules: "state n\nmove take: n -= gcd(n, 1)\n", view: "formula" });
  await app.button("Find a formula").click();
  await expect(page.locator(".proof")).toContainText("Not proved: only checked");
  await expect(page.locator(".proof")).not.toContainText("Proved");
});

test("boards and heaps are played by clicks", async ({ app }) => {
  await app.open({ rules: TAKE, view: "play" });
  await app.choose("nim", "Nim");
  await app.button("heap 1: leave 1").click();
  await expect(app.panel).toContainText("Zermelo played");
  await app.button("Hint").click();
  await expect(app.panel).toContainText("it is a win for you");
  await app.choose("domineering", "Domineering");
  await app.button("row 1 column 1: .").click();
  await app.button("row 2 column 1: .").click();
  await expect(app.button("row 2 column 1: #")).toBeVisible();
  await expect(app.panel).toContainText("Zermelo played flat");
});

test("the keyboard reaches each view, which fits a phone", async ({ app, page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto("./");
  await expect(page.getByRole("application")).toBeVisible();
  await page.getByRole("tab", { name: "Table" }).focus();
  for (const words of [
    "Best moves",
    "Find a formula",
    "Your move",
    "Answer an input",
    "Download",
  ]) {
    await page.keyboard.press("ArrowRight");
    await expect(app.panel).toContainText(words);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      360,
    );
  }
});

test("each game of the gallery opens at a position that is solved", async ({ app, page }) => {
  await app.open({ rules: TAKE, view: "solve" });
  for (const file of readdirSync("../games")) {
    const title = readFileSync(`../games/${file}`, "utf8").match(/^game "(.*)"/)?.[1] ?? "";
    await app.choose(file.replace(".game", ""), title);
    await expect(app.panel.locator("[aria-busy=false]"), file).toBeVisible();
    expect.soft(await page.getByRole("alert").allInnerTexts(), file).toEqual([]);
  }
});
