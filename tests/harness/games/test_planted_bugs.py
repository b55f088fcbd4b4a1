"""The default `verify` must catch a one-token bug anywhere in our poker."""

import pytest

from atari.basic import tokenize
from harness import programs

LISTING = programs.bundled()["poker"].read_text(encoding="utf-8")

BUGS = {
    "a flush pays 5": ("Flush,6", "Flush,5"),
    "a win is paid as 1": ("M=M+P", "M=M+O"),
    "no low straight": ("K=4111", "K=4110"),
    "no straight from the last card": ("I=Z", "I=Y"),
    "a pair of tens pays": ("<=T", "<T"),
    "a pair of jacks does not": ("T=256", "T=512"),
    "four cards make a flush": ("Y$(S)=Z$(S)", "Y$(S)=Y$(S)"),
    "a full house counts as a flush": ("(N=4)", "(N=5)"),
    "no royal": ("(I=T)", "(K=T)"),
    "the bet rises to 6": ("B<5", "B<6"),
    "the bet falls to 0": ("B>O", "B>0"),
    "the last dollar cannot be bet": ("M>=B", "M>B"),
    "a discard draws the wrong card": ("C(I)=K+9", "C(I)=K+11"),
    "the last card is drawn for the fourth": ("C(4)", "C(5)"),
    "key 6 holds": ("K<54", "K<55"),
    "one cell is not inverse": ("⟦[$]⟧", "⟦[⟧$⟦]⟧"),
    "the shuffle loses a card": ("D$(J,J+O)=V$", "D$(J,J+O)=D$"),
    "the cash has no cap": ("M>99999", "M>999999"),
}


@pytest.mark.parametrize(("right", "wrong"), BUGS.values(), ids=BUGS)
def test_verify_catches_a_planted_bug(verdict_on_bug, right, wrong):
    assert verdict_on_bug("poker", right, wrong) == (1, "Divergence")


def test_verify_passes_the_listing_without_a_bug(cli, tmp_path):
    (tmp_path / "intact.bas").write_text(LISTING, encoding="utf-8")
    assert cli("verify", "poker", "--program", "intact.bas").exit_code == 0


def test_the_listing_is_a_ten_liner_without_machine_code():
    tokenized = tokenize(LISTING)
    assert not tokenized.warnings
    assert len(tokenized.program.lines) == len(LISTING.splitlines()) == 10
    assert max(len(line.tokens) for line in tokenized.program.lines) <= 255
    # The contest allows 256, and ENTER reads 254. The marks of inverse video count here too.
    assert max(len(line) for line in LISTING.splitlines()) <= 254
    assert "USR" not in LISTING
