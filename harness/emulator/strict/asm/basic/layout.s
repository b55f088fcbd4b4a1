; Makes Altirra BASIC run programs as Atari BASIC revision C does.
;
; The two differ in most statements: in the order of their checks, in what a trapped error leaves
; behind, and in the layout of arrays and of the FOR and GOSUB stack, which a program sees because
; DIM clears nothing. So we replace everything that runs a statement. Altirra's prompt, parser,
; statement loop, line lister and error handler stay where they are, with a few of their helpers
; (altirra.inc), and joints.s leads their calls to our code.
;
; This file puts our code into the gaps between the parts that stay. Each gap is free in every
; supported version. Nothing lies outside the ROM, so a program cannot overwrite any of it.

        .include "patch.inc"
        .include "names.inc"
        .include "macros.inc"
        .include "altirra.inc"

        .include "joints.s"
        .include "grammar.s"

        patch $A3EA                     ; was: the names of Altirra's own statements
        .include "devices.s"
        endpatch $A453

        patch $A578                     ; was: hexadecimal numbers
        .include "failure.s"
        endpatch $A5A7

        patch $A8DC                     ; was: block IF, and the table of statements
screen_name:
        .byte "S:", EOL
printer_name:
        .byte "P:", EOL
        .assert * = 43234, error, "programs PEEK here to tell the revision"
        .byte 234
cassette_name:
        .byte "C:", EOL
        .include "dispatch.s"
        endpatch $AA10

        patch $AA52                     ; was: the statements and the evaluator
        .include "evaluate.s"
        .include "operators.s"
        .include "arrays.s"
        .include "strings.s"
        .include "stack.s"
        .include "flow.s"
        .include "program.s"
        .include "channels.s"
        .include "files.s"
        .include "print.s"
        .include "input.s"
        .include "reserved.s"
        endpatch $B62F

        patch $B65C                     ; was: the functions
        .include "functions.s"
        .include "power.s"
        .include "trigonometry.s"
        .include "graphics.s"
        .include "constants.s"
        endpatch $BA53

        patch $BAA5                     ; was: arithmetic helpers
        .include "errors.s"
        endpatch $BB0A

        patch $BB74                     ; was: input and output
        .include "square_root.s"
        endpatch $BC3B

        patch $BF70                     ; was: multiplication, and constants
        .include "bad_line.s"
        endpatch $BFFA
