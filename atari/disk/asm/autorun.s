; The last step of the boot: check that there is a BASIC, and have the typist (typist.inc) start the
; program. RESET does not come through here, and so does not run the program again.

        .include "typist.inc"

        .segment "AUTORUN"

; Returns to the OS, with carry clear for success.
.proc autorun
        branch_if_no_basic no_basic
        lda command
        beq done                ; a disk with no program to start
        install_typist pointer
done:   clc
        rts

no_basic:
        lda #<needs_basic
        ldy #>needs_basic
        jmp show_and_reboot
.endproc

.ifdef CHECKED_POINT
        ; Any earlier, it would move a branch of `autorun` across a page, which costs a cycle.
        .include "pointing.s"
.endif

needs_basic:
        .byte "This disk needs BASIC. Switch it on   "   ; 38 columns fill a row
        .byte "or plug it in, and boot again.", EOL

        define_typist_get

typed:          .byte 0
editor_vectors: .addr 0
typist_vectors: .res VECTORS_SIZE
