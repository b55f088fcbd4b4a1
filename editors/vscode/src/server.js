// Starts and stops the language server.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { checkCommand } = require("./find");
const { renumber } = require("./renumber");
const { LANGUAGE, pyatariPath } = require("./workspace");

let client;
let output;
let includable;
let lastRestart = Promise.resolve();

function register(context) {
  output = vscode.window.createOutputChannel("pyatari", { log: true });
  includable = vscode.workspace.createFileSystemWatcher("**/*.{bas,lst,tur,inc,png,s,asm,bin}");
  context.subscriptions.push(
    output,
    includable,
    vscode.commands.registerCommand("pyatari.restart", restart),
    vscode.commands.registerCommand("pyatari.askRenumber", () => (client ? renumber() : restart())),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("pyatari.path")) {
        restart();
      }
    }),
  );
  restart();
}

/** Each restart waits for the one before, so there are never two servers. */
function restart() {
  lastRestart = lastRestart.then(stop).then(start).catch(report);
  return lastRestart;
}

async function start() {
  if (!vscode.workspace.isTrusted) {
    askForTrust();
    return;
  }
  const pyatari = pyatariPath();
  await checkCommand(pyatari, "lsp");
  output.info(`Starting ${pyatari} lsp`);
  client = new LanguageClient(
    "pyatari",
    { command: pyatari, args: ["lsp"] },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: LANGUAGE })),
      synchronize: { configurationSection: "pyatari", fileEvents: includable },
      middleware: { executeCommand },
      outputChannel: output,
    },
  );
  await client.start();
}

/** Shows a refusal once and in the server's words. The library would add the protocol's details. */
async function executeCommand(command, args) {
  try {
    await client.sendRequest("workspace/executeCommand", { command, arguments: args });
  } catch (error) {
    vscode.window.showErrorMessage(error.message);
  }
}

async function stop() {
  const old = client;
  client = undefined;
  if (old?.isRunning()) {
    await old.stop().catch((error) => output.warn(error.message));
  }
}

function askForTrust() {
  const message = "pyatari shows no errors, lengths or colours until you trust this folder.";
  vscode.window.showWarningMessage(message, "Manage Trust").then((choice) => {
    if (choice) {
      vscode.commands.executeCommand("workbench.trust.manage");
    }
  });
}

function report(error) {
  output.error(error.message);
  vscode.window.showErrorMessage(error.message, "Try Again", "Open the Setting").then((choice) => {
    if (choice === "Try Again") {
      restart();
    } else if (choice) {
      vscode.commands.executeCommand("workbench.action.openSettings", "pyatari.path");
    }
  });
}

module.exports = { register, stop };
