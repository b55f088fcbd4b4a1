"""The debugger: stops a program between two statements, at no cost in emulated time.

- `api`: `Debugger`, which decides what runs next.
- `task`: lets a method of the session be suspended in its middle, and go on later.
- `typist`: gives a person's input, in which a stray key must not hold up the rest.
- `stopper`: watches the machine, and decides where to stop.
- `code`: which of the program's statements begin one of the source's.
- `expressions`: works out BASIC expressions on the host.
- `stops`: the values that the debugger hands out.
"""
