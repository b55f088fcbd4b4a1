// The panel beside the source that shows the Atari's screen. Its page is in panel/.
//
// The adapter sends the event `pyatari/screen` when the picture changes. What is typed in the panel
// goes back as the request `pyatari/keys`. There is one panel, for the newest debugging session.

const fs = require("node:fs");
const vscode = require("vscode");

let extensionUri;
let panel;
let session;
let screen;

function register(context) {
  extensionUri = context.extensionUri;
  context.subscriptions.push(
    vscode.commands.registerCommand("pyatari.showScreen", show),
    vscode.debug.onDidStartDebugSession(follow),
    vscode.debug.onDidReceiveDebugSessionCustomEvent((event) => {
      if (event.event === "pyatari/screen") {
        follow(event.session);
        if (event.session.id === session?.id) {
          screen = event.body;
          update();
        }
      }
    }),
    vscode.debug.onDidTerminateDebugSession((ended) => {
      if (ended.id === session?.id) {
        session = undefined;
        update();
      }
    }),
  );
}

const followed = new Set();

/** Gives the panel to a session that is new. Its first screen can come before its start is told. */
function follow(started) {
  if (started.type === "pyatari" && !followed.has(started.id)) {
    followed.add(started.id);
    session = started;
    screen = undefined;
    show();
  }
}

function show() {
  if (panel) {
    panel.reveal(panel.viewColumn, true);
    update();
    return;
  }
  const folder = vscode.Uri.joinPath(extensionUri, "panel");
  panel = vscode.window.createWebviewPanel(
    "pyatari.screen",
    "Atari",
    { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
    { enableScripts: true, localResourceRoots: [folder] },
  );
  panel.webview.html = fs
    .readFileSync(vscode.Uri.joinPath(folder, "screen.html").fsPath, "utf8")
    .replaceAll("{{source}}", panel.webview.cspSource)
    .replaceAll("{{folder}}", panel.webview.asWebviewUri(folder).toString());
  panel.webview.onDidReceiveMessage(receive);
  // A page that is hidden or closed cannot tell that its keys went up.
  panel.onDidChangeViewState(({ webviewPanel }) => {
    if (!webviewPanel.visible) {
      receive({ hold: "" });
    }
  });
  panel.onDidDispose(() => {
    panel = undefined;
    receive({ hold: "" });
  });
}

function update() {
  panel?.webview.postMessage({ screen, running: Boolean(session) });
}

/** The page sends `{keys}` or `{hold}`, or "ready" each time that it has been loaded. */
function receive(message) {
  if (message === "ready") {
    update();
  } else {
    session?.customRequest("pyatari/keys", message).then(undefined, (error) => {
      panel?.webview.postMessage({ refusal: error.message });
    });
  }
}

module.exports = { register };
