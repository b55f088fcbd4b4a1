"""Short ways for tests to reach below a session."""


def machine_of(atari):
    return atari.engine.machine


def observe(atari, observer):
    atari.engine.observe(observer)


def screenshot(atari):
    return atari.screenshot()
