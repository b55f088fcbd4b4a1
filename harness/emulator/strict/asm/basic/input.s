; READ, RESTORE and INPUT. The text is at INBUFF, and CIX is the place in it.
;
; READ remembers only a line number and a count of items, so each READ finds its place anew.

statement_restore:
        jsr at_statement_end
        jcs restore_data
        lda #0
        sta DATAD
        jsr evaluate_positive
        stx DATALN
        sta DATALN+1
        rts

statement_read:
        jsr push_gosub                  ; READ needs room for a frame, and leaves its bytes behind
        jsr pop_frame
        ldx DATALN
        lda DATALN+1
        jsr altirra_find_line
        jsr set_inbuff
@line:  ldy #0
        lda (INBUFF),y
        sta DATALN
        iny
        lda (INBUFF),y
        sta DATALN+1
        iny
        lda (INBUFF),y
        sta SCRATCH                     ; the line's length
        iny
@statement:
        iny
        lda (INBUFF),y
        cmp #TOKEN_DATA
        beq @data
        dey
        lda (INBUFF),y
        tay
        cpy SCRATCH
        bcc @statement
@next_line:
        lda DATALN+1
        jmi error_out_of_data
        lda SCRATCH
        ldx #INBUFF
        jsr altirra_add_byte
        lda #0
        sta DATAD
        beq @line

@data:  sty CIX
        ldx DATAD
        beq @item
@skip:  inc CIX
        jsr at_delimiter
        bne @skip
        bcs @next_line
        dex
        bne @skip
@item:  inc CIX
        lda #','
        jsr take_item
        inc DATAD
        jsr at_statement_end
        bcs input_done
        jsr at_delimiter
        bcc @item
        bcs @next_line

statement_input:
        lda #1
        sta HAS_INPUT
        ldy INDEX
        lda (STMCUR),y
        cmp #TOKEN_HASH
        bne @line
        jsr skip_and_evaluate_positive
        stx INPUT_CHANNEL
@line:  jsr INTLBF
        lda INPUT_CHANNEL
        bne @read
        lda #'?'
        jsr put_character
@read:  jsr read_line
        lda BRKKEY
        jeq statement_stop
        lda #$FF
        sta CIX
@item:  inc CIX
        lda #EOL
        jsr take_item
        jsr at_statement_end
        bcs input_done
        jsr at_delimiter
        bcc @item
        bcs @line

input_done:
        lda #0
        sta INPUT_CHANNEL
        jmp INTLBF

; Stores the item at CIX in the next variable, and leaves CIX after it. A string ends at an EOL or
; at character A.
take_item:
        sta COMMAND
        jsr evaluate
        bit VTYPE
        bmi @string
        jsr AFP
        bcs @bad
        jsr at_delimiter
        jeq store_variable
@bad:   jmp error_input

@string:
        lda CIX
        tay
        clc
        adc INBUFF
        sta SOURCE
        lda #0
        sta COUNT+1
        tax
        adc INBUFF+1
        sta SOURCE+1
@character:
        lda (INBUFF),y
        cmp #EOL
        beq @assign
        cmp COMMAND
        beq @assign
        iny
        inx
        bne @character
@assign:
        sty CIX
        stx COUNT
        jmp assign_source

; Sets the Z flag if CIX is at a comma or an EOL, and then the carry for the EOL.
at_delimiter:
        ldy CIX
        lda (INBUFF),y
        cmp #EOL
        beq @done
        eor #','
        clc
@done:  rts
