; A bad line is marked at the furthest place where any rule failed, not where the last one did.

; The parser comes here whenever a rule fails at CIX.
rule_failed:
        ldy #0
        lda (RULE),y
        cmp #'A'
        bcc @note
        ldx CIX                         ; it failed inside a keyword, so go back to the word's start
@back:  stx CIX
        dex
        cpx #$FF
        beq @note
        lda LBUFF,x
        cmp #'A'
        bcs @back
@note:  ldy CIX
        cpy FURTHEST
        bcc try_next_rule
        sty FURTHEST
try_next_rule:
        pla
        jeq keep_bad_line               ; no rule is left to try
        jmp altirra_backtrack
