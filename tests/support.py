"""Short ways for tests to reach below a session."""

from types import SimpleNamespace

from harness.verify.explore import commands, workers
from harness.verify.explore.search import Search

EPISODES_A_SECOND = 40


def machine_of(atari):
    return atari.engine.machine


def observe(atari, observer):
    atari.engine.observe(observer)


def screenshot(atari):
    return atari.screenshot()


def pace_searches(monkeypatch):
    """Make a search's clock count episodes, so that ``--jobs 1`` goes as far on any computer."""
    episodes, play_episode = 0, Search.episode

    def episode(search):
        nonlocal episodes
        episodes += 1
        play_episode(search)

    clock = SimpleNamespace(monotonic=lambda: episodes / EPISODES_A_SECOND)
    monkeypatch.setattr(Search, "episode", episode)
    monkeypatch.setattr(commands, "time", clock)
    monkeypatch.setattr(workers, "time", clock)
