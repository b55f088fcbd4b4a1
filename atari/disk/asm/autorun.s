; BASIC has no hook for starting a program, so we stand in for the screen editor for one line:
; E: gets a copy of its vectors in which GET types `command`. RESET does not come through here,
; and so does not run the program again.

        .segment "AUTORUN"

; The end of the boot. Returns to the OS, with carry clear for success.
.proc autorun
        lda RAMSIZ
        cmp #$A0 + 1            ; RAM where BASIC should be may hold a 0 at CART too
        bcs no_basic
        lda CART
        bne no_basic
        lda command
        beq done

        ldx ICHID
        lda HATABS + 1,x
        sta editor
        sta pointer
        lda HATABS + 2,x
        sta editor + 1
        sta pointer + 1
        ldy #VECTORS_SIZE - 1
copy:   lda (pointer),y
        sta stand_in,y
        dey
        bpl copy

        lda #<(type - 1)
        sta stand_in + GET_VECTOR
        lda #>(type - 1)
        sta stand_in + GET_VECTOR + 1
        lda #<stand_in
        sta HATABS + 1,x
        lda #>stand_in
        sta HATABS + 2,x
done:   clc
        rts

no_basic:
        lda #<needs_basic
        ldy #>needs_basic
        jmp give_up
.endproc

.ifdef CHECKED_POINT
        .include "pointing.s"   ; here, so that no branch of the autorun comes to cross a page
.endif

needs_basic:
        .byte "This disk needs BASIC. Switch it on   "   ; 38 columns fill a row
        .byte "or plug it in, and boot again.", EOL

        .include "typist.inc"

typed:    .byte 0               ; how much of `command` BASIC has had
editor:   .addr 0               ; the real vectors of E:
stand_in: .res VECTORS_SIZE
