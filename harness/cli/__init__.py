"""The ``pyatari`` command.

Each subcommand is the `command` in the module of its name, and `group` imports it when it is
called. The other modules are what the subcommands share.
"""

from harness.cli.group import COMMANDS, main

__all__ = ["COMMANDS", "main"]
