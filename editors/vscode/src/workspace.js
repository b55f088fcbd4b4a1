// What the language server and the debugger both ask of the workspace.

const vscode = require("vscode");
const { findPyatari } = require("./find");

const LANGUAGE = "ataribasic";

function setting(name) {
  return vscode.workspace.getConfiguration("pyatari").get(name);
}

/** The path of the pyatari that this workspace uses. Throws if there is none. */
function pyatariPath() {
  const folders = (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
  return findPyatari(setting("path"), folders);
}

module.exports = { LANGUAGE, pyatariPath, setting };
