import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const address = "http://127.0.0.1:8791/";
const chromium =
  process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();

export default defineConfig({
  testDir: "tests",
  outputDir: "../build-web/test-results",
  timeout: 300_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  workers: 2,
  fullyParallel: true,
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    baseURL: address,
    viewport: { width: 1280, height: 860 },
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: { executablePath: chromium },
  },
  webServer: {
    command: "python3 -m http.server --bind 127.0.0.1 --directory ../build-web/site 8791",
    url: address,
    stderr: "ignore",
  },
});
