// Asks how to renumber, and has the server do it.

const vscode = require("vscode");

const SERVERS_COMMAND = "pyatari.renumber";
const START_AND_STEP = /^\s*(\d{1,5})\s*[, ]\s*(\d{1,5})\s*$/;

async function renumber() {
  const document = vscode.window.activeTextEditor?.document;
  const answer = await vscode.window.showInputBox({
    title: "Renumber",
    prompt: "The first line's number, and the step",
    value: "10, 10",
    validateInput: (text) => (START_AND_STEP.test(text) ? undefined : "Give two numbers, as in 100, 10"),
  });
  if (document && answer) {
    const [start, step] = answer.match(START_AND_STEP).slice(1).map(Number);
    await vscode.commands.executeCommand(SERVERS_COMMAND, document.uri.toString(), start, step);
  }
}

module.exports = { renumber };
