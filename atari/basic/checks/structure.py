"""Where the statements of a Turbo-BASIC XL program lead, as its interpreter finds that out.

The interpreter pairs nothing beforehand. To skip a block, it scans the text forward, counts only
the statements that open and close that kind of block, and stops at the first closer left over. It
sees statements after THEN like any other. Statements are named here by their index in the program.
"""

from collections.abc import Sequence

from atari.basic.checks.subject import Site
from atari.basic.dialects import keywords, turbo_tokens


class Structure:
    """The lines, labels and blocks of a program."""

    def __init__(self, sites: Sequence[Site]) -> None:
        self.sites = sites
        self.starts: dict[int, int] = {}
        """The first statement of each line, by the line's number."""
        self.next_line: list[int] = []
        """For each statement, the first of the next line."""
        self.labels: dict[str, int] = {}
        """The PROC or # that counts for each name."""
        for index, site in enumerate(sites):
            if site.line not in self.starts:
                self.starts[site.line] = index
                self.next_line += [index] * (index - len(self.next_line))
            if site.statement.token in site.dialect.line_starters and site.words:
                earlier = self.labels.get(site.words[0].name)
                # The first of a kind wins, but the other kind takes the name over.
                if earlier is None or sites[earlier].keyword != site.keyword:
                    self.labels[site.words[0].name] = index
        self.next_line += [len(sites)] * (len(sites) - len(self.next_line))
        self._scans: dict[tuple[int, bool], list[int | None]] = {}

    def label(self, name: str, keyword: str) -> int | None:
        """The statement that gives `name`, if its keyword is that one: PROC or #."""
        index = self.labels.get(name)
        return index if index is not None and self.sites[index].keyword == keyword else None

    def scan(self, index: int, opener: int, *, as_meant: bool = False) -> int | None:
        """Where a scan from after `index` ends, for a block that the token `opener` opens.

        The interpreter takes ``IF … THEN 100`` for the start of a block. `as_meant` does not.
        """
        if (opener, as_meant) not in self._scans:
            self._scans[opener, as_meant] = self._all_scans(opener, as_meant)
        return self._scans[opener, as_meant][index]

    def _all_scans(self, opener: int, as_meant: bool) -> list[int | None]:
        """The scans from every statement, found in one pass from the end."""
        ends: list[int | None] = []
        waiting: list[int] = []  # where a scan ends at each depth, the innermost last
        for index, site in reversed(list(enumerate(self.sites))):
            ends.append(waiting[-1] if waiting else None)
            statement = site.statement
            if statement.token == site.dialect.blocks[opener]:
                waiting.append(index)
            elif statement.token == turbo_tokens.ELSE and opener == keywords.IF:
                waiting[-1:] = [index]
            elif statement.token == opener and not (
                statement.is_conditional if as_meant else statement.leads_on
            ):
                del waiting[-1:]
        return ends[::-1]
