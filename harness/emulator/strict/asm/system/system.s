; The strict OS: our own CIO, device handlers and arithmetic, written over those of AltirraOS.
;
; They follow what Atari's XL OS (XL = 1) or OS B (XL = 0) can be seen to do, faults included, and
; keep their state in the same variables, since programs PEEK and POKE those. Start-up, interrupts,
; SIO and the font stay Altirra's.
;
; A file in roms/ sets XL, and says where that ROM has:
;   SCREEN_INIT_CALL  the JSR that sets up the screen handler at power-on
;   BOOT_ERROR_CALL   the JSR that prints a letter of BOOT ERROR
;   KEYBOARD_INIT     the first byte after the old screen editor
;   KEYBOARD_GET      the old K: get-byte routine, which booting from tape calls
;   KEY_TABLE         the ATASCII code of each key

        .include "patch.inc"
        .include "names.inc"

        .include "math/math.s"

; Handlers' tables hold each address less one: open, close, get, put, status, special.
        patch $E400
        .word open_text-1, close_screen-1, editor_get-1, editor_put-1, finish-1, unsupported-1
        jmp init_handlers
        .byte 0
        .word open_screen-1, close_screen-1, screen_get-1, screen_put-1, finish-1, draw-1
        jmp init_handlers
        .byte 0
        .word finish-1, finish-1, keyboard_get-1, unsupported-1, finish-1, unsupported-1
        jmp init_handlers
        endpatch

        patch $E430
        .word printer_open-1, printer_close-1, unsupported-1, printer_put-1, printer_status-1
        endpatch

        patch $E440
        .word cassette_open-1, cassette_close-1, cassette_get-1, cassette_put-1
        endpatch

        patch $E456             ; CIOV
        jmp cio
        endpatch

        patch $E46E             ; CIOINV
        jmp close_all
        endpatch

        patch SCREEN_INIT_CALL
        jsr init_handlers
        endpatch

        patch BOOT_ERROR_CALL
        jsr editor_put
        endpatch

        patch KEYBOARD_GET
        jsr keyboard_get
        cpy #0
        rts
        endpatch

        patch $E4EA             ; over the old CIO
        .include "cio.s"
        .include "bus.s"
        endpatch $E719

        patch $F315             ; over the old S: and E:; the text BOOT ERROR can reach $F314
        .include "modes.s"
        .include "open.s"
        .include "pixels.s"
        .include "cursor.s"
        .include "rows.s"
        .include "screen.s"
        .include "draw.s"
        .include "editor.s"
        .include "controls.s"
        .include "keyboard.s"
.if XL
        endpatch KEYBOARD_INIT

        patch $C680             ; unused
.endif
        .include "printer.s"
        .include "cassette.s"
.if XL
        endpatch $CC00
.else
        endpatch KEYBOARD_INIT
.endif

        .include "keys.s"
