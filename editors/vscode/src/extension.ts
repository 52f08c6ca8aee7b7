import * as vscode from "vscode";
import { ExecuteCommandRequest, LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

async function start(context: vscode.ExtensionContext, log: vscode.LogOutputChannel): Promise<void> {
  const bundled = context.asAbsolutePath(process.platform === "win32" ? "server/permlens.exe" : "server/permlens");
  const command = vscode.workspace.getConfiguration("permlens").get<string>("path") || bundled;
  client = new LanguageClient("permlens", "permlens", { command, args: ["lsp"] }, {
    // The server knows which files are Claude Code's, and has nothing to say about the others.
    documentSelector: [{ scheme: "file", pattern: "**/*.json" }],
    initializationOptions: {
      pages: vscode.Uri.joinPath(context.extensionUri, "server/checks").toString(),
      continuing: "editor.action.triggerSuggest",
    },
    outputChannel: log,
  });
  await client.start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.stop();
  }
}

/** Shows the server's answer for the files in force around the active one. */
async function ask(answers: vscode.OutputChannel, command: string, ...rest: string[]): Promise<void> {
  const editor = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors].find((each) => each?.document.uri.scheme === "file");
  const params = { command, arguments: [editor?.document.uri.toString() ?? "", ...rest] };
  const answer = (await client?.sendRequest(ExecuteCommandRequest.type, params)) as { text: string };
  answers.replace(answer.text);
  answers.show(true);
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("permlens server", { log: true });
  const answers = vscode.window.createOutputChannel("permlens", "plaintext");
  const restart = async (): Promise<void> => {
    await deactivate();
    await start(context, log);
  };
  let lastCall = "";
  context.subscriptions.push(
    log,
    answers,
    vscode.commands.registerCommand("permlens.tryCommand", async () => {
      const call = await vscode.window.showInputBox({ prompt: "What would Claude Code do with this?", placeHolder: "git push -f, or Read(.env)", value: lastCall });
      if (call) {
        lastCall = call;
        await ask(answers, "permlens.explain", call);
      }
    }),
    vscode.commands.registerCommand("permlens.showRules", () => ask(answers, "permlens.rules")),
    vscode.commands.registerCommand("permlens.restart", restart),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("permlens.path")) {
        await restart();
      }
    }),
  );
  await start(context, log);
}
