// Real VS Code: code-server with the packed extension installed, driven through Chromium.
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, readdirSync, realpathSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const home = process.env.HOME;
const port = 8642;
const which = (program) => realpathSync(execFileSync("which", [program], { encoding: "utf8" }).trim());

export function write(name, text) {
  const file = path.join(home, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text);
}

export async function launch(folder) {
  write("data/User/settings.json", JSON.stringify({
    "telemetry.telemetryLevel": "off", "update.mode": "none", "json.schemaDownload.enable": false, "extensions.autoCheckUpdates": false,
    "workbench.startupEditor": "none", "workbench.secondarySideBar.defaultVisibility": "hidden", "chat.disableAIFeatures": true,
    "files.autoSave": "off", "editor.minimap.enabled": false,
  }));
  const root = path.join(which("code-server"), "../../share/code-server");
  const vsix = path.join(import.meta.dirname, "../vsix");
  const command = [path.join(root, "out/node/entry.js"), "--user-data-dir", path.join(home, "data")];
  const node = path.join(which("code-server"), "../node");
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
  execFileSync(node, [...command, "--install-extension", path.join(vsix, readdirSync(vsix).find((name) => name.includes(`linux-${process.arch}`)))], { env });
  const server = spawn(node, [...command, "--bind-addr", `127.0.0.1:${port}`, "--auth", "none",
    "--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"], { env, detached: true, stdio: "ignore" });
  process.on("exit", () => process.kill(-server.pid));
  server.unref();
  const address = `http://127.0.0.1:${port}/`;
  for (let tries = 0; tries < 300 && !(await fetch(`${address}healthz`).catch(() => false)); tries++) {
    await sleep(200);
  }
  const browser = await chromium.launch({ executablePath: which("chromium"), args: ["--disable-background-networking", "--disable-component-update"] });
  const page = await browser.newPage({ viewport: { width: 1200, height: 640 } });
  page.setDefaultTimeout(90_000);
  await page.goto(`${address}?folder=${path.join(home, folder)}`);
  return new Editor(browser, page);
}

class Editor {
  constructor(browser, page) {
    this.browser = browser;
    this.page = page;
  }

  async open(folder) {
    const explorer = this.page.locator(".explorer-folders-view");
    await explorer.getByText(folder, { exact: true }).click();
    await explorer.locator(`[aria-label*="${folder}/settings.json"]`).first().dblclick();
    await this.page.locator(`.monaco-editor[data-uri$="${folder}/settings.json"] .view-line`).first().waitFor();
  }

  async run(command, typed = "") {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${command}`);
    await this.page.locator(".quick-input-list .monaco-list-row.focused", { hasText: command }).waitFor();
    await this.page.keyboard.press("Enter");
    if (typed) {
      await this.page.locator(".quick-input-message", { hasText: "Claude Code" }).waitFor();
      await this.page.locator(".quick-input-box input").fill(typed);
      await this.page.keyboard.press("Enter");
    }
  }

  async goTo(line, column) {
    await this.page.keyboard.press("Control+g");
    await this.page.locator(".quick-input-box input").fill(`:${line}:${column}`);
    await this.page.keyboard.press("Enter");
  }

  async hover() {
    await this.page.keyboard.press("Control+k");
    await this.page.keyboard.press("Control+i");
  }

  // The editor draws spaces as no-break spaces, which a locator's text ignores.
  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).filter({ visible: true }).first().waitFor();
  }
}
