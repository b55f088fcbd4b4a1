; A variable may not be named by an operator or a function, if what follows comes before "0" in
; ATASCII. So TO=1 and NOTE hold variables; TO =1, LEN$ and NOT NOT 1 do not.

; The parser calls this before it tries for a variable. It skips spaces, and gives CIX in Y.
check_name:
        with operator_words, find_word
        bcc @refuse
        with altirra_function_names, find_word
        jcs SKPSPC
@refuse:
        pla
        pla
        jmp altirra_no_match

; Clears the carry if the text at CIX starts with a word of the list at Y:X, and is reserved there.
; Bit 7 ends a word, and 0 the list.
find_word:
        stx WORDS
        sty WORDS+1
        jsr SKPSPC
        ldy #$FF
@word:  ldx CIX
@letter:
        iny
        lda (WORDS),y
        beq @none
        inx
        eor LBUFF-1,x
        asl a
        bne @skip
        bcc @letter
        lda LBUFF,x
        cmp #'0'
        rts
@skip:  lda (WORDS),y
        bmi @word
        iny
        bne @skip
@none:  sec
        rts
