; A numbered line that does not parse is stored all the same, as an ERROR statement with its text.
; The character at FURTHEST is marked.

keep_bad_line:
        lda #0
        sta CIX
        jsr AFP
        bcs @direct
        jsr to_word
        bpl @numbered
@direct:
        lda FURTHEST
        sta CIX
        lda #0
        sta TOKENS_END
        jmp altirra_show_bad_line

@numbered:
        jsr SKPSPC
        ldx #VNTD
        jsr altirra_forget
        ldx #STMTAB
        jsr altirra_forget
        ldx FURTHEST
        lda LBUFF,x
        cmp #EOL
        bne @mark
        sta LBUFF+1,x
        lda #' '
@mark:  ora #$80
        sta LBUFF,x
        ldx CIX
        ldy #4                          ; the parser has already put the number in front
        lda #TOKEN_ERROR
        sta (LOMEM),y
@copy:  iny
        cpy #255
        jeq error_line_too_long
        lda LBUFF,x
        inx
        sta (LOMEM),y
        cmp #EOL
        bne @copy
        iny
        sty TOKENS_END
        tya
        ldy #3
        sta (LOMEM),y
        jsr @store
        jsr is_direct
        sta LIST_FIRST+1
        sta LIST_LAST+1
        dey
        lda (STMCUR),y
        sta LIST_FIRST
        sta LIST_LAST
        jsr altirra_list_lines
        jmp altirra_prompt

@store: pha
        jmp altirra_store_line
