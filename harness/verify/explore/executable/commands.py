"""``explore`` of an executable from start to end. It ends at the first crash that repeats."""

from contextlib import closing
from functools import partial

from harness.emulator.setup import Setup
from harness.errors import Crash, ProgramError
from harness.programs import Loaded
from harness.session import atari_with
from harness.verify.explore import commands, workers
from harness.verify.explore.commands import Budget, Exploration, Extent, Show
from harness.verify.explore.endings import Route
from harness.verify.explore.executable.player import AFTERMATH, CRASH, ExecutablePlayer
from harness.verify.explore.executable.search import ExecutableSearch
from harness.verify.explore.findings import Finding, Scene
from harness.verify.explore.shrink import replay, shrink

_SHRINKING_EFFORT = 40_000


def explore(program: Loaded, setup: Setup, budget: Budget, show: Show) -> Exploration:
    """After Ctrl-C, it goes on to report what it has."""
    make_player = partial(ExecutablePlayer, program, setup)
    job = workers.Job(make_player, budget.seed, None, ExecutableSearch)
    extent, was_seen, route = Extent([]), False, None
    with closing(make_player()) as player:
        try:
            with closing(commands.search(job, budget, extent, show)) as rounds:
                for _ in rounds:
                    seen = [each.route for each in extent.harvest.faults.pop(CRASH, [])]
                    was_seen |= bool(seen)
                    if route := next((each for each in seen if _crashes(player, each)), None):
                        break
        except KeyboardInterrupt:
            extent.was_interrupted = True
        finding = None
        if route:
            shortest = shrink(player, route, lambda over: over.fault == CRASH, _SHRINKING_EFFORT)
            finding = _describe(player, shortest) or _describe(player, route)
    if finding:
        return Exploration(extent, [finding], [])
    return Exploration(extent, [], [CRASH] if was_seen else [])


def _crashes(player: ExecutablePlayer, route: Route) -> bool:
    over = replay(player, route)
    return over is not None and over.fault == CRASH


def _describe(player: ExecutablePlayer, route: Route) -> Finding | None:
    """The finding, if a session that is driven just as ``run`` drives it meets the crash."""
    text = "".join(map(str, (*route.steps, AFTERMATH)))
    with atari_with(player.setup, route.rnd) as atari:
        atari.run(player.program, wait=False)
        atari.engine.machine.chips()  # for the picture: after a crash they cannot be read
        try:
            atari.type(text)
        except ProgramError as error:
            if isinstance(error, Crash):
                (scene := Scene()).failed(atari.engine.machine)
                scene.screen = atari.screen
                return Finding(CRASH, None, str(error), text, player.setup, scene, route.rnd)
    return None
