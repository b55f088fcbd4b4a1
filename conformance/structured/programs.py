"""Seeded structured programs that end, and that leave what they did on the screen.

Every loop is bounded by a counter of its own, and a procedure calls only later ones. Each NOTE of a
value goes into a checksum, and the first are printed too. Numbers stay small multiples of a
quarter, so both BASICs compute them exactly, and the screens must be equal.
"""

from itertools import count
from random import Random

_VARIABLES = ("a", "b", "done", "my_score", "timer", "notes", "printer", "error1")
_PROCEDURES = 3
_DEEPEST = 3
_HEAD = """\
$define SPARE = @PAGE6 + $10
$define THREE = 1 + %2
$define ODD$ = "a\\22b\\9Bc"
dim list(7), grid(3,2), word$(12), line$(20)
for i = 0 to 63 : poke @PAGE6+i, i*3 : next i
"""
_TAIL = """\
? : ? sum;" ";{variables};" ";len(word$);"."
end
proc record, value
  sum = (sum*31 + abs(value)*4 + (value<0)) mod 9973 : shown = shown + 1
  if shown < 60 then ? value;" ";
endproc
#first_data
data 3,1,4
#second_data
data 9,2,6
"""


def program(seed: int) -> str:
    """The source of that program, without a ``$dialect`` line."""
    return _Writer(Random(seed)).program()


class _Writer:
    def __init__(self, random: Random) -> None:
        self.random = random
        self._fresh = count()
        self._names = list(_VARIABLES)
        self._procedure = -1

    def pick(self, *choices: str) -> str:
        return self.random.choice(choices)

    def small(self, low: int = 0, high: int = 9) -> int:
        return self.random.randint(low, high)

    def program(self) -> str:
        lines = [f"{name} = {self.small(-9, 30)}" for name in _VARIABLES]
        lines += ["i = 0", *self.block(0, False, self.small(4, 7))]
        lines.append(_TAIL.format(variables=';" ";'.join(_VARIABLES)))
        for self._procedure in range(_PROCEDURES):
            own = ["x", "a"] if self._procedure else []
            self._names = [*_VARIABLES, *own]
            lines.append(f"proc step_{self._procedure}" + (", x, text$(6); a" if own else ""))
            lines += ['exec record, x + (text$ > "B")'] if own else []
            lines += [*self.block(1, False, self.small(1, 3)), "endproc"]
        return _HEAD + "\n".join(lines) + "\n"

    # Expressions

    def atom(self) -> str:
        name = self.pick(*self._names)
        return self.pick(
            *[name] * 6,
            str(self.small()),
            f"%{self.small(0, 3)}",
            f"${self.small(1, 31):X} ",
            "@THREE",
            self.pick("0.5", "2.25", "1.75"),
            f"list({self.index(8)})",
            f"grid({self.index(4)},{self.small(0, 2)})",
            f"peek(@SPARE+{self.small()})",
            "len(word$)",
            f'(word$ {self.pick("<", ">=", "=", "<>")} "M")',
        )

    def index(self, size: int) -> str:
        return f"trunc(abs({self.pick(*self._names)})) mod {size}"

    def expression(self, depth: int = 2) -> str:
        """Without parentheses where it can be, so that precedence decides."""
        if not depth:
            return self.atom()
        left, right = self.expression(depth - 1), self.expression(self.small(0, depth - 1))
        negated = f"-({left})" if left.startswith("not ") else f"-{left}"
        if right.startswith("not "):  # Turbo-BASIC XL miscomputes A+NOT B
            right = f"({right})"
        divisor = self.pick("2", "3", "7", "-4", "$10 ", f"(abs({self.atom()})+1)")
        bits = f"(abs({left}) mod 900) {self.pick('&', '!', 'exor')} {self.small(0, 255)}"
        return self.pick(
            *(f"{left} {sign} {right}" for sign in ("+", "-", "+", "and", "or")),
            f"{left} {self.pick('<', '<=', '=', '<>', '>', '>=')} {right}",
            f"({left}) * {self.small(2, 3)}",
            f"{left} mod {divisor}",
            f"({left}) mod {divisor}",
            f"{left} div {divisor}",
            f"not {left}",
            negated,
            f"({bits})",
            f"{self.pick('trunc', 'frac', 'int', 'sgn', 'abs')}({left})",
            f"dpeek(@SPARE+{self.index(8)}) mod 100",
        )

    def changing_test(self, counter: str, is_true_at_first: bool) -> str:
        """A condition that turns as the counter grows, so that it is what ends a loop."""
        grown = f"({counter}*{self.small(2, 5)}+1)"
        part = self.pick(
            f"{grown} mod 16", f"{grown} div 2", f"({grown} & 14)", f"trunc({grown}/2)"
        )
        return f"{part} {'<' if is_true_at_first else '>'} {self.small(2, 6)}"

    # Statements

    def simple(self) -> str:
        name, value = self.pick(*self._names), self.expression()
        calls = [
            f"exec step_{later}"
            + (f", {self.atom()}, {self.pick('word$', chr(34) + 'AC' + chr(34))}" if later else "")
            for later in range(self._procedure + 1, _PROCEDURES)
        ]
        move = f"{self.pick('move', '-move')} @SPARE+{self.small()}, @SPARE+{self.small()}"
        return self.pick(
            *[f"exec record, {value}"] * 5,
            *[f"{name} = ({value}) mod 50"] * 4,
            *calls,
            f"list({self.index(8)}) = {self.expression(1)}",
            f"grid({self.small(0, 3)},{self.index(3)}) = {self.atom()}",
            f"dpoke @SPARE+{self.small()}, abs({self.atom()}) mod 200 * 301",
            f"{move}, {self.index(6)}",
            f"word$({self.small(1, 9)}) = chr$(65+{self.index(26)})",
            f"line$ = @ODD$ : exec record, asc(line$({self.small(1, 5)})) + len(@ODD$)",
            f"restore #{self.pick('first', 'second')}_data : read {name}",
            f"put 65+{self.index(26)}, 32",
        )

    def block(self, depth: int, in_loop: bool, length: int = 0) -> list[str]:
        lines: list[str] = []
        for _ in range(length or self.small(1, 2)):
            if depth < _DEEPEST and self.random.random() < 0.6 - depth / 8:
                lines += self.compound(depth + 1, in_loop)
            elif self.random.random() < 0.25:
                leave = ["exit"] * 3 * in_loop + ["endproc"] * (self._procedure >= 0)
                lines.append(f"if {self.expression(1)} then {self.pick(self.simple(), *leave)}")
            else:
                lines.append(self.simple())
        return lines

    def compound(self, depth: int, in_loop: bool) -> list[str]:
        turns, own = self.small(1, 3), f"n{next(self._fresh)}"
        test, counted = self.expression(self.small(1, 2)), f"{own} = {own} + 1"
        kind = self.pick(
            "if", "if", "else", "else", "for", "while", "repeat", "do", "label", "trap"
        )
        if kind in ("while", "repeat") and self.random.random() < 0.6:
            turns, test = 4, self.changing_test(own, is_true_at_first=kind == "while")
        body = self.block(depth, in_loop or kind in ("for", "while", "repeat", "do"))
        match kind:
            case "if":
                return [f"if {test}", *body, *["exit"] * (in_loop and turns == 1), "endif"]
            case "else":
                return [f"if {test}", *body, "else", *self.block(depth, in_loop), "endif"]
            case "for":
                bounds = self.pick(f"1 to {turns}", f"{turns} to 1 step -1", "2 to 1")
                return [f"for {own} = {bounds}", *body, f"next {own}"]
            case "while":
                return [f"{own} = 0", f"while {own} < {turns} and ({test})", counted, *body, "wend"]
            case "repeat":
                return [f"{own} = 0 : repeat", counted, *body, f"until {own} >= {turns} or {test}"]
            case "do":
                return [f"{own} = 0 : do", counted, f"if {own} > {turns} then exit", *body, "loop"]
            case "label":
                jump = self.pick(f"if {test} then go# {own}", f"on {self.index(2)} go# {own}")
                return [jump, *body, f"#{own}"]
        return [
            f"trap #{own}",
            f"list({self.index(12)}) = 1",
            "exec record, err*0+1",
            f"#{own}",
            "trap 40000",
        ]
