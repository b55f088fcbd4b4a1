"""What runs under an `Atari`: the chosen machine, its program and driver, and who watches it."""

from atari.disk import boot_disk
from atari.disk.turbo_disk import turbo_disk
from harness import turbo_file
from harness.emulator.machine import Machine, Observer
from harness.emulator.probe import require_working_roms
from harness.emulator.saved import SavedMachine
from harness.emulator.setup import Setup
from harness.programs import Loaded
from harness.session import explain
from harness.session.driver import Driver
from harness.session.executable_driver import ExecutableDriver


class Engine:
    """A session as the rest of the harness sees it. Each `switch_on` makes a new machine."""

    def __init__(self, setup: Setup, seed: int | None, limit: int) -> None:
        self.setup, self.seed, self.limit = setup, seed, limit
        self.program: Loaded | None = None
        self._driver: Driver | None = None
        self._observers: list[Observer] = []
        self._chosen: list[int] = []
        """The values of RND that were last chosen, when the machine had run `_chosen_at` cycles."""
        self._chosen_at: int | None = None

    @property
    def was_switched_on(self) -> bool:
        return self._driver is not None

    def switch_on(self, start: bytes | SavedMachine, program: Loaded | None) -> None:
        """Start a machine with this disk, or from this image. `program` is what it will run."""
        self.close()
        chosen, self._chosen = self.unused_choices, []
        require_working_roms(self.setup)
        machine = Machine(self.setup, start, self.seed)
        machine.program, machine.describe = program, explain.describe
        machine.observe(explain.Explainer(), program)
        driver = Driver if machine.has_basic else ExecutableDriver
        self._driver, self.program = driver(machine, self.limit), program
        if chosen and isinstance(start, bytes):
            machine.choose(chosen)
        for observer in self._observers:
            machine.observe(observer, program)

    @property
    def _cycles(self) -> int | None:
        return self._driver.machine.cycles if self._driver else None

    def choose(self, value: int) -> None:
        """Decide the next draw. If a program is started before this one runs on, that gets it."""
        if self._cycles != self._chosen_at:
            self._chosen, self._chosen_at = [], self._cycles
        self._chosen.append(value)
        if self._driver:
            self._driver.machine.choose([value])

    @property
    def unused_choices(self) -> list[int]:
        """The values that `choose` has for the next program."""
        return self._chosen if self._cycles == self._chosen_at else []

    def close(self) -> None:
        if self._driver:
            self._driver.machine.close()

    @property
    def driver(self) -> Driver:
        """The present machine's driver. If there is none yet, one starts at BASIC's prompt."""
        if self._driver is None:
            turbo = self.setup.turbo
            disk = turbo_disk(turbo_file.read(turbo), None) if turbo else boot_disk(None)
            self.switch_on(disk, None)
            self.driver.wait()
            return self.driver
        self._driver.limit = self.limit
        return self._driver

    @property
    def machine(self) -> Machine:
        return self.driver.machine

    def observe(self, observer: Observer) -> None:
        """Let `observer` watch the present machine and all later ones."""
        self._observers.append(observer)
        if self._driver:
            self._driver.machine.observe(observer, self.program)
