// What the PC's keys mean to the Atari, in the notation of `pyatari run --keys`.

const JOYSTICK = { ArrowUp: "UP", ArrowDown: "DOWN", ArrowLeft: "LEFT", ArrowRight: "RIGHT", Tab: "FIRE" };
const OPPOSITE = { UP: "DOWN", DOWN: "UP", LEFT: "RIGHT", RIGHT: "LEFT" };

const NAMED_KEYS = {
  Enter: "{ENTER}",
  Escape: "{ESC}",
  Backspace: "{BACKSPACE}",
  Delete: "{DELETE}",
  Insert: "{INSERT}",
  Home: "{CLEAR}",
  ArrowUp: "{UP}",
  ArrowDown: "{DOWN}",
  ArrowLeft: "{LEFT}",
  ArrowRight: "{RIGHT}",
};

/** Ctrl, Alt and Command are VS Code's. AltGr, which Windows reports as Ctrl with Alt, types. */
function isShortcut(event) {
  return (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
}

/** The part of the joystick that a key event stands for, if any. */
function joystickPart(event) {
  return event.shiftKey ? undefined : JOYSTICK[event.key];
}

/** The key that an event stands for, if the Atari has it. A letter is its bare key, a capital. */
function typedKey(event) {
  if (/^[ -_a-z|]$/.test(event.key)) {
    return event.key.toUpperCase();
  }
  return NAMED_KEYS[event.key];
}

/** The name of the joystick with these parts down. Of two opposite ones, the later counts. */
function joystickName(parts) {
  const down = parts.filter((part, index) => !parts.slice(index).includes(OPPOSITE[part]));
  return down.length ? `STICK0 ${down.join(" ")}` : "";
}
