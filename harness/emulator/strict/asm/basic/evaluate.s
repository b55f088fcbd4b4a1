; Expressions, by operator precedence.
;
; The newest value is "in hand", in VALUE. Older ones wait in the page at LOMEM, 8 bytes each from
; its start, and operators wait there from its end. Where the two meet is error 10.
;
; A closing parenthesis waits like an operator. When its turn comes it applies the commas, the
; opening parenthesis and the function below it. An assignment outranks it, so in A(I)=X the
; bounds are checked only after X is known.

skip_and_evaluate:
        inc INDEX

; Evaluates the expression at INDEX, and moves INDEX past the token that ends it.
evaluate:
        ldy #$FF
        sty OPERATORS
        iny
        sty VALUES
        sty COMMAS
        sty TARGET
@token: ldy INDEX
        inc INDEX
        lda (STMCUR),y
        pha
        bmi @operand
        cmp #TOKEN_STRING+1
        bcs @operator
@operand:
        jsr push_value
        pla
        jsr load_operand
        jmp @token

@operator:
        tax
        lda ranks-TOKEN_COMMA,x
        lsr a
        lsr a
        lsr a
        lsr a
        sta RANK
@reduce:
        ldy OPERATORS
        cpy #$FF
        beq @none_waits
        lda (LOMEM),y
        tax
        lda ranks-TOKEN_COMMA,x
        and #$0F
        cmp RANK
        bcc @wait
        jsr apply_operator
        jmp @reduce
@none_waits:
        lda RANK
        bne @wait
        pla
        rts
@wait:  pla
        dey
        sty OPERATORS
        sta (LOMEM),y
        jmp @token

count_comma:
        inc COMMAS
        jmp apply_operator

; Takes in hand the variable or constant that starts with token A.
load_operand:
        tax
        bmi load_variable
        ldy INDEX
        cmp #TOKEN_STRING
        beq @string
        ldx #0
        stx VTYPE
        stx VNUM
@byte:  lda (STMCUR),y
        sta FR0,x
        iny
        inx
        cpx #6
        bne @byte
        sty INDEX
        rts
@string:
        lda (STMCUR),y
        pha
        adc INDEX                       ; the carry counts the length byte
        sta INDEX
        tya
        sec
        adc STMCUR
        tax
        lda STMCUR+1
        adc #0
        tay
        pla

; Takes in hand the A bytes at Y:X, as a string.
load_string:
        stx STRING_ADDRESS
        sty STRING_ADDRESS+1
        sta STRING_LENGTH
        lda #0
        sta STRING_LENGTH+1
        lda #STRING | ABSOLUTE | DIMENSIONED
        sta VTYPE
        rts

load_variable:
        jsr altirra_variable_address
        ldy #0
        lda (VARIABLE),y
        sta VTYPE
        iny
        lda (VARIABLE),y
        sta VNUM
        jmp altirra_load_number

; Stores the value in hand as variable VNUM.
store_variable:
        lda VNUM
        jsr altirra_variable_address
        ldy #7
@byte:  lda VALUE,y
        sta (VARIABLE),y
        dey
        bpl @byte
        rts

; Makes way for a new value.
push_value:
        ldy VALUES
        beq @count
        jsr save_value
@count: lda VALUES
        clc
        adc #8
        sta VALUES
        cmp OPERATORS
        jcs error_too_complex
        rts

; Copies the value in hand to the 8 bytes that end at offset Y.
save_value:
        ldx #7
@byte:  dey
        lda VALUE,x
        sta (LOMEM),y
        dex
        bpl @byte
        rts

; Moves the right operand to FR1, and takes the left one in hand.
pop_operands:
        jsr FMOVE

; Drops the value in hand, and takes the one before it.
pop_value:
        lda VALUES
        sec
        sbc #8
        sta VALUES
        tay
        ldx #7
@byte:  dey
        lda (LOMEM),y
        sta VALUE,x
        dex
        bpl @byte
        rts

; These round a number to A:X (high and low), with the flags set by A.
pop_word:
        jsr to_word
        pha
        txa
        pha
        jsr pop_value
        pla
        tax
        pla
        rts

evaluate_word:
        jsr evaluate
to_word:
        jsr FPI
        jcs error_value
        ldx FR0
        lda FR0+1
        rts

evaluate_positive:
        jsr evaluate_word
        jmi error_above_32767
        rts

; Gives a number up to 255 in A and X, with the flags set by it.
evaluate_byte:
        jsr evaluate_positive
        jne error_value
        txa
        rts

; Sets the carry if the statement has no more operands.
at_statement_end:
        ldy INDEX
        iny
        cpy NEXT_STATEMENT
        rts

; An operator that arrives first applies those that wait with its rank or a higher one. One that
; arrives with rank 0 ends the expression.
.macro rank count, arriving, waiting
        .res count, arriving << 4 | waiting
.endmacro

ranks:  rank 11, 0, 0                   ; punctuation, and words such as THEN
        rank 6, 7, 7                    ; comparisons of numbers
        rank 1, 10, 10                  ; ^
        rank 1, 9, 9                    ; *
        rank 2, 8, 8                    ; + and -
        rank 1, 9, 9                    ; /
        rank 1, 11, 11                  ; NOT
        rank 1, 5, 5                    ; OR
        rank 1, 6, 6                    ; AND
        rank 1, 13, 2                   ; (
        rank 1, 4, 12                   ; )
        rank 2, 13, 1                   ; assignments
        rank 6, 12, 12                  ; comparisons of strings
        rank 2, 11, 11                  ; signs
        rank 5, 13, 2                   ; the other opening parentheses
        rank 1, 4, 3                    ; the comma inside parentheses
        rank 24, 13, 2                  ; functions
