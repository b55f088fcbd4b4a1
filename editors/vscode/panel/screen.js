// The panel's page: shows each screen, and sends back what is typed.

const vscode = acquireVsCodeApi();
const screen = document.getElementById("screen");
const picture = document.getElementById("picture");
const notice = document.getElementById("notice");

const held = new Set();

function send(keys) {
  vscode.postMessage({ keys });
}

/** The adapter holds the joystick so until it is told otherwise. */
function holdJoystick() {
  vscode.postMessage({ hold: joystickName([...held]) });
}

screen.addEventListener("keydown", (event) => {
  const part = joystickPart(event);
  const key = typedKey(event);
  if (isShortcut(event) || !(part || key)) {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
  if (!part) {
    send(key);
  } else if (!held.has(part)) {
    held.add(part);
    holdJoystick();
  }
});
screen.addEventListener("keyup", (event) => {
  if (held.delete(JOYSTICK[event.key])) {
    holdJoystick();
  }
});
screen.addEventListener("blur", () => {
  if (held.size) {
    held.clear();
    holdJoystick();
  }
});

for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    send(button.dataset.keys);
    screen.focus();
  });
}

window.addEventListener("message", ({ data }) => {
  if (data.refusal) {
    notice.textContent = data.refusal;
    return;
  }
  picture.hidden = !data.screen;
  if (data.screen) {
    picture.src = `data:image/png;base64,${data.screen.png}`;
    picture.alt = data.screen.text;
  }
  document.body.classList.toggle("ended", !data.running);
  notice.textContent = data.running ? "" : "The program has ended. Press F5 in its source to run it again.";
});
window.addEventListener("focus", () => screen.focus());
vscode.postMessage("ready");
