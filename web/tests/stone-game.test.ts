import { execFileSync } from "node:child_process";
import { expect, test } from "./page.ts";

test.beforeEach(async ({ app, page }) => {
  await page.goto("./");
  await app.choose("stone game ii", "Stone Game II");
});

test("the table", async ({ app, page }) => {
  await page.getByRole("application").press("ArrowRight");
  await expect(page.locator(".readout")).toContainText("i=0 m=1: -6take(1) → i=1 m=1");
  expect(`${await app.downloaded("CSV")}`).toMatch(/^0,1,-6\r?$/m);
  await page.getByRole("application").press("Enter");
  await expect(app.fact("Score")).toHaveText("10 to 16, a margin of -6");
});

test("a pasted position, and its line", async ({ app }) => {
  await app.tab("Solve");
  await app.enter("piles", "Input: piles = [1,2,3,4,5,100]");
  await expect(app.fact("Score")).toContainText("104 to 11");
  await app.enter("piles", "2 7 9 4 4");
  await expect(app.fact("Line of play")).toHaveText("take(1)take(2)take(2)");
  await app.fact("Line of play").getByRole("button").nth(1).click();
  await expect(app.fact("Score")).toContainText("8 to 0");
});

test("a formula is refuted", async ({ app, page }) => {
  await app.tab("Formula");
  await page.getByRole("combobox").selectOption("margin");
  await app.field("piles").fill("2,7,9,4,4");
  await app.enter("Or try your own", "sum(piles[i:])");
  await expect(page.locator(".refuted")).toContainText("the true value is");
  await expect(page.locator(".chart")).toHaveAttribute("data-marked", /\d/);
});

test("a whole game by clicks", async ({ app }) => {
  await app.tab("Play");
  await app.button("piles[0]: 2").click();
  await expect(app.panel).toContainText("You have 2, and Zermelo has 16");
  await app.button("Hint").click();
  await expect(app.panel).toContainText("Play take(2). With best play on both sides, it is a loss");
  await app.button("piles[4]: 4").click();
  await expect(app.panel).toContainText("You lose");
  await expect(app.panel).toContainText("You have 10, and Zermelo has 16");
});

test("the contest, with a submission that runs", async ({ app, page }) => {
  await app.tab("Contest");
  await app.field("Input").fill("piles = [2,7,9,4,4]");
  await app.button("Answer").click();
  await expect(page.locator("[data-listing=output]")).toHaveText("10");
  await page.getByRole("combobox").selectOption("python");
  await app.button("Write it").click();
  const source = await app.copied("Copy the submission");
  expect(`${execFileSync("python3", ["-c", source], { input: "[2,7,9,4,4]" })}`).toBe("10\n");
});
