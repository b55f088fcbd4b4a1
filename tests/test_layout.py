"""What the import contracts cannot see."""

import ast
from pathlib import Path

HARNESS = Path(__file__).parents[1] / "harness"


def test_nothing_outside_the_emulator_reaches_a_machines_monitor():
    outside = [path for path in HARNESS.rglob("*.py") if HARNESS / "emulator" not in path.parents]
    assert outside
    assert [
        f"{path.relative_to(HARNESS)}:{node.lineno}"
        for path in outside
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and node.attr == "monitor"
    ] == []
