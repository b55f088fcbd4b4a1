"""Launches that fail, and messages that are wrong. The adapter says why, and goes on."""

import json
import random

import pytest


def test_a_listing_that_does_not_build_names_file_place_and_cause(client, listing):
    program = listing("10 PRINT 1\n20 GOTO\n")
    response = client.response("launch", {"program": program.name, "cwd": str(program.parent)})
    assert not response["success"]
    assert response["message"].startswith(f"{program}:2:8: ")
    assert response["body"]["error"] == {"id": 1, "format": response["message"], "showUser": True}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"program": None}, '"program" is missing'),
        ({"program": "nowhere.bas"}, "nowhere.bas: no such file"),
        ({"program": "a\0b"}, "is no path"),
        ({"program": "code.xex"}, "the debugger needs BASIC"),
        ({"keys": "A{B"}, "character 2 of the keys"),
        ({"rnd": True}, '"rnd" must be a whole number, not true'),
        ({"dialect": "cobol"}, "cobol"),
        ({"cwd": "nowhere"}, '"cwd": there is no folder'),
        ({"roms": "nowhere"}, "nowhere"),
        ({"turbo": "nowhere.xex"}, "nowhere.xex"),
    ],
)
def test_a_wrong_argument_fails_the_launch(client, listing, tmp_path, arguments, cause):
    (tmp_path / "code.xex").write_bytes(bytes.fromhex("ffff 0006 0006 60 e002 e102 0006"))
    usual = {"program": str(listing("10 END")), "cwd": str(tmp_path)}
    assert cause in client.refusal("launch", **usual | arguments)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Content-Length: 3\r\n\r\n{\xff}", "it is not JSON"),
        (b"Content-Length: 50000\r\n\r\n" + b"[" * 50000, "it is not JSON"),
        (b"Content-Length: 2\r\n\r\n[]", "it is not a request"),
        (b'Content-Length: 18\r\n\r\n{"type":"request"}', "needs a seq and a command"),
        (b"Content-Length: 900\r\n\r\n{}", "shorter than its Content-Length"),
        (b"Content-Length: 99999999999\r\n\r\n{}", "longer than the limit of 4 MiB"),
        (b"Content-Length: many\r\n\r\n{}", "it has no Content-Length"),
    ],
    ids=range(7),
)
def test_a_malformed_message_is_skipped(client, data, cause):
    client.write(data)
    assert client.ask("threads") == {"threads": [{"id": 1, "name": "Atari"}]}
    assert cause in client.console


def test_an_unknown_or_early_request_is_refused(client):
    assert "does not know the request 'stepBack'" in client.refusal("stepBack")
    assert client.refusal("next", threadId=1) == "no program has been launched"
    assert "must be an object" in client.response("threads", [1])["message"]


def test_any_arguments_get_an_answer(client, listing):
    program = listing("10 DIM A(2,2),S$(3)\n20 END")
    client.launch(program, 2)
    client.stop()
    texts = ["", "A()", "A(1)", "S$", "é", "\n", "1E99", "(" * 300, "A(9,9)=1", "keys {", "repl"]
    sources = [{}, {"path": str(program)}, {"path": ""}, {"path": "\0"}, {"sourceReference": 1}]
    values = [None, True, -1, 0, 1, 2, 3, 1 << 70, 1.5, [1], [{"line": 2, "condition": "é"}]]
    requests = {
        "setBreakpoints": ["source", "breakpoints", "lines"],
        "breakpointLocations": ["source", "line", "endLine"],
        "stackTrace": ["startFrame", "levels"],
        "scopes": ["frameId"],
        "variables": ["variablesReference", "start", "count", "filter"],
        "setVariable": ["variablesReference", "name", "value"],
        "setExpression": ["expression", "value", "frameId"],
        "evaluate": ["expression", "context", "frameId"],
        "source": ["sourceReference"],
        "pyatari/keys": ["keys", "hold"],
    }
    fitting = {"source": sources} | dict.fromkeys(
        ["expression", "context", "name", "value", "keys", "hold", "filter"], texts
    )
    chance = random.Random(1)
    for command, names in [*requests.items()] * 60:
        given = {name: chance.choice(fitting.get(name, values) * 3 + values) for name in names}
        assert "a bug in pyatari" not in json.dumps(client.response(command, given)), given
