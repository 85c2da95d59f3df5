// Times the first table, in a fresh profile each time. Usage: node measure.ts ADDRESS
import { chromium } from "@playwright/test";
import config from "./playwright.config.ts";

const browser = await chromium.launch(config.use?.launchOptions);
for (let round = 0; round < 5; round++) {
  const page = await browser.newPage();
  await page.goto(process.argv[2] ?? "http://127.0.0.1:8000/");
  const drawn = () => document.querySelector("canvas")?.hasAttribute("width") && performance.now();
  console.log(`${Math.round(Number(await (await page.waitForFunction(drawn)).jsonValue()))} ms`);
  await page.close();
}
await browser.close();
