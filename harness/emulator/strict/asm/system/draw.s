; S: commands 17 and 18: DRAWTO, and the fill.
;
; A line takes as many steps as its longer side. At each step both sides are added to their totals,
; and the cursor moves along each axis whose total has reached the number of steps. The shorter
; side's total starts half way. The first point is not drawn. Each point is checked as it comes, so
; a line that leaves the screen is drawn up to the edge, and then fails.

DRAW_COMMAND = 17

draw:   ldy #BAD_COMMAND
        lda ICCOMZ
        sec
        sbc #DRAW_COMMAND
        cmp #2
        bcc @line
        rts
@line:  sta FILFLG
        jsr measure_line
        lda COUNTR
        ora COUNTR+1
        beq @done
@point: jsr step_along
        jsr check_cursor
        bcs @failed
        jsr plot
        lda FILFLG
        beq @count
        jsr fill_right
        bcs @failed
@count: lda COUNTR
        bne @low
        dec COUNTR+1
@low:   dec COUNTR
        lda COUNTR+1
        bmi @done               ; a line of over 32,768 steps ends after one
        ora COUNTR
        bne @point
@done:  jmp finish
@failed:
        jmp give_up

; Sets the sides, their directions and the steps, and takes the cursor back to the line's start.
measure_line:
        ldx #1
        sec
        lda ROWCRS
        sbc OLDROW
        bcs @down
        ldx #$FF
        eor #$FF
        adc #1
@down:  sta DELTAR
        stx ROWINC
        ldx #1
        sec
        lda COLCRS
        sbc OLDCOL
        tay
        lda COLCRS+1
        sbc OLDCOL+1
        bcs @right
        ldx #$FF
        sec
        lda OLDCOL
        sbc COLCRS
        tay
        lda OLDCOL+1
        sbc COLCRS+1
@right: sty DELTAC
        sta DELTAC+1
        stx COLINC
        sta ENDPT+1
        sta COUNTR+1
        ldx #2
@start: lda ROWCRS,x
        sta NEWROW,x
        lda OLDROW,x
        sta ROWCRS,x
        lda #0
        sta ROWAC+1,x
        dex
        bpl @start
        sta ROWAC
        tax
        lda DELTAC+1
        bne @steps
        cpy DELTAR
        bcs @steps
        ldy DELTAR
        ldx #COLAC-ROWAC
@steps: sty ENDPT
        sty COUNTR
        lsr a
        tya
        ror a
        sta ROWAC,x
        rts

step_along:
        ldx #0
        ldy #0
        lda DELTAR
        jsr is_due
        bcc @column
        clc
        lda ROWCRS
        adc ROWINC
        sta ROWCRS
@column:
        ldx #COLAC-ROWAC
        ldy DELTAC+1
        lda DELTAC
        jsr is_due
        bcc @done
        bit COLINC
        bmi @left
        inc COLCRS
        bne @done
        inc COLCRS+1
@done:  rts
@left:  lda COLCRS
        bne @low
        dec COLCRS+1
@low:   dec COLCRS
        rts

; Adds the side in A and Y to the total at ROWAC+X. Sets carry if that axis moves now.
is_due: clc
        adc ROWAC,x
        sta ROWAC,x
        tya
        adc ROWAC+1,x
        sta ROWAC+1,x
        sec
        lda ROWAC,x
        sbc ENDPT
        tay
        lda ROWAC+1,x
        sbc ENDPT+1
        bcc @done
        sta ROWAC+1,x
        sty ROWAC,x
@done:  rts

; Plots FILDAT to the right, wrapping round in the same row, up to a pixel that is not blank.
; Sets carry if it failed.
fill_right:
        jsr save_cursor
        lda ATACHR
        sta HOLD4
@next:  lda ROWCRS
        pha
        jsr advance
        pla
        sta ROWCRS
        jsr check_cursor
        bcs @return
        jsr read_pixel
        bne @done
        lda FILDAT
        sta ATACHR
        jsr plot
        jmp @next
@done:  lda HOLD4
        sta ATACHR
        jsr restore_cursor
        clc
@return:
        rts
