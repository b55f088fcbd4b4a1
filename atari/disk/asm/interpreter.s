; The last step of the boot in turbo.bin: load Turbo-BASIC XL from AUTORUN.SYS, as a DOS would.
;
; The boot code of executable.s will not do for that. The interpreter lives partly in the RAM under
; the OS, and reads those segments by itself, from IOCB 1. So the file must be open there, and must
; have been read no further than the INIT that does so. That routine never returns.

RUNAD  = $02E0
INITAD = $02E2
ICAX1  = $034A
OPEN   = 3
CLOSE  = 12
FILE   = 1 * IOCB_SIZE

        .segment "AUTORUN"

        .include "pointing.s"

        ; Reading the file fills the buffer of IOCB 1, so this code lies behind that.
        .res 2 * .sizeof(Buffer) - (* - checked_point)

.proc autorun
        jsr install
        lda #<name
        sta ICBAL + FILE
        lda #>name
        sta ICBAL + FILE + 1
        lda #MODE_READ
        sta ICAX1 + FILE
        lda #OPEN
        jsr call
        bmi failed
        lda #<failed
        sta RUNAD
        lda #>failed
        sta RUNAD + 1

segment:
        lda #<return
        sta INITAD
        lda #>return
        sta INITAD + 1
header: jsr read_word
        bmi loaded
        sta first
        stx first + 1
        and first + 1
        cmp #$FF
        beq header              ; the mark of an executable, which may come before any segment
        jsr read_word
        bmi failed

        sec                     ; the length is last - first + 1
        sbc first
        sta ICBLL + FILE
        txa
        sbc first + 1
        sta ICBLL + FILE + 1
        inc ICBLL + FILE
        bne counted
        inc ICBLL + FILE + 1
counted:
        lda first
        ldx first + 1
        jsr read
        bmi failed
        jsr init
        jmp segment

loaded: cpy #END_OF_FILE
        bne failed
        lda #CLOSE
        jsr call
        jmp (RUNAD)

failed: lda #<message
        ldy #>message
        jmp show_and_reboot

init:   jmp (INITAD)

; Read two bytes into X:A.
read_word:
        lda #2
        sta ICBLL + FILE
        lda #0
        sta ICBLL + FILE + 1
        lda #<word
        ldx #>word
        jsr read
        lda word
        ldx word + 1
        cpy #0                  ; sets N from the status again
return: rts

; Read as many bytes as ICBLL says to X:A.
read:   sta ICBAL + FILE
        stx ICBAL + FILE + 1
        lda #GET_BYTES
call:   sta ICCOM + FILE
        ldx #FILE
        jmp CIOV

first:  .word 0
word:   .word 0
name:   .byte "D:AUTORUN.SYS", EOL
message:
        .byte "Cannot start AUTORUN.SYS.", EOL
.endproc
