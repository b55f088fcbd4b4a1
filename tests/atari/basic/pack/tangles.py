"""Seeded programs with all that the optimizer rewrites, and much that it must leave alone."""

import random

_NAMES = "ABCD"
_CONSTANTS = ["0", "1", "1", "2", "3", "7", "10", ".5", ".1", "255", "12345"]
_OPERATORS = [*"++--**<>=", "<>", "<=", ">=", " AND ", " OR "]


def expression(rng, turbo, depth=3):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice([*_NAMES, *_CONSTANTS])
    left, right = (expression(rng, turbo, depth - 1) for _ in range(2))
    operator = rng.choice(_OPERATORS)
    forms = [f"{left}{operator}{right}", f"({left}){operator}({right})"] * 4
    forms += [f"{left}{operator}({right})", f"({left})/{rng.choice('1248')}", f"(-({left}))"]
    forms += [f"(NOT ({left}))", f"{rng.choice(['INT', 'ABS', 'SGN'])}({left})"]
    forms += [f"(NOT {rng.choice(_NAMES)}{operator}({right}))", f'(S$="A"){operator}({right})']
    forms += [f"({left})/(-2)*({right})", f"(-2)^(2){operator}({right})"]
    forms += [f'({left}){operator}(S$<"B")']
    if turbo:
        word = rng.choice(["&", "!", " EXOR ", " DIV ", " MOD "])
        forms += [f"(({rng.choice(['255', '7', 'I'])}){word}(1+2)){operator}({right})"] * 2
    return rng.choice(forms)


def tangle(seed, turbo=False):
    """It ends, since jumps lead only forward and routines call only later ones."""
    rng = random.Random(seed)
    starts = [1000, 2000, 3000, 4000]
    procedures = {start for start in starts if turbo and rng.random() < 0.5}
    risks = rng.choice([[], [], [], ["TRAP 900"], ["Z=1/(A-B)"], ["TRAP 900:Z=1/(A-B)"]])

    def call(line):
        later = [start for start in starts if start > line]
        start = rng.choice(later) if later else None
        return f"EXEC P{start}" if start in procedures else f"GOSUB {start}" if start else "? 0;"

    def statement(line):
        name, other, counter = rng.choice(_NAMES), rng.choice(_NAMES), rng.choice("IIJ")
        plain = [f"{name}={name}+{rng.choice([*_CONSTANTS, other])}", f"{name}={name}-1"]
        plain += [f"{name}=0", f"{name}=SGN({expression(rng, turbo, 2)})+{other}", f"? {name};"]
        plain += [f'? {expression(rng, turbo)};" ";', f"? CHR$(65);{line};", "READ D"]
        plain += [call(line), f"FOR {counter}=1 TO 2 STEP 1:{name}={name}+1:NEXT {counter}"]
        rare = [f"RESTORE {rng.randrange(300)}", f"FOR K{line}=1 TO 2:{call(line)}:NEXT K{line}"]
        if turbo:
            rare += [f"IF {other}>1:{name}=3:ELSE:{name}=7:ENDIF", f"IF {other}:{plain[0]}:ENDIF"]
            rare += [f"DO:{plain[1]}:EXIT:? 8:LOOP", f"IF {other}<>0:{call(line)}:ENDIF"]
        return rng.choice(plain * 2 + rare + risks)

    def lines(first, count):
        last = first + 10 * count
        for line in range(first, last, 10):
            test = rng.choice([expression(rng, turbo, 1), "A>B", "C<>0", "D", "0", "1"])
            ahead = rng.randrange(line + 10, min(last, line + 30) + 1, 10)
            ends = [f"IF {test} THEN {statement(line)}"] * 4 + [statement(line)] * 5
            ends += [f"IF {test} THEN GOTO {ahead}", f"GOTO {ahead}", f"DATA {line}", "REM"]
            parts = [statement(line) for _ in range(rng.randrange(3))]
            yield f"{line} " + ":".join([*parts, rng.choice(ends)])

    text = ['1 DIM S$(1):S$="A":A=1:B=2:C=-3', *lines(10, 8), "90 ? :? A;B;C;D:END"]
    text += ['900 ? "TRAP";A;B;C;D:END']
    for start in starts:
        count, is_procedure = rng.randrange(3), start in procedures
        text += [f"{start} " + (f"PROC P{start}" if is_procedure else "REM")]
        text += lines(start + 10, count)
        last = rng.choice([statement(start), call(start)])
        text += [f"{start + 10 + 10 * count} {last}:{'ENDPROC' if is_procedure else 'RETURN'}"]
    return "\n".join([*text, "5000 DATA " + ",".join("123456789" * 3)]) + "\n"
