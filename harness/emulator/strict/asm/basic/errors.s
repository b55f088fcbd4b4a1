; Raising errors, and what we add to Altirra's handler. That always sets STOPLN and ERRSAV, while
; revision C sets STOPLN only in a program, and ERRSAV only for a TRAP. So we put them back.

statement_stop:
        lda #128
raise:  sta ERROR_CODE
        lda BRKKEY
        sta SCRATCH
        jmp altirra_error

before_error:
        lda ERROR_CODE
        cmp #129
        bcc @note
        lda SCRATCH                     ; a BREAK outlives an error of a device
        sta BRKKEY
@note:  lda STOPLN
        sta OLD_STOPLN
        lda STOPLN+1
        sta OLD_STOPLN+1
        lda ERRSAV
        sta OLD_ERRSAV

; Leaves 0 in A.
use_editor:
        lda #0
        sta INPUT_CHANNEL
        sta OUTPUT_CHANNEL
        rts

say_stopped:
        jsr altirra_print_message
        lda #' '
        jmp put_character

; Goes to the TRAP's line, A:X.
take_trap:
        jsr mend_stopln
        jsr go_to
        pla
        pla
        jmp altirra_run_line

say_error:
        lda OLD_ERRSAV
        sta ERRSAV
        jmp altirra_print_message

after_message:
        jsr altirra_new_line

; Keeps A and X.
mend_stopln:
        bit STOPLN+1
        bpl @done
        ldy OLD_STOPLN
        sty STOPLN
        ldy OLD_STOPLN+1
        sty STOPLN+1
@done:  rts
