"""Tries mutants in parallel, between checks that the command's verdicts mean something.

1. The command must pass on the unchanged program, in as many runs at once as the mutants will get.
   That shows up a command that cannot run beside itself, and gives the time limit under that load.
2. It should fail on a file that is no program at all. If not, it may be reading another copy.
3. Each mutant is tried. A trial that fails for the environment's sake is repeated once.
4. The unchanged program must pass again, or else the failures may have had another cause.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from enum import StrEnum
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from atari import AtariError
from harness.programs import Notify
from harness.verify.mutants.generate import Mutant
from harness.verify.mutants.target import Target
from harness.verify.mutants.trial import Ending, Trials, trials

_NO_PROGRAM = b"10 ) pyatari mutate put this here, to see whether the command reads the file\n"
_TIMEOUT_FACTOR, _TIMEOUT_MARGIN = 5, 5
_SECONDS_BETWEEN_NOTES = 5


class Verdict(StrEnum):
    """What became of a mutant."""

    NOTICED = "noticed"
    TIMED_OUT = "timed out"
    SURVIVED = "survived"
    UNDECIDED = "undecided"
    """The command failed for the environment's sake."""
    SKIPPED = "skipped"
    """The file cannot be made to hold this mutant."""


class Outcome(NamedTuple):
    mutant: Mutant
    verdict: Verdict
    ending: Ending | None = None


class Findings(NamedTuple):
    outcomes: list[Outcome]
    """In the order of the mutants."""
    sees_program: bool
    """Whether any change to the file made the command fail."""
    last_control: Ending
    """The run on the unchanged program after all the others."""


class OriginalFails(AtariError):
    """The command does not pass on the unchanged program, so its failures would mean nothing."""

    def __init__(self, ending: Ending, *, always: bool) -> None:
        advice = "" if always else "; another run passed, so it is flaky or needs --jobs 1"
        cause = f"the command fails on the unchanged program, with {ending}{advice}"
        super().__init__(f"{cause}. It ran in a copy of this folder.\n{ending.output}".strip())
        self.ending = ending


def run(
    target: Target,
    mutants: Sequence[Mutant],
    command: Sequence[str],
    jobs: int,
    timeout: float | None,
    notify: Notify,
) -> Findings:
    """Try `command` on each of the `mutants`, `jobs` at a time. Progress goes to `notify`.

    `timeout` is in seconds; None derives it from the unchanged program. Raises `OriginalFails`, and
    `OSError` if the command cannot be started.
    """
    jobs = min(jobs, len(mutants))
    with trials(command, target.path, target.files) as runner, ThreadPoolExecutor(jobs) as pool:
        try:
            notify("Running the command on the unchanged program")
            seconds = _time_original(runner, target, pool, jobs, timeout)
            timeout = timeout or _TIMEOUT_FACTOR * seconds + _TIMEOUT_MARGIN
            notify(f"It passes in {seconds:.1f} s. Each mutant gets {timeout:.0f} s")
            sees_program = runner.run(_NO_PROGRAM, timeout).status != 0
            if not sees_program:
                notify(f"warning: the command passes even if {target.name} holds no program")
            outcomes = _try_all(runner, target, mutants, pool, timeout, notify)
            sees_program |= any(outcome.verdict is Verdict.NOTICED for outcome in outcomes)
            last_control = runner.run(target.content, timeout, keep_output=True)
            return Findings(outcomes, sees_program, last_control)
        finally:
            runner.stop()
            pool.shutdown(cancel_futures=True)


def _time_original(
    runner: Trials, target: Target, pool: ThreadPoolExecutor, jobs: int, timeout: float | None
) -> float:
    """The seconds that the slowest of `jobs` runs takes. Raises `OriginalFails`."""
    runs = [pool.submit(runner.run, target.content, timeout, keep_output=True) for _ in range(jobs)]
    endings = [future.result() for future in runs]
    if failures := [ending for ending in endings if ending.status != 0]:
        raise OriginalFails(failures[0], always=len(failures) == jobs)
    return max(ending.seconds for ending in endings)


def _try_all(
    runner: Trials,
    target: Target,
    mutants: Sequence[Mutant],
    pool: ThreadPoolExecutor,
    timeout: float,
    notify: Notify,
) -> list[Outcome]:
    futures = [pool.submit(_try, runner, target, mutant, timeout) for mutant in mutants]
    survivors, noted = 0, monotonic()
    for done, future in enumerate(as_completed(futures), start=1):
        survivors += future.result().verdict is Verdict.SURVIVED
        if done == len(futures) or monotonic() - noted > _SECONDS_BETWEEN_NOTES:
            noted = monotonic()
            notify(f"{done} of {len(futures)} mutants done; {survivors} unnoticed")
    return [future.result() for future in futures]


def _try(runner: Trials, target: Target, mutant: Mutant, timeout: float) -> Outcome:
    content = target.content_with(mutant)
    if content is None:
        return Outcome(mutant, Verdict.SKIPPED)
    path = Path(file).resolve() if (file := target.included_file(mutant)) else None
    ending = runner.run(content, timeout, path=path)
    if ending.blames_environment:
        ending = runner.run(content, timeout, keep_output=True, path=path)
    if ending.status is None:
        return Outcome(mutant, Verdict.TIMED_OUT, ending)
    if ending.blames_environment:
        return Outcome(mutant, Verdict.UNDECIDED, ending)
    return Outcome(mutant, Verdict.NOTICED if ending.status else Verdict.SURVIVED, ending)
