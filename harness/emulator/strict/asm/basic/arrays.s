; DIM, and the elements of arrays. An array is stored row after row.

; Pops one or two subscripts into FIRST and SECOND, which leaves their variable in hand.
pop_subscripts:
        lda #0
        tax
        ldy COMMAS
        beq @single
        dec COMMAS
        jsr pop_word
        bmi bad_dimension
@single:
        stx SECOND
        sta SECOND+1
        jsr pop_word
        bmi bad_dimension
        stx FIRST
        sta FIRST+1
        rts

; Takes an element in hand, or stores FR1 in it.
array_element:
        jsr pop_subscripts
        lsr VTYPE
        bcc bad_dimension
        lda FIRST
        cmp ARRAY_ROWS
        lda FIRST+1
        sbc ARRAY_ROWS+1
        bcs bad_dimension
        lda SECOND
        cmp ARRAY_COLUMNS
        lda SECOND+1
        sbc ARRAY_COLUMNS+1
        bcs bad_dimension
        ldy ARRAY_COLUMNS
        lda ARRAY_COLUMNS+1
        jsr scale_first
        ldy #SECOND
        jsr altirra_add_word
        jsr first_to_bytes
        ldy #ARRAY_OFFSET
        jsr altirra_add_word
        ldy #STARP
        jsr altirra_add_word
        ldy #5
        asl TARGET
        bcs @store
@load:  lda (FIRST),y
        sta FR0,y
        dey
        bpl @load
        jmp as_number
@store: lda FR1,y
        sta (FIRST),y
        dey
        bpl @store
        rts

bad_dimension:
        jmp error_dimension

; Sizes are worked out in 16 bits with no check, so DIM A(10922) takes 2 bytes.
statement_dim:
        ldy INDEX
        cpy NEXT_STATEMENT
        jcs return
        jsr evaluate
        lda VTYPE
        lsr a
        bcs bad_dimension
        bit VTYPE
        bmi @string
        ldx #FIRST
        jsr @count_zero
        sty COUNT
        sta COUNT+1
        ldx #SECOND
        jsr @count_zero
        jsr scale_first
        jsr first_to_bytes
        lda FIRST+1
        bmi bad_dimension
        bpl @allocate

@string:
        lda FIRST
        sta SECOND
        ora FIRST+1
        beq bad_dimension
        lda FIRST+1
        sta SECOND+1
        lda #0
        sta COUNT
        sta COUNT+1

; FIRST is the size in bytes. COUNT and SECOND are the last two words of the variable's entry.
@allocate:
        ldx #1
@place: lda RUNSTK,x
        sta FR0,x
        sta SOURCE,x
        dex
        bpl @place
        lda FIRST
        ldy FIRST+1
        ldx #RUNSTK
        jsr altirra_make_room
        ldx #<-2
        sec
@entry: lda SOURCE+2,x
        sbc STARP+2,x
        sta ARRAY_OFFSET+2,x
        lda COUNT+2,x
        sta ARRAY_ROWS+2,x
        lda SECOND+2,x
        sta ARRAY_COLUMNS+2,x
        inx
        bne @entry
        inc VTYPE                       ; DIMENSIONED
        jsr store_variable
        jmp statement_dim

; Adds 1 to the subscript at X, for element 0, and gives it in A:Y too.
@count_zero:
        lda #1
        jsr altirra_add_byte
        ldy 0,x
        lda 1,x
        bmi bad_dimension
        rts

first_to_bytes:
        ldy #6
        lda #0

; Multiplies FIRST by A:Y, and leaves X at FIRST.
scale_first:
        sty FACTOR
        sta FACTOR+1
        ldx #1
@start: lda FIRST,x
        sta ADDEND,x
        lda #0
        sta FIRST,x
        dex
        bpl @start
        ldx #FIRST
        ldy #ADDEND
@bit:   lsr FACTOR+1
        ror FACTOR
        bcc @shift
        jsr altirra_add_word
@shift: asl ADDEND
        rol ADDEND+1
        lda FACTOR
        ora FACTOR+1
        bne @bit
        rts
