// Run by editors/test.sh, which provides the scratch home and a network of its own.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, write } from "./editor.mjs";

const settings = `{
  "permissions": {
    "allow": ["Bash(git *)"],
    "deny": [
      "Write(.env)",
      "Bash(git push --force *)"
    ],
    "ask": []
  }
}
`;
write("app/.claude/settings.json", settings);
write("app/.vscode/settings.json", settings);
const editor = await launch("app");
const { page } = editor;
after(() => editor.browser.close());

test("a squiggle", async () => {
  await editor.open(".claude");
  await editor.sees(".squiggly-error");
});

test("a hover", async () => {
  await editor.goTo(6, 14);
  await editor.hover();
  await editor.sees(".monaco-hover table", "git push -f origin main");
  if (process.env.SCREENSHOT) {
    await page.screenshot({ path: process.env.SCREENSHOT });
  }
  await page.keyboard.press("Escape");
});

test("a quick fix", async () => {
  await editor.goTo(5, 9);
  await page.keyboard.press("Control+.");
  await editor.sees(".action-widget .focused", "Edit(.env)");
  await page.keyboard.press("Enter");
  await editor.sees(".view-line", '"Edit(.env)"');
  await page.locator(".squiggly-error").waitFor({ state: "detached" });
});

test("a completion that goes on to the next", async () => {
  await editor.goTo(8, 13);
  await page.keyboard.type("Rea", { delay: 100 });
  await editor.sees(".suggest-widget .focused", "Read(path)");
  await page.keyboard.press("Enter");
  await editor.sees(".suggest-widget .focused", "Where Claude Code starts");
  await page.keyboard.press("Escape");
  await page.keyboard.type("a.txt");
  await editor.sees(".view-line", '"ask": ["Read(a.txt)"]');
});

test("try a command, on the unsaved text", async () => {
  await editor.run("permlens: Try a Command", "echo a > .env");
  await editor.sees(".output-view .view-line", "by Edit(.env) in deny");
});

test("the rules in force, after a restart", async () => {
  await editor.run("permlens: Restart the Server");
  await page.waitForTimeout(2000);
  await editor.run("permlens: Show the Rules in Force");
  await editor.sees(".output-view .view-line", "Read(a.txt)");
});

test("the editor's own settings get nothing", async () => {
  await editor.open(".vscode");
  await editor.run("View: Focus Problems");
  await editor.sees(".markers-panel .monaco-list-row", "deny-bypass");
  await page.waitForTimeout(2000);
  assert.equal(await page.locator('.markers-panel .monaco-list-row[aria-label*="path-on-wrong-tool"], .markers-panel .monaco-list-row[aria-label*="blocks nothing"]').count(), 0);
});
