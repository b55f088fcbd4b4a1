; AUTORUN.SYS for a disk that boots the user's own DOS. DOS loads and runs this file before BASIC
; starts, and it has the typist (../asm/typist.inc) start the program. RESET gives E: its own
; vectors back, and so does not run the program again.

        .include "../asm/os.inc"
        .include "../asm/typist.inc"

RUN_ADDRESS = $02E0             ; DOS calls the address that a file leaves here

; We load into the cassette buffer, which no DOS uses. So MEMLO and page 6 stay as they are.
ORIGIN     = $0400
BUFFER_END = $0480

        .word $FFFF, ORIGIN, last       ; a binary file's header: a mark, and where it loads
        .org ORIGIN

command:                        ; base_disk.py puts RUN"D:NAME" and an EOL here
        .res .strlen("RUN'D:12345678.123'") + 1
typed:          .byte 0
editor_vectors: .addr 0
typist_vectors: .res VECTORS_SIZE

        define_typist_get

        .assert * <= BUFFER_END, error, "BASIC may overwrite what is past the cassette buffer"

; Runs once, before BASIC does, and so may reach past the buffer.
.proc install
        branch_if_no_basic done ; DOS's menu would take our command for a choice
        install_typist          ; with no pointer, since DOS is still using page zero
done:   rts
.endproc

last = * - 1

        .word RUN_ADDRESS, RUN_ADDRESS + 1, install
