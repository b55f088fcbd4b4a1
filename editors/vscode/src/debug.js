// Starts the debug adapter, and fills in what a launch configuration leaves out.

const vscode = require("vscode");
const { LANGUAGE, pyatariPath, setting } = require("./workspace");

function register(context) {
  context.subscriptions.push(
    vscode.debug.registerDebugConfigurationProvider("pyatari", { resolveDebugConfiguration }),
    vscode.debug.registerDebugAdapterDescriptorFactory("pyatari", {
      createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable(pyatariPath(), ["dap"]),
    }),
  );
}

/** Without a launch.json, `given` is empty, and the open file is run. */
function resolveDebugConfiguration(folder, given) {
  const defaults = { cwd: folder?.uri.fsPath, dialect: setting("dialect") || undefined };
  if (given.type) {
    return { ...defaults, ...given };
  }
  const document = vscode.window.activeTextEditor?.document;
  if (document?.languageId !== LANGUAGE || document.isUntitled) {
    vscode.window.showErrorMessage("Open a BASIC file that has been saved, and press F5 in it.");
    return undefined;
  }
  const launch = { type: "pyatari", request: "launch", name: "Run this file", program: "${file}" };
  return { ...defaults, ...launch, ...given };
}

module.exports = { register };
