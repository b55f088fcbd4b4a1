; The stack of FOR and GOSUB, from RUNSTK to TOPRSTK.
;
; A frame ends in four bytes: the loop's variable token or 0 for a GOSUB, the line's number, and
; the offset of the statement's token. A FOR has its limit and its step below those.

; Error 2 unless BASIC's memory may end at A:Y.
check_room:
        pha
        cpy MEMTOP
        sbc MEMTOP+1
        jcs error_memory
        pla
        rts

; Adds A bytes to the stack, and points FRAME at them.
grow_stack:
        ldx TOPRSTK
        stx FRAME
        ldx TOPRSTK+1
        stx FRAME+1
        clc
        adc TOPRSTK
        tay
        txa
        adc #0
        jsr check_room
set_top:
        sty TOPRSTK
        sty APPMHI
        sta TOPRSTK+1
        sta APPMHI+1
        rts

; Adds the negative number A.
shrink_stack:
        clc
        adc TOPRSTK
        tay
        lda TOPRSTK+1
        adc #$FF
        jmp set_top

push_gosub:
        lda #0

; Pushes the last four bytes of a frame, of kind A, for the current statement.
push_frame:
        pha
        lda #4
        jsr grow_stack
        pla
        ldy #0
        sta (FRAME),y
@line:  lda (STMCUR),y
        iny
        sta (FRAME),y
        cpy #2
        bne @line
        iny
        lda TOKEN_AT
        sta (FRAME),y
        rts

; Pops a frame into FRAME_LINE and FRAME_OFFSET, and gives its kind in A and in the flags. Sets the
; carry if there is none.
pop_frame:
        lda RUNSTK
        cmp TOPRSTK
        lda RUNSTK+1
        sbc TOPRSTK+1
        bcs @done
        lda #<-4
        jsr shrink_stack
        ldy #3
@byte:  lda (TOPRSTK),y
        sta FRAME_LINE-1,y
        dey
        bne @byte
        lda (TOPRSTK),y
        beq @popped
        pha
        lda #<-12
        jsr shrink_stack
        pla
@popped:
        clc
@done:  rts

; Pops frames up to the loop of variable token SCRATCH, and clears the carry. Sets it if a GOSUB or
; the bottom comes first.
pop_to_loop:
        jsr pop_frame
        bcs @done
        sec
        beq @done
        eor SCRATCH
        bne pop_to_loop
        clc
@done:  rts

; Finds the statement that pushed the popped frame, and gives its token.
find_frame_statement:
        ldx FRAME_LINE
        lda FRAME_LINE+1
        jsr altirra_find_line
        bcc frame_is_stale
        ldy FRAME_OFFSET
        lda (FOUND_LINE),y
        rts

frame_is_stale:
        jmp error_line_deleted

; Goes on after that statement.
resume_frame:
        jsr enter_line
        ldy FRAME_OFFSET
        dey
        lda (STMCUR),y
        sta NEXT_STATEMENT
        rts
