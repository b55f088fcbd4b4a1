"""Lines drawn at random from a dialect's own grammar."""

import random
from typing import NamedTuple

from atari.basic import Dialect, ListingError, tokenize


class Drawer(NamedTuple):
    dialect: Dialect
    rules: dict
    terminals: dict
    forms: list

    def draw(self, rng, form, depth=0, subscript=False):
        alternatives = [alternative.split() for alternative in form.split("|")]
        if subscript and ["comparison"] in alternatives:
            alternatives.remove(["comparison"])
        if depth > 9:  # head for an end
            simple = [a for a in alternatives if a in ([], ["variable"], ["NAME"], ["STRING"])]
            alternatives = simple or alternatives[-1:]
        text = ""
        for item in rng.choice(alternatives):
            if item in self.rules:
                inside = subscript or item in ("subscripts", "size")
                text += self.draw(rng, self.rules[item], depth + 1, inside)
            elif item in self.terminals:
                text += rng.choice(self.terminals[item])
            elif item == "STATEMENT":
                text += self.later_statement(rng)
            else:
                word = item.split("'")[1]
                text += word + " " * (word in ("THEN", "NOT", ",") and rng.random() < 0.5)
        return text

    def statement(self, rng, form):
        return f"{form[0]} {self.draw(rng, form[1])}"

    def later_statement(self, rng):
        first_only = {self.dialect.keyword(token) for token in self.dialect.line_starters}
        return self.statement(rng, rng.choice([f for f in self.forms if f[0] not in first_only]))

    def lines(self, seed):
        """Each statement three times, in lines that can be typed in."""
        rng, lines = random.Random(seed), []
        for number, form in enumerate(self.forms * 3, start=1):
            while True:
                line = f"{number * 100} {self.statement(rng, form)}"
                if rng.random() < 0.5:
                    line += ":" + self.later_statement(rng)
                try:
                    warnings = tokenize(line.encode() + b"\x9b", dialect=self.dialect).warnings
                except ListingError as error:
                    if "too long" not in str(error):
                        raise
                else:
                    if not warnings:
                        lines.append(line.encode())
                        break
        return lines
