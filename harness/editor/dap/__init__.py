"""The Debug Adapter Protocol, translated to the session's debugger.

- `wire`: messages as bytes, and the checked arguments of a request.
- `adapter`: answers each request, and between requests lets the program run.
- `launch`: from the arguments of a launch to a machine that is about to boot.
- `runner`: runs the program a frame at a time, at the Atari's speed.
- `breakpoints`: the editor's breakpoints, which outlast a restart.
- `sources`: files, rows and columns as the editor counts them.
- `inspector`: the stack, the variables and expressions.
- `screen`: the Atari's screen as an event.
"""
