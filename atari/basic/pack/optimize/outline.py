"""All statements in one row, with the loops and blocks that the text shows."""

from atari.basic.dialects import keywords, turbo_tokens
from atari.basic.pack.code import Code
from atari.basic.pack.optimize.lines import ENDINGS, Jumps
from atari.basic.pack.tidy import scans
from atari.basic.statements import Statement

_CLOSERS = {
    keywords.FOR: keywords.NEXT,
    keywords.IF: turbo_tokens.ENDIF,
    turbo_tokens.WHILE: turbo_tokens.WEND,
    turbo_tokens.REPEAT: turbo_tokens.UNTIL,
    turbo_tokens.DO: turbo_tokens.LOOP,
}
_BLOCK_WORDS = {*_CLOSERS, *_CLOSERS.values(), turbo_tokens.ELSE, turbo_tokens.EXIT}


class Outline:
    """A statement is named by its index in `statements`."""

    def __init__(self, code: Code) -> None:
        self.jumps = Jumps(code)
        self.statements: list[Statement] = []
        self.lines: list[int] = []
        """The line of each statement."""
        self.conditions: list[int | None] = []
        """For each statement, the last IF with THEN before it in its line."""
        self.starts: dict[int, int] = {}
        """The statement that a jump to each line leads to."""
        for number, line in code.items():
            self.starts[number], condition = len(self.statements), None
            for statement in line:
                self.lines.append(number)
                self.conditions.append(condition)
                if statement.is_conditional:
                    condition = len(self.statements)
                self.statements.append(statement)
        self._scans = any(map(scans, self.statements))
        self.blocks: dict[int, list[int]] = {}
        """For each word of a block, all words of that block."""
        self.inside: list[int | None] = []
        """For each statement, the start of the innermost block that is open when it is reached."""
        self.nests = self._pair()
        """Whether the blocks pair up in the text. If not, `blocks` and `inside` are unfinished."""

    def is_block_word(self, at: int) -> bool:
        """Whether it has a partner, or Turbo-BASIC XL's search for one would count it."""
        statement = self.statements[at]
        if statement.is_conditional:
            return self._scans and not statement.leads_on
        return statement.token in _BLOCK_WORDS

    def ends_flow(self, at: int) -> bool:
        """Whether the next statement is never reached by way of this one or its line's IF."""
        token = self.statements[at].token
        if self.conditions[at] is not None:
            return False
        if token == turbo_tokens.LOOP and self.nests:
            return len(self.blocks[at]) == 2  # it has no EXIT
        return token in ENDINGS

    def _pair(self) -> bool:
        opened: list[int] = []
        for at, statement in enumerate(self.statements):
            self.inside.append(opened[-1] if opened else None)
            if not self.is_block_word(at):
                continue
            if statement.is_conditional:
                return False
            if statement.token in _CLOSERS:
                opened.append(at)
                self.blocks[at] = [at]
                continue
            is_exit = statement.token == turbo_tokens.EXIT
            around = [i for i in opened if not is_exit or self.statements[i].token != keywords.IF]
            if not around or not (is_exit or self._belongs(at, around[-1])):
                return False
            self.blocks[at] = self.blocks[around[-1]]
            self.blocks[at].append(at)
            if statement.token in _CLOSERS.values():
                opened.pop()
        return not opened

    def _belongs(self, at: int, start: int) -> bool:
        """Whether an ELSE or a closing word fits the block, and runs whenever its start does."""
        word, opener = self.statements[at], self.statements[start]
        token = turbo_tokens.ENDIF if word.token == turbo_tokens.ELSE else word.token
        if token == keywords.NEXT and word.operands[0] != opener.operands[0]:
            return False
        return _CLOSERS[opener.token] == token and self.conditions[at] == self.conditions[start]
