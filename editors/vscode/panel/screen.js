// The panel's page: shows each screen, and sends back what is typed.

const HOLD_FRAMES = 6;
const HOLD_MILLISECONDS = (HOLD_FRAMES * 1000) / 60;

const vscode = acquireVsCodeApi();
const screen = document.getElementById("screen");
const picture = document.getElementById("picture");
const notice = document.getElementById("notice");

const held = new Set();
let holdTimer;

function send(keys) {
  vscode.postMessage({ keys });
}

/** Holds the joystick for a few frames, again and again until all its keys are up. */
function holdJoystick() {
  clearTimeout(holdTimer);
  if (held.size) {
    send(joystickStep([...held], HOLD_FRAMES));
    holdTimer = setTimeout(holdJoystick, HOLD_MILLISECONDS);
  }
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
screen.addEventListener("keyup", (event) => held.delete(JOYSTICK[event.key]));
screen.addEventListener("blur", () => held.clear());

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
  notice.textContent = data.running ? "" : "The program is not running. F5 starts it.";
});
window.addEventListener("focus", () => screen.focus());
vscode.postMessage("ready");
