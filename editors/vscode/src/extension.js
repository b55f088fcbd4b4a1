// Joins VS Code to `pyatari lsp` and `pyatari dap`. All knowledge of BASIC is in those two.

const debug = require("./debug");
const screen = require("./screen");
const server = require("./server");

function activate(context) {
  debug.register(context);
  screen.register(context);
  server.register(context);
}

module.exports = { activate, deactivate: server.stop };
