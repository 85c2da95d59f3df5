import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "./page.ts";

const read = (path: string) => readFileSync(`../${path}`, "utf8");
const tokens = (text: string) => text.trim().split(/\s+/);

test("the site's solver answers every bundled sample", async ({ page }) => {
  const files = readdirSync("../tests/problems", { recursive: true, encoding: "utf8" });
  const samples = files.filter((file) => file.endsWith(".in"));
  expect(samples.length).toBeGreaterThan(50);
  await page.goto("licences.txt");
  const worker = await page.evaluateHandle(async () => {
    const made = new Worker("worker.js", { type: "module" });
    made.postMessage(await WebAssembly.compileStreaming(fetch("solver.wasm")));
    return made;
  });
  for (const sample of samples) {
    const rules = read(`games/${sample.split("/")[0]}.game`);
    const request = { command: "judge", rules, input: read(`tests/problems/${sample}`) };
    const output = await worker.evaluate(
      (own, asked) =>
        new Promise<string>((resolve) => {
          own.onmessage = ({ data }) =>
            data.kind === "progress" ||
            resolve(
              data.cause ??
                data.reply.error?.message ??
                new TextDecoder().decode(data.reply.output),
            );
          own.postMessage(asked);
        }),
      request,
    );
    expect(tokens(output), sample).toEqual(
      tokens(read(`tests/problems/${sample.replace(/in$/, "ans")}`)),
    );
  }
});
