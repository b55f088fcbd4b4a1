; Arithmetic, comparisons and logic on numbers.

operator_plus:
        jsr pop_operands
add:    jsr FADD
check_overflow:
        jcs error_overflow
        rts

operator_minus:
        jsr pop_operands
subtract:
        jsr FSUB
        jmp check_overflow

operator_times:
        jsr pop_operands
multiply:
        jsr FMUL
        jmp check_overflow

operator_divide:
        jsr pop_operands
divide: jsr FDIV
        jmp check_overflow

negate: lda FR0
        beq @zero
        eor #$80
        sta FR0
@zero:  rts

assign_number:
        jsr pop_operands
        ldy OPERATORS
        iny
        beq @plain
        lda #$80                        ; array_element comes next, and stores FR1
        sta TARGET
        rts
@plain: with FR1, FLD0R
        jmp store_variable

LESS    = 1
EQUAL   = 2
GREATER = 4

relations:
        .byte LESS | EQUAL, LESS | GREATER, GREATER | EQUAL, LESS, GREATER, EQUAL

; Numbers are compared by subtracting them, which can overflow.
compare_numbers:
        txa
        lsr a
        tax
        lda relations-OPERATOR_PLACE-TOKEN_COMPARE,x
        pha
        jsr operator_minus
        lda FR0
        beq found_equal
        bmi found_less
found_greater:
        lda #GREATER
        skip_two
found_equal:
        lda #EQUAL
        skip_two
found_less:
        lda #LESS
        sta TEMP
        pla                             ; the relations that make the comparison true
        and TEMP
        jmp true_unless_zero

; The logical operators look only at the exponent bytes. So 0.5 AND 1 is false: $3F and $40 have no
; bit in common.
operator_and:
        jsr pop_operands
        lda FR0
        and FR1
        jmp true_unless_zero

operator_or:
        jsr pop_operands
        lda FR0
        ora FR1
true_unless_zero:
        bne load_one
load_zero:
        jsr ZFR0
        jmp as_number

operator_not:
        lda FR0
        bne load_zero
load_one:
        with one, FLD0R
as_number:
        lda #0
        sta VTYPE
        rts
