"""Blocks, procedures and labels, as the jumps of Atari BASIC.

One pass goes through the steps with a stack of the open blocks. A test becomes ``ON … GOTO``, since
other statements can follow that in its line:

    WHILE A<9 : … : WEND        top: ON A>=9 GOTO end : … : GOTO top   end:
    REPEAT : … : UNTIL A=9      top: … : ON A<>9 GOTO top
    IF A : … : ELSE : … : ENDIF      ON NOT A GOTO else : … : GOTO end   else: …   end:

An IF with a short body and no ELSE becomes ``IF … THEN`` instead. The source's own THEN opens a
block too, which the end of its line closes.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from atari.basic import jumps
from atari.basic.dialects import keywords, tokens
from atari.basic.dialects import turbo_tokens as turbo
from atari.basic.dialects.turbo import TURBO
from atari.basic.source.numbering import FIRST_ANCHOR
from atari.basic.statements import LINE_ROOM, Operand, size
from atari.basic.structured import expressions, rewrites
from atari.basic.structured.expressions import Part, Translator, Value
from atari.basic.structured.steps import (
    Anchor,
    Item,
    Step,
    Untranslatable,
    is_name,
    number,
    shown,
)
from atari.listing import Diagnostic

MAX_DEPTH = 100

_THEN = -1
"""In place of an opener's token: the block of ``IF … THEN``."""
_LOOPS = keywords.FOR, turbo.WHILE, turbo.REPEAT, turbo.DO
_OPENER_OF = {closer: opener for opener, closer in TURBO.blocks.items()}
_BY_LINE_NUMBER = {turbo.EXEC: keywords.GOSUB, turbo.GO_LABEL: keywords.GOTO}
_ON_BY_LINE_NUMBER = {turbo.ON_EXEC: tokens.ON_GOSUB, turbo.ON_GO_LABEL: tokens.ON_GOTO}
_NEVER_GO_ON = keywords.GOTO, keywords.GO_TO, keywords.RETURN, keywords.END, keywords.RUN
_SHORT_BODY = 56
"""About how many characters an IF may have to get a THEN, so that a line of 80 can hold it."""


@dataclass
class _Block:
    kind: int
    opener: Step
    top: int
    end: int
    is_left: bool = False
    """Whether anything jumps to `end`."""
    test: tuple[int, Value] | None = None
    """For an IF before its ELSE: where its jump stands in the output, and its condition."""
    inner_next: Step | None = None
    """A NEXT of this loop that stands in a block inside it."""
    first_exit: Step | None = None


def as_jumps(
    items: list[Item], clear: bool, notes: list[Diagnostic]
) -> tuple[list[Item], dict[bytes, int]]:
    """The items in Atari BASIC, and the anchor of each label. With `clear`, DIM fills in zeros."""
    rewriter = rewrites.Rewriter(rewrites.needing_zeros(items) if clear else frozenset())
    flow = _Flow(notes)
    flow.declare_labels(item for item in items if isinstance(item, Step))
    for item in items:
        if not (isinstance(item, Step) and item.governed):
            flow.end_line()
        if not isinstance(item, Step):
            flow.output.append(item)
            continue
        flow.while_start = len(flow.output) if item.statement.token == turbo.WHILE else None
        try:
            plain = item._replace(governed=False)
            for step, parts in rewriter.rewrite(flow.without_labels(plain), Translator()):
                flow.take(step, parts)
        except Untranslatable as refusal:
            notes.append(item.error(str(refusal), refusal.word).coded(refusal.code))
            flow.keep_in_step(item)
        if len(flow.open) > MAX_DEPTH:
            notes.append(item.error(f"the blocks are more than {MAX_DEPTH} deep").coded("limit"))
            return [], {}
    flow.end_line()
    flow.report_open(0)
    return flow.output, {label: anchor for label, (anchor, _) in flow.labels.items()}


class _Flow:
    def __init__(self, notes: list[Diagnostic]) -> None:
        self.notes = notes
        self.output: list[Item] = []
        self.while_start: int | None = None
        """At a WHILE of the source: where in `output` its hidden assignments begin."""
        self.open: list[_Block] = []
        self.labels: dict[bytes, tuple[int, Step]] = {}
        self._anchors = count(FIRST_ANCHOR)

    # Labels

    def declare_labels(self, steps: Iterable[Step]) -> None:
        for step in steps:
            if step.statement.token in TURBO.line_starters:
                label = step.statement.operands[0].value
                if label in self.labels:
                    earlier = self.labels[label][1].place
                    self.notes.append(
                        step.error(f"{shown(label)} is already defined, at {earlier}").coded(
                            "repeated-label"
                        )
                    )
                self.labels.setdefault(label, (next(self._anchors), step))

    def without_labels(self, step: Step) -> Step:
        """The statement with line numbers for its labels."""
        token, operands, _ = step.statement
        if token in TURBO.line_starters or not any(map(_is_label, operands)):
            return step
        is_call = token == turbo.EXEC or Operand(turbo.ON_EXEC) in operands
        found = [
            self._line_of(each.value, is_call)
            if _is_label(each)
            else each._replace(token=_ON_BY_LINE_NUMBER.get(each.token, each.token))
            for each in operands
            if each.token != tokens.HASH
        ]
        return step.becomes(_BY_LINE_NUMBER.get(token, token), *found)

    def _line_of(self, label: bytes, is_call: bool) -> Operand:
        wanted = f"PROC {shown(label)}" if is_call else f"label #{shown(label)}"
        if label not in self.labels:
            raise Untranslatable(f"there is no {wanted}", label[:-1], "missing-label")
        anchor, definition = self.labels[label]
        if is_call != (definition.statement.token == turbo.PROC):
            other = "a label" if is_call else "a procedure"
            cause = f"there is no {wanted}: that is {other}, at {definition.place}"
            raise Untranslatable(cause, label[:-1], "missing-label")
        return number(anchor)

    # Statements

    def take(self, step: Step, parts: list[Part]) -> None:
        token, operands, _ = step.statement
        condition = parts[0] if parts and isinstance(parts[0], Value) else expressions.constant(1)
        match token:
            case keywords.IF:
                self._open_if(step, condition, parts)
            case turbo.ELSE:
                self._else(step)
            case turbo.WHILE | turbo.REPEAT | turbo.DO:
                block = self._open(token, step)
                top = len(self.output) if self.while_start is None else self.while_start
                self.output.insert(top, Anchor(block.top))
                block.is_left = self._jump_unless(step, condition, block.end)
            case turbo.WEND | turbo.LOOP:
                block = self._close(token)
                self._jump(step, block.top)
                self._mark_end(block)
            case turbo.UNTIL:
                block = self._close(token)
                self._jump_unless(step, condition, block.top)
                self._mark_end(block)
            case turbo.ENDIF:
                self._end_if(self._close(token))
            case keywords.FOR:
                self._open(token, step)
                self.output.append(step)
            case keywords.NEXT:
                self._next(step)
            case turbo.EXIT:
                self._exit(step)
            case turbo.PROC:
                self._procedure(step)
            case turbo.ENDPROC:
                self._end_procedure(step)
            case turbo.LABEL:
                self.output.append(Anchor(self.labels[operands[0].value][0]))
            case keywords.POP if (loop := self._innermost_loop()) and loop.kind != keywords.FOR:
                word = TURBO.keyword(loop.kind)
                raise Untranslatable(
                    f"Atari BASIC has no {word} for POP to take; use EXIT", code="misplaced"
                )
            case turbo.DIVIDER:
                pass
            case _:
                self.output.append(step)

    def keep_in_step(self, refused: Step) -> None:
        """Open or close the block of a statement whose expression was refused."""
        token = refused.statement.token
        if token in (keywords.IF, turbo.WHILE, keywords.FOR):
            self._open(_THEN if refused.statement.is_conditional else token, refused)
        elif token == turbo.UNTIL and self.open and self.open[-1].kind == turbo.REPEAT:
            self.open.pop()

    def _jump(self, step: Step, anchor: int) -> None:
        self.output.append(step.becomes(keywords.GOTO, number(anchor)))

    def _jump_unless(self, step: Step, condition: Value, anchor: int) -> bool:
        """Whether it can ever jump."""
        if condition.constant is None:
            test = expressions.negation(condition).operands
            self.output.append(
                step.becomes(keywords.ON, *test, Operand(tokens.ON_GOTO), number(anchor))
            )
        elif not condition.constant:
            self._jump(step, anchor)
        return not condition.constant

    # Blocks

    def _open(self, kind: int, step: Step) -> _Block:
        self.open.append(_Block(kind, step, next(self._anchors), next(self._anchors)))
        return self.open[-1]

    def _close(self, closer: int, opener: int | None = None) -> _Block:
        """The innermost block, which this statement must be the one to close."""
        kind, word = opener or _OPENER_OF[closer], TURBO.keyword(closer)
        if self.open and self.open[-1].kind == kind:
            return self.open.pop()
        depth = next(
            (at for at in reversed(range(len(self.open))) if self.open[at].kind == kind), -1
        )
        if depth < 0:
            raise Untranslatable(
                f"{word} has no {TURBO.keyword(kind)} before it", code="unopened-block"
            )
        inner = self.open[-1]
        if closer != turbo.ELSE:
            del self.open[depth]
        if inner.kind == _THEN:
            raise Untranslatable(
                f"{word} cannot follow THEN, unless its block starts there too", code="misplaced"
            )
        closing = TURBO.keyword(TURBO.blocks[inner.kind])
        raise Untranslatable(
            f"{word} crosses the {TURBO.keyword(inner.kind)} at {inner.opener.place},"
            f" whose {closing} must come first",
            code="misplaced",
        )

    def _mark_end(self, block: _Block) -> None:
        if block.is_left:
            self.output.append(Anchor(block.end))

    def end_line(self) -> None:
        """Close the block of each THEN."""
        first = next((at for at, block in enumerate(self.open) if block.kind == _THEN), None)
        while first is not None and len(self.open) > first:
            if self.open[-1].kind == _THEN:
                self._end_if(self.open.pop())
            else:
                self.report_open(len(self.open) - 1, " in its line, as it follows THEN")

    def report_open(self, depth: int, where: str = "") -> None:
        """Give an error for each block from `depth` inwards, and forget them."""
        for block in self.open[depth:]:
            word, closer = (TURBO.keyword(each) for each in (block.kind, TURBO.blocks[block.kind]))
            cause = f"this {word} is not closed by {closer}{where}"
            if block.inner_next:
                cause += f"; the one at {block.inner_next.place} is inside another block"
            self.notes.append(block.opener.error(cause).coded("unclosed-block"))
        del self.open[depth:]

    def _open_if(self, step: Step, condition: Value, parts: list[Part]) -> None:
        block = self._open(_THEN if step.statement.is_conditional else keywords.IF, step)
        at = len(self.output)
        block.is_left = self._jump_unless(step, condition, block.end)
        if condition.constant is None:
            block.test = at, condition
        if isinstance(line := parts[-1], Value) and len(parts) > 1:
            self.output.append(step.becomes(keywords.GOTO, *line.operands))

    def _else(self, step: Step) -> None:
        block = self._close(turbo.ELSE, keywords.IF)
        self.open.append(block)
        if block.top == block.end:
            raise Untranslatable(
                f"the IF at {block.opener.place} has an ELSE already", code="unopened-block"
            )
        goes_on = self._can_be_reached()
        if goes_on:
            self._jump(step, block.top)
        self._mark_end(block)
        block.end, block.is_left, block.test = block.top, goes_on, None

    def _end_if(self, block: _Block) -> None:
        if not (block.test and self._use_then(block, *block.test)):
            self._mark_end(block)

    def _use_then(self, block: _Block, at: int, condition: Value) -> bool:
        """Write the IF whose jump stands at `at` with a THEN, if its body allows."""
        if len(self.output) - at > LINE_ROOM:
            return False
        body = [item for item in self.output[at + 1 :] if isinstance(item, Step)]
        if not body or len(body) < len(self.output) - at - 1:  # something jumps into it
            return False
        body = [step for step in body if step.statement.token != keywords.REM]
        if not body or not _share_a_line(body):
            return False
        head = block.opener.becomes(keywords.IF, *condition.operands, Operand(tokens.THEN))
        lines = jumps.targets(body[0].statement) if body[0].statement.token == keywords.GOTO else []
        if len(body) == 1 and lines and lines[0].line is not None and body[0].origin == head.origin:
            unit = [head.with_operands(head.statement.operands + body[0].statement.operands)]
        else:
            unit = [head, *(step._replace(governed=True) for step in body)]
        is_long = len(unit) > 1 and sum(map(_width, unit)) > _SHORT_BODY
        if is_long or sum(map(_bytes, unit)) > LINE_ROOM:
            return False
        self.output[at:] = unit
        return True

    def _innermost_loop(self) -> _Block | None:
        return next((block for block in reversed(self.open) if block.kind in _LOOPS), None)

    def _exit(self, step: Step) -> None:
        loop = self._innermost_loop()
        if loop is None:
            raise Untranslatable("EXIT is not inside a loop", code="misplaced")
        if step.statement.operands:
            raise Untranslatable("Turbo-BASIC XL ignores the line after EXIT, so leave it out")
        if loop.kind == keywords.FOR:
            self.output.append(step.becomes(keywords.POP))
        self._jump(step, loop.end)
        loop.is_left = True
        loop.first_exit = loop.first_exit or step

    def _next(self, step: Step) -> None:
        variable = step.statement.operands[0]
        loops = [block for block in self.open if block.kind == keywords.FOR]
        own = [loop for loop in loops if loop.opener.statement.operands[0] == variable]
        if not own:
            raise Untranslatable(
                f"NEXT has no FOR {shown(variable.value)} before it", code="unopened-block"
            )
        self.output.append(step)
        inside = self.open[self.open.index(own[-1]) + 1 :]
        if inside and all(block.kind in (keywords.IF, _THEN) for block in inside):
            own[-1].inner_next = step  # it goes on to the next turn, and closes nothing
            if any(block.first_exit for block in self.open):
                raise Untranslatable(
                    "Turbo-BASIC XL would take this NEXT for the end of an EXIT", code="misplaced"
                )
        elif inside and inside[-1].kind == keywords.FOR:
            self.open.remove(own[-1])
            place = inside[-1].opener.place
            raise Untranslatable(
                f"NEXT crosses the FOR at {place}, whose NEXT must come first", code="misplaced"
            )
        else:
            self._mark_end(self._close(keywords.NEXT))

    # Procedures

    def _procedure(self, step: Step) -> None:
        self.report_open(0, f" before the PROC at {step.place}")
        if self._can_be_reached():
            self.notes.append(
                step.warning("the program can run into this PROC, and will end here").coded(
                    "misplaced"
                )
            )
            self.output.append(step.becomes(keywords.END))
        self._open(turbo.PROC, step)
        self.output.append(Anchor(self.labels[step.statement.operands[0].value][0]))

    def _end_procedure(self, step: Step) -> None:
        if not self.open or self.open[0].kind != turbo.PROC:
            raise Untranslatable("ENDPROC has no PROC before it", code="unopened-block")
        self.output.append(step.becomes(keywords.RETURN))
        if len(self.open) == 1:  # further in, it only returns early
            self.open.pop()

    def _can_be_reached(self) -> bool:
        """Whether the program can get to the end of the output so far."""
        for item in reversed(self.output):
            if not isinstance(item, Step):
                return True
            if item.statement.token not in (keywords.REM, keywords.DATA):
                return item.governed or item.statement.token not in _NEVER_GO_ON
        return True


def _is_label(operand: Operand) -> bool:
    return is_name(operand) and operand.value.endswith(b"#")


def _share_a_line(body: list[Step]) -> bool:
    """Whether these can follow one THEN: only the last may end its line."""
    heads = [step for step in body if not step.governed]
    ends_line = (keywords.IF, keywords.DATA)
    return not any(step.statement.token in ends_line for step in heads[:-1])


def _bytes(step: Step) -> int:
    operands = step.statement.operands
    if any(len(operand.value) > LINE_ROOM for operand in operands):
        return 2 * LINE_ROOM
    return size(step.statement) - sum(len(each.value) for each in operands if is_name(each))


def _width(step: Step) -> int:
    """About how many characters the statement takes when it is packed."""
    widths = (
        len(each.value) + 2
        if each.token == tokens.STRING
        else len(TURBO.operators.get(each.token, "99" if each.token == tokens.NUMBER else "A"))
        for each in step.statement.operands
    )
    return 3 + sum(widths) + len(step.statement.text)
