// Starts `mexcheck lsp` for .game files, and again whenever its settings change.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
async function start() {
  const settings = vscode.workspace.getConfiguration("mexcheck");
  const server = { command: settings.get("path"), args: ["lsp", ...settings.get("arguments")] };
  client = new LanguageClient("mexcheck", "mexcheck", server, { documentSelector: [{ language: "game" }] });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Cannot start "${server.command} lsp". Install mexcheck, or set mexcheck.path.`);
  }
}

/** @returns {Promise<void>} */
async function stop() {
  if (client?.isRunning()) {
    await client.stop();
  }
}

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  const restart = vscode.workspace.onDidChangeConfiguration(async (change) => {
    if (change.affectsConfiguration("mexcheck")) {
      await stop();
      await start();
    }
  });
  context.subscriptions.push(restart);
  await start();
}

module.exports = { activate, deactivate: stop };
