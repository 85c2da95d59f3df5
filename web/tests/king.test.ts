import { expect, test } from "./page.ts";

test.beforeEach(async ({ page }) => {
  await page.goto("./");
  await expect(page.getByRole("application")).toBeVisible();
});

test("the table: pointing, zooming, panning and solving", async ({ app, page }) => {
  const map = page.getByRole("application");
  const readout = page.locator(".readout");
  const picture = () => map.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  await map.hover({ position: { x: 32, y: 26 } });
  await expect(readout).toHaveText("x=0 y=0: lossNo move.");
  await map.press("ArrowDown");
  await map.press("ArrowRight");
  await expect(readout).toContainText("x=1 y=1: winleft → x=0 y=1down → x=1 y=0diagonal → x=0 y=0");

  const fitted = await picture();
  for (let i = 0; i < 4; i++) await map.press("+");
  expect(await picture()).not.toBe(fitted);
  await map.dragTo(map, { sourcePosition: { x: 400, y: 300 }, targetPosition: { x: 40, y: 30 } });
  await map.hover({ position: { x: 33, y: 27 } });
  await expect(readout).toContainText(/^x=[2-9] y=[2-9]/);

  await app.button("Fit").click();
  await map.click({ position: { x: 32, y: 26 } });
  await expect(app.field("x")).toHaveValue("0");
  await expect(app.panel).toContainText("The player to move loses");
});

test("downloads", async ({ app }) => {
  await app.enter("y", "0..1");
  expect(`${await app.downloaded("CSV")}`).toMatch(/^x,y,outcome\r?\n0,0,loss\r?\n0,1,win/);
  expect((await app.downloaded("PNG")).subarray(1, 4).toString()).toBe("PNG");
  expect(`${await app.downloaded("SVG")}`).toContain("</svg>");
});

test("solving, with all 64 bits", async ({ app }) => {
  await app.tab("Solve");
  await app.field("x").fill("2^63-1");
  await app.enter("y", "1e18");
  await expect(app.fact("Best moves")).toHaveText("left");
  await app.fact("Best moves").getByRole("button").click();
  await expect(app.panel).toContainText("x=9223372036854775806 y=1000000000000000000");
  await expect(app.panel).toContainText("The player to move loses");
  await app.enter("x", "1,000");
  await expect(app.page.getByRole("alert")).toContainText("1,000");
});

test("formulas", async ({ app, page }) => {
  await app.tab("Formula");
  await app.button("Find a formula").click();
  await expect(page.locator(".proved")).toContainText("x % 2 == 0 and y % 2 == 0");
  await app.enter("Or try your own", "x % 2 == 0 and y % 2 == 0 and x != 10**12");
  await expect(page.locator(".refuted")).toContainText("x=1000000000000 y=0 it is a loss");
  await app.enter("Or try your own", "(x + y) % 2 == 0");
  await expect(page.locator(".refuted")).toContainText("x=1 y=1 it is a win");
  await expect(page.locator(".chart")).toHaveAttribute("data-marked", "17");
});

test("a whole game by clicks", async ({ app }) => {
  await app.tab("Play");
  await app.field("x").fill("3");
  await app.enter("y", "0");
  await app.button("Hint").click();
  await expect(app.panel).toContainText("Play left. With best play on both sides, it is a win");
  await app.button("x=2 y=0").click();
  await expect(app.panel).toContainText("Zermelo played left");
  await app.button("x=0 y=0").click();
  await expect(app.panel).toContainText("You win");
  await app.button("Undo").click();
  await expect(app.panel.locator(".position")).toHaveText("x=1 y=0");
});

test("the contest", async ({ app }) => {
  await app.tab("Contest");
  await app.field("Input").fill("124\u00a0654\r\n");
  await app.button("Answer").click();
  expect(await app.copied("Copy the output")).toBe("gg\n");
  await app.field("Input").fill("1001 0");
  await expect(app.button("Copy the output")).toBeHidden();
  await app.button("Answer").click();
  await expect(app.page.getByRole("alert")).toContainText("not in 0..1000");
  await app.button("Write it").click();
  expect(await app.copied("Copy the submission")).toContain("x % 2 == 0 && y % 2 == 0");
  await expect(app.panel).toContainText("zermelo check rules.game");
});
