; PRINT. Its columns count from the start of the statement, whatever the cursor does.

statement_print:
        lda PTABW
        sta TAB_STOP
        lda #0
        sta COLUMN
@item:  jsr @peek
        beq @end_line
        cmp #TOKEN_SEMICOLON
        beq @separator
        cmp #TOKEN_COMMA
        beq @comma
        cmp #TOKEN_HASH
        beq @channel
        jsr evaluate
        jsr print_value
@back:  dec INDEX
        bne @item

@channel:
        jsr skip_and_evaluate_positive
        stx OUTPUT_CHANNEL
        jmp @back

; The next stop is at least two columns away.
@comma: ldy COLUMN
        iny
        cpy TAB_STOP
        bcc @pad
        lda TAB_STOP
        clc
        adc PTABW
        sta TAB_STOP
        bcc @comma
@pad:   lda COLUMN
        cmp TAB_STOP
        bcs @separator
        lda #' '
        jsr print_character
        jmp @pad

@separator:
        inc INDEX
        jsr @peek
        bne @item
        beq @done
@end_line:
        jsr altirra_new_line
@done:  lda #0
        sta OUTPUT_CHANNEL
        rts

; Gives the next token, and sets the Z flag if it ends the statement.
@peek:  ldy INDEX
        lda (STMCUR),y
        cmp #TOKEN_COLON
        beq @peeked
        cmp #TOKEN_EOL
@peeked:
        rts

; PRINT shows nine digits of a number that has ten. STR$ shows them all.
print_value:
        bit VTYPE
        bmi @string
        lda #$F0
        bit FR0+1
        beq @number                     ; the first of the ten digits is 0
        and FR0+5
        sta FR0+5
@number:
        jsr FASC
        ldy #0
@digit: lda (INBUFF),y
        iny
        sty CIX
        pha
        and #$7F                        ; FASC marks its last character
        jsr print_character
        ldy CIX
        pla
        bpl @digit
        rts

@string:
        jsr locate_string
@next:  ldx #STRING_LENGTH
        jsr count_down
        bcc printed
        ldy #0
        lda (STRING_ADDRESS),y
        jsr print_character
        inc STRING_ADDRESS
        bne @next
        inc STRING_ADDRESS+1
        jmp @next

print_character:
        inc COLUMN
        jmp put_character

printed:
        rts
