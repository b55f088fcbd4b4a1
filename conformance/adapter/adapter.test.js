// Drives `pyatari dap` with a client that is not ours. PYATARI names the command.
// With PYATARI_TURBO, every test runs under Turbo-BASIC XL too.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { afterEach, beforeEach, describe, it } = require("node:test");
const { DebugClient } = require("@vscode/debugadapter-testsupport");

const GAME = `$dialect atari
dim name$(10), scores(300)
for turn = 1 to 3
  exec add, turn * 10
next turn
input name$
print "⟦HI⟧\u{1fb82}"; name$;: print total
print 1 / (total - 60)
end
$include "sums.bas"
`;
const SUMS = `proc add, points
  total = total + points
  scores(turn) = total
endproc
`;
const THREAD = { threadId: 1 };

for (const dialect of process.env.PYATARI_TURBO ? ["atari", "turbo"] : ["atari"]) {
  describe(`pyatari dap, with the dialect ${dialect}`, () => {
    let client, folder, program, sums;

    beforeEach(async () => {
      folder = fs.mkdtempSync(path.join(os.tmpdir(), "pyatari-"));
      [program, sums] = ["game.bas", "sums.bas"].map((name) => path.join(folder, name));
      fs.writeFileSync(program, GAME.replace("atari", dialect));
      fs.writeFileSync(sums, SUMS);
      client = new DebugClient(path.resolve(process.env.PYATARI), "dap", "pyatari");
      client.defaultTimeout = 30000;
      await client.start();
    });

    afterEach(async () => {
      await client.stop();
      fs.rmSync(folder, { recursive: true });
    });

    /** Launches the program, and resolves to what `awaited` does. */
    async function launch(more, awaited) {
      const steps = [awaited, client.configurationSequence(), client.launch({ program, ...more })];
      return (await Promise.all(steps))[0];
    }

    async function go(command, reason, place) {
      await Promise.all([client.assertStoppedLocation(reason, place), client.send(command, THREAD)]);
    }

    async function evaluate(expression, context = "watch") {
      return (await client.evaluateRequest({ expression, context })).body;
    }

    function screenWith(text) {
      return new Promise((resolve) => {
        client.on("pyatari/screen", ({ body }) => body.text.includes(text) && resolve(body));
      });
    }

    it("stops on entry, and steps", async () => {
      await launch({ stopOnEntry: true }, client.assertStoppedLocation("entry", { line: 2 }));
      await go("next", "step", { path: program, line: 3 });
      await go("next", "step", { line: 4, column: 3 });
      await go("stepIn", "step", { path: sums, line: 2 });
      await go("stepOut", "step", { path: program, line: 5 });
    });

    it("hits a conditional breakpoint in an include, and changes a variable", async () => {
      await client.hitBreakpoint({ program, keys: "A{ENTER}" }, { path: sums, line: 2 });
      const breakpoints = [{ line: 3, condition: "points = 30" }];
      await client.setBreakpointsRequest({ source: { path: sums }, breakpoints });
      await go("continue", "breakpoint", { path: sums, line: 3 });
      const { scopes } = (await client.scopesRequest({ frameId: 1 })).body;
      assert.deepEqual(scopes.map((each) => each.name), ["Locals", "Globals", "Screen"]);
      const { variablesReference, indexedVariables } = await evaluate("scores", "hover");
      assert.equal(indexedVariables, 301);
      const { body } = await client.variablesRequest({ variablesReference, start: 1, count: 2 });
      assert.deepEqual(body.variables.map((each) => each.value), ["10", "30"]);
      await client.setVariableRequest({ ...scopes[1], name: "TOTAL", value: "62" });
      const awaited = [client.waitForEvent("exited"), client.waitForEvent("terminated")];
      const [exited] = await Promise.all([...awaited, screenWith("0.5"), client.continueRequest(THREAD)]);
      assert.equal(exited.body.exitCode, 0);
    });

    it("counts columns in UTF-16 units", async () => {
      const column = GAME.split("\n")[6].indexOf("print total") + 1;
      await client.hitBreakpoint({ program, keys: "A{ENTER}" }, { path: program, line: 7, column });
    });

    it("takes keys while it runs, and stops at an error", async () => {
      const { png } = await launch({}, screenWith("?"));
      assert.equal(Buffer.from(png, "base64").toString("latin1", 1, 4), "PNG");
      await go("pause", "pause", { line: 6 });
      await client.customRequest("pyatari/keys", { keys: "ANN{ENTER}" });
      await go("continue", "exception", { line: 8 });
      assert.equal((await client.exceptionInfoRequest(THREAD)).body.exceptionId, "BASIC error 11");
      assert.equal((await evaluate("name$")).result, '"ANN"');
    });

    it("restarts, and terminates", async () => {
      await client.hitBreakpoint({ program }, { path: program, line: 6 });
      await evaluate("total = 0", "repl");
      await go("restart", "breakpoint", { line: 6 });
      assert.equal((await evaluate("total")).result, "60");
      await Promise.all([client.waitForEvent("terminated"), client.terminateRequest({})]);
    });

    it("fails to launch a listing that does not build", async () => {
      fs.writeFileSync(sums, SUMS.replace("+ points", "+"));
      await assert.rejects(client.launch({ program }), /sums\.bas:2:\d+: /);
    });
  });
}
