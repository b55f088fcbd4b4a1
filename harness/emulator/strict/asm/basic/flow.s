; Jumps, subroutines and loops.

statement_return:
        jsr pop_frame
        jcs error_return
        bne statement_return
        jsr find_frame_statement
        cmp #TOKEN_GOSUB
        beq resume_frame
        cmp #TOKEN_LIST
        beq resume_frame
        cmp #TOKEN_ON
        beq resume_frame
        bne frame_is_stale

statement_next:
        ldy INDEX
        lda (STMCUR),y
        sta SCRATCH
        jsr pop_to_loop
        jcs error_next
        ldy #11
        jsr @load_fr1                   ; the step
        pha
        lda SCRATCH
        jsr load_variable
        jsr add
        jsr store_variable
        ldy #5
        jsr @load_fr1                   ; the limit
        jsr subtract
        pla
        ldx FR0
        beq @again
        eor FR0
        bpl @done                       ; past the limit, in the direction of the step
@again: lda #16
        jsr grow_stack
        jsr find_frame_statement
        cmp #TOKEN_FOR
        beq resume_frame
        bne frame_is_stale

; Loads the number that ends at offset Y of the popped frame. Its first byte stays in A.
@load_fr1:
        ldx #5
@byte:  lda (TOPRSTK),y
        sta FR1,x
        dey
        dex
        bpl @byte
@done:  rts

; A loop of the same variable is dropped, with all that was begun inside it.
statement_for:
        jsr evaluate
        lda VNUM
        ora #$80
        sta SCRATCH
        lda #0
        jsr grow_stack                  ; only to note the top in FRAME
        jsr pop_to_loop
        bcc @push
        ldy FRAME
        lda FRAME+1
        jsr set_top
@push:  lda #12
        jsr grow_stack
        jsr evaluate
        ldy #5
        jsr @store_fr0
        jsr load_one
        jsr at_statement_end
        bcs @step
        jsr evaluate
@step:  ldy #11
        jsr @store_fr0
        lda SCRATCH
        jmp push_frame

@store_fr0:
        ldx #5
@byte:  lda FR0,x
        sta (FRAME),y
        dey
        dex
        bpl @byte
        rts

statement_if:
        jsr evaluate
        lda FR0+1
        beq skip_line
        jsr at_statement_end
        bcc statement_goto
        rts

skip_line:
        lda LINE_END
        sta NEXT_STATEMENT
        rts

statement_gosub:
        jsr push_gosub
statement_goto:
        jsr evaluate_positive

; Goes to line A:X.
go_to:  jsr altirra_find_line
        jcc error_no_such_line

; Goes to the start of FOUND_LINE.
enter_line:
        lda FOUND_LINE
        sta STMCUR
        lda FOUND_LINE+1
        sta STMCUR+1
start_line:
        ldy #2
        lda (STMCUR),y
        sta LINE_END
        iny
        sty NEXT_STATEMENT
        rts

; Every line number up to the chosen one is evaluated, and can fail.
statement_on:
        jsr evaluate_byte
        beq @done
        sta SCRATCH
        ldy INDEX
        dey
        lda (STMCUR),y
        eor #TOKEN_ON_GOTO
        sta COMMAND                     ; not 0 for GOSUB
        beq @line
        jsr push_gosub
@line:  jsr evaluate_positive
        dec SCRATCH
        beq go_to
        jsr at_statement_end
        bcc @line
        lda COMMAND
        jne pop_frame
@done:  rts

statement_trap:
        jsr evaluate_word
        stx TRAP_LINE
        sta TRAP_LINE+1
        rts

; In a program CONT does nothing. As a command it goes on with the line after STOPLN's.
statement_cont:
        jsr is_direct
        bpl @done
        ldx STOPLN
        lda STOPLN+1
        jsr altirra_find_line
        jsr enter_line
        jsr is_direct
        bpl skip_line
        jmp altirra_finish
@done:  rts

statement_end:
        jsr is_direct
        bmi @finish
        sta STOPLN+1
        dey
        lda (STMCUR),y
        sta STOPLN
@finish:
        jmp altirra_finish

; Gives the high byte of the current line's number, which is negative for a direct command.
is_direct:
        ldy #1
        lda (STMCUR),y
        rts
