// The page as a user handles it. Any script error, or request to another site, fails the test.
import { test as base, expect, type Page } from "@playwright/test";

export class App {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  get panel() {
    return this.page.getByRole("tabpanel");
  }

  get editor() {
    return this.page.getByRole("textbox", { name: "Rules" });
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(name: string) {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  fact(name: string) {
    return this.page.locator(`[data-fact="${name}"]`);
  }

  tab(name: string) {
    return this.page.getByRole("tab", { name }).click();
  }

  async enter(name: string, text: string) {
    await this.field(name).fill(text);
    await this.field(name).press("Enter");
  }

  async choose(query: string, title: string) {
    await this.button("Games").click();
    await this.enter("Search the games", query);
    await expect(this.page.getByRole("heading", { level: 1 })).toHaveText(title);
  }

  open(work: Record<string, string>) {
    return this.page.goto(`./#${new URLSearchParams(work)}`);
  }

  async copied(name: string) {
    await this.button(name).click();
    await expect(this.button("Copied")).toBeVisible();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async downloaded(name: string) {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button(name).click(),
    ]);
    return Buffer.concat(await (await download.createReadStream()).toArray());
  }
}

export const test = base.extend<{ app: App }>({
  app: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => request.url().startsWith(baseURL ?? "") || faults.push(request.url()),
    );
    await use(new App(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
