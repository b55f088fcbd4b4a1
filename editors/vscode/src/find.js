// Finds the pyatari program, and checks that it can serve. No shell is involved.

const { execFile } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const WINDOWS = process.platform === "win32";
const PROGRAM = WINDOWS ? "pyatari.exe" : "pyatari";
const IN_VENV = path.join(".venv", WINDOWS ? "Scripts" : "bin", PROGRAM);

const WRONG_USAGE = 2;
const CHECK_MILLISECONDS = 30000;

/**
 * The whole path of pyatari: from the `setting`, or else the .venv of one of the workspace's
 * `folders`, or else PATH. Throws an error that says what to do.
 */
function findPyatari(setting, folders) {
  if (setting) {
    const found = meanings(setting, folders).find(isProgram);
    if (!found) {
      throw new Error(`The setting pyatari.path names "${setting}", which is not a program.`);
    }
    return found;
  }
  const inVenvs = folders.map((folder) => path.join(folder, IN_VENV));
  const found = [...inVenvs, ...onPath(PROGRAM)].find(isProgram);
  if (!found) {
    throw new Error(
      "pyatari is neither in this folder's .venv nor on PATH. " +
        "Install it with its extra 'editor', or name it in the setting pyatari.path.",
    );
  }
  return found;
}

/** The files that the setting can stand for. */
function meanings(setting, folders) {
  if (setting.startsWith("~/")) {
    return [path.join(os.homedir(), setting.slice(2))];
  }
  if (path.isAbsolute(setting)) {
    return [setting];
  }
  if (path.basename(setting) === setting) {
    return onPath(setting);
  }
  const relative = setting.replace(/^\$\{workspaceFolder\}/, "");
  return folders.map((folder) => path.join(folder, relative));
}

function onPath(name) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return folders.filter((folder) => path.isAbsolute(folder)).map((folder) => path.join(folder, name));
}

function isProgram(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/**
 * Runs `pyatari COMMAND` with no input, on which a sound one ends quietly. If it complains, as it
 * does without the extra `editor`, this rejects with its words. VS Code would only report a crash.
 */
function checkCommand(pyatari, command) {
  return new Promise((resolve, reject) => {
    const child = execFile(pyatari, [command], { timeout: CHECK_MILLISECONDS }, (error, _, stderr) => {
      if (error?.code === WRONG_USAGE) {
        reject(new Error(`${pyatari} has no command '${command}'. Install a newer pyatari.`));
      } else if (error && (stderr || typeof error.code !== "number")) {
        reject(new Error(`${pyatari} cannot start. ${stderr.trim() || error.message}`));
      } else {
        resolve();
      }
    });
    child.stdin?.end();
  });
}

module.exports = { findPyatari, checkCommand };
