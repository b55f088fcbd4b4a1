"""Honey Run by the tick, written from rules.md. The numbers in comments are its rules."""

import math
from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from atari import Screen
from harness import Atari, Game, Lockstep, Sweep

Pair = tuple[int, int]

HIVE = (9, 6)
INSIDE = frozenset((column, row) for column in range(1, 19) for row in range(2, 11))
BEE = bytes([0x24, 0x18, 0xBD, 0xC3, 0xBD, 0x00, 0x3C, 0x18])
HORNET = bytes([0x81, 0x5A, 0x3C, 0xFF, 0xDB, 0x3C, 0x18, 0x10])
WAYS = ("UP", "DOWN", "LEFT", "RIGHT", "UP LEFT", "UP RIGHT", "DOWN LEFT", "DOWN RIGHT")


class State(NamedTuple):
    """The defaults are those of a new game (2, 3)."""

    phase: str = "new life"
    """Or "title", "flying" or "over"."""
    best: int = 0
    honey: int = 0
    trips: int = 0
    nectar: int = 0
    spare_lives: int = 2
    flowers: frozenset[Pair] = frozenset({(4, 3), (15, 4), (6, 9)})
    thistles: frozenset[Pair] = frozenset()
    bee: Pair = (122, 66)
    hornet: Pair = (9, 9)
    velocity: Pair = (0, 0)

    @property
    def top_speed(self) -> int:  # 8
        return min(1 + (self.trips + self.nectar) // 3, 5)


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def distance(one: Pair, other: Pair) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def cell_under(bee: Pair) -> Pair:
    return (bee[0] + 4 - 48) // 8, (bee[1] + 4 - 16) // 8


def move_bee(state: State, held: str) -> State:  # 5
    x, y = state.bee
    x += 4 * (("RIGHT" in held) - ("LEFT" in held))
    y += 4 * (("DOWN" in held) - ("UP" in held))
    return state._replace(bee=(x, y)) if cell_under((x, y)) in INSIDE - state.thistles else state


def visit(state: State, sprout: Pair) -> State:
    """Pick or unload. `sprout` is the cell on which chance would have something grow."""
    here = cell_under(state.bee)
    if here not in state.flowers and not (here == HIVE and state.nectar):
        return state
    if sprout not in INSIDE - state.flowers - state.thistles - {HIVE}:
        raise ValueError(f"nothing can grow on {sprout}, which is not a free cell")
    if here in state.flowers:  # 6
        return state._replace(nectar=state.nectar + 1, flowers=state.flowers - {here} | {sprout})
    honey, thistles = state.honey + state.nectar**2, state.thistles | {sprout}  # 7
    return state._replace(honey=honey, nectar=0, trips=state.trips + 1, thistles=thistles)


def move_hornet(state: State) -> State:  # 9
    def steer(axis: int) -> int:
        wanted = sign(state.bee[axis] - state.hornet[axis]) * state.top_speed
        return state.velocity[axis] + sign(wanted - state.velocity[axis])

    (x, y), dx, dy = state.hornet, steer(0), steer(1)
    return state._replace(hornet=(x + dx, y + dy), velocity=(dx, dy))


def sting(state: State) -> State:  # 10, 11
    if distance(state.bee, state.hornet) >= 7:
        return state._replace(phase="flying")
    if not state.spare_lives:
        return state._replace(phase="over", best=max(state.best, state.honey))
    return State(
        best=state.best,
        honey=state.honey,
        trips=state.trips,
        spare_lives=state.spare_lives - 1,
        flowers=state.flowers,
        thistles=state.thistles,
    )


class HoneyRun(Game[State]):
    program = "honey.bas"
    keys = "{FIRE}{WAIT 2}" + "".join(f"{{STICK0 {way} 3}}" for way in WAYS)

    def start(self, atari: Atari) -> State:
        return State(phase="title")

    def reads_per_tick(self, state: State, key: str) -> int:
        return 1  # STICK in play, and STRIG otherwise

    def chance(self, atari: Atari, state: State, key: str) -> Pair:
        return math.floor(atari.vars["U"] + 0.5), math.floor(atari.vars["V"] + 0.5)

    def step(self, state: State, key: str, chance: Pair) -> State:
        if state.phase in ("title", "over"):
            return State(best=state.best) if "FIRE" in key else state
        return sting(move_hornet(visit(move_bee(state, key), chance)))  # 4

    def view(self, state: State) -> Screen:
        prompt = f"BEST {state.best} HIT FIRE"
        if state.phase == "title":
            return Screen.from_text("", 20, 12).put(5, 4, "HONEY RUN").put(2, 7, prompt)
        score = f"HONEY {state.honey} ${state.nectar} '{state.spare_lives}"  # 1
        rows = [score, "#" * 20, *["#" + " " * 18 + "#"] * 9, "#" * 20]
        screen = Screen.from_text("\n".join(rows), 20, 12).put(*HIVE, "&")
        screen = screen.paint((*cell, "$") for cell in state.flowers)
        screen = screen.paint((*cell, "%") for cell in state.thistles)
        return screen.put(5, 4, "GAME OVER").put(2, 7, prompt) if state.phase == "over" else screen

    def expected_values(self, state: State) -> Mapping[str, Any]:
        flying = state.phase == "flying"
        values: dict[str, Any] = {"sound[0].volume": 3 if flying else 0, "sound[1].volume": 0}
        if state.phase == "title":
            return values
        values |= {"TRIPS": state.trips, "SPEED": state.top_speed}
        if state.phase == "new life":
            return values | {"players[0].shape": b"", "players[1].shape": b""}
        if flying:
            values["sound[0].pitch"] = distance(state.bee, state.hornet)
        for number, (x, y), shape in ((0, state.bee, BEE), (1, state.hornet, HORNET)):
            player = f"players[{number}]"
            values |= {f"{player}.x": x, f"{player}.y": y, f"{player}.shape": shape}
        return values

    def describe(self, state: State) -> str:
        return f"The bee is at {state.bee}, and the hornet at {state.hornet}."

    def tour(self) -> Sweep:
        return Sweep(3, play_a_game, unit="games")


def play_a_game(play: Lockstep[State], number: int, random: Random) -> str:
    """Arbitrary moves seldom get far, so a simple pilot flies until the game is over."""
    play.press("FIRE")
    greed = (6, 1, 3)[number % 3]
    while play.state.phase != "over":
        way = random.choice(WAYS) if random.random() < 0.1 else best_way(play.state, greed)
        play.press(f"STICK0 {way}")
    return "100 honey or more" if play.state.honey >= 100 else "less honey"


def best_way(state: State, greed: int) -> str:
    """Towards a flower, or the hive once the bee has `greed` nectar, and away from the hornet."""
    cells = [HIVE] if state.nectar >= greed else state.flowers
    goals = [(48 + 8 * column, 16 + 8 * row) for column, row in cells]

    def cost(way: str) -> float:
        after = move_hornet(move_bee(state, way))
        danger = max(0, 24 - distance(after.bee, move_hornet(after).hornet))
        return min(math.dist(after.bee, goal) for goal in goals) + 3 * danger

    return min(WAYS, key=cost)
