"""Parameters and local variables, which no BASIC of the Atari has.

Each becomes a variable of its own, named ``PROCEDURE.NAME``, and a call assigns its values to those
before it jumps. So there is one copy of each, and a procedure that calls itself loses them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from atari.basic import blocks
from atari.basic.dialects import keywords, tokens, turbo_tokens
from atari.basic.dialects.turbo import TURBO
from atari.basic.statements import Operand
from atari.basic.structured.macros import is_string
from atari.basic.structured.steps import (
    Item,
    Step,
    Untranslatable,
    between_commas,
    each_step,
    is_name,
    name,
    shown,
)
from atari.listing import Diagnostic


@dataclass
class _Procedure:
    header: Step
    parameters: list[bytes] = field(default_factory=list)
    own: dict[bytes, bytes] = field(default_factory=dict)
    """The program's name for each of its parameters and locals."""
    calls: set[bytes] = field(default_factory=set)


def without_parameters(items: list[Item], notes: list[Diagnostic]) -> tuple[list[Item], list[Step]]:
    """The items with plain PROC and EXEC, and the DIM of each string that a procedure owns."""
    lowering = _Lowering()
    list(each_step(items, lowering.declare, notes))
    lowered = list(each_step(items, lowering.lower, notes))
    notes += lowering.recursions()
    return lowered, lowering.dimensions


class _Lowering:
    def __init__(self) -> None:
        self.procedures: dict[bytes, _Procedure] = {}
        self.dimensions: list[Step] = []
        self._inside: _Procedure | None = None
        self._depth = 0

    def declare(self, step: Step) -> list[Step]:
        if step.statement.token != turbo_tokens.PROC:
            return []
        label, *rest = step.statement.operands
        procedure = _Procedure(step)
        first_local = next((at for at, o in enumerate(rest) if o.token == tokens.SEMICOLON), None)
        parameters = between_commas(rest[:first_local])
        local = [] if first_local is None else between_commas(rest[first_local + 1 :])
        for variable, *size in parameters + local:
            if variable.value in procedure.own:
                raise Untranslatable(f"{shown(label.value)} has {shown(variable.value)} twice")
            if any(map(is_name, size)):
                raise Untranslatable(f"the size of {shown(variable.value)} must be a constant")
            own = procedure.own[variable.value] = label.value[:-1] + b"." + variable.value
            if size:
                self.dimensions.append(step.becomes(keywords.DIM, name(own), *size))
        procedure.parameters = [variable.value for variable, *_ in parameters]
        self.procedures.setdefault(label.value, procedure)
        return []

    def lower(self, step: Step) -> Iterator[Step]:
        token, operands, _ = step.statement
        if step.governed and token in TURBO.line_starters:
            raise Untranslatable(f"{TURBO.keyword(token)} cannot follow THEN")
        if token == turbo_tokens.PROC:
            self._inside, self._depth = self.procedures.get(operands[0].value), 0
            yield step.with_operands(operands[:1])
            return
        if inside := self._inside:
            step = step.with_operands(
                name(inside.own.get(each.value, each.value)) if is_name(each) else each
                for each in operands
            )
            self._follow_blocks(step)
        for callee in _called(step):
            if inside:
                inside.calls.add(callee)
            if token == keywords.ON:
                self._arguments(callee, [])
        if token == turbo_tokens.EXEC:
            label, *values = step.statement.operands
            for operands in self._arguments(label.value, between_commas(values)):
                yield step.becomes(keywords.IMPLIED_LET, *operands)
            step = step.with_operands([label])
        yield step

    def _follow_blocks(self, step: Step) -> None:
        """Find the ENDPROC that ends the procedure. One inside a block only returns early."""
        if step.governed:
            return
        if step.statement.token != turbo_tokens.ENDPROC:
            opened = blocks.opens(step.statement, TURBO) - blocks.closes(step.statement, TURBO)
            self._depth = max(0, self._depth + opened)
        elif not self._depth:
            self._inside = None

    def _arguments(self, label: bytes, values: list[list[Operand]]) -> list[tuple[Operand, ...]]:
        """The operands of the assignments that a call makes."""
        procedure = self.procedures.get(label)
        if procedure is None:
            if values:
                raise Untranslatable(f"there is no PROC {shown(label)}", label[:-1])
            return []
        if len(values) != len(procedure.parameters):
            wanted = ", ".join(map(shown, procedure.parameters)) or "none"
            raise Untranslatable(
                f"this gives {len(values)} of {shown(label)}'s parameters, and it has {wanted}"
                f" ({procedure.header.place})"
            )
        assignments = []
        for parameter, value in zip(procedure.parameters, values, strict=True):
            wants_string = parameter.endswith(b"$")
            if is_string(value) != wants_string:
                kind = "a string" if wants_string else "a number"
                raise Untranslatable(f"{shown(parameter)} of {shown(label)} needs {kind}")
            sign = Operand(tokens.STRING_ASSIGN if wants_string else tokens.ASSIGN)
            assignments.append((name(procedure.own[parameter]), sign, *value))
        return assignments

    def recursions(self) -> Iterator[Diagnostic]:
        for label, procedure in self.procedures.items():
            if procedure.own and label in self._reached_from(procedure):
                cause = "can call itself, which overwrites its parameters and locals"
                yield procedure.header.warning(f"{shown(label)} {cause}")

    def _reached_from(self, procedure: _Procedure) -> set[bytes]:
        reached, waiting = set(), list(procedure.calls)
        while waiting:
            label = waiting.pop()
            if label not in reached and label in self.procedures:
                reached.add(label)
                waiting += self.procedures[label].calls
        return reached


def _called(step: Step) -> list[bytes]:
    token, operands, _ = step.statement
    if token != turbo_tokens.EXEC and Operand(turbo_tokens.ON_EXEC) not in operands:
        return []
    return [each.value for each in operands if is_name(each) and each.value.endswith(b"#")]
