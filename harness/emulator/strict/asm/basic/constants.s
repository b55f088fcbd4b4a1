; Numbers in the math pack's form: a sign and a power of 100 plus $40, then ten decimal digits.

one:    .byte $40, $01, $00, $00, $00, $00
minus_one:
        .byte $C0, $01, $00, $00, $00, $00
two:    .byte $40, $02, $00, $00, $00, $00
two_to_the_16th:
        .byte $42, $06, $55, $36, $00, $00
one_degree:
        .byte $3F, $01, $74, $53, $29, $25      ; in radians

; SIN(X*PI/2)/X as a polynomial in X^2, highest power first. Its last term is PI/2.
sine_coefficients:
        .byte $BD, $03, $55, $14, $99, $39
        .byte $3E, $01, $60, $44, $27, $52
        .byte $BE, $46, $81, $75, $43, $55
        .byte $3F, $07, $96, $92, $62, $39
        .byte $BF, $64, $59, $64, $08, $67
right_angles:                                   ; RADFLG chooses one
        .byte $40, $01, $57, $07, $96, $32
        .byte $40, $90, $00, $00, $00, $00

; An empty program: the end of the names, and a direct line with no statement.
empty_program:
        .byte 0
        .word 32768
        .byte 3

; Where VNTP and the six pointers after it point in that.
empty_offsets:
        .word 0, 0, 1, 1, 1, 4, 4

; The operators that are words, for find_word.
operator_words:
        .byte "NO", 'T'|$80, "O", 'R'|$80, "AN", 'D'|$80, "T", 'O'|$80, "STE", 'P'|$80
        .byte "THE", 'N'|$80, "GOT", 'O'|$80, "GOSU", 'B'|$80, 0
