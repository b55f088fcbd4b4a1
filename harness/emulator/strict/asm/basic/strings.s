; Substrings, and the assignment and comparison of strings.

HAS_END = $01                           ; in TARGET: the substring had two subscripts

; Makes the address of the string in hand a real one. Only here does a missing DIM show.
locate_string:
        lda VTYPE
        and #ABSOLUTE
        bne @done
        lda VTYPE
        ora #ABSOLUTE
        sta VTYPE
        lsr a
        jcc error_dimension
        ldx #STRING_ADDRESS
        ldy #STARP
        jmp altirra_add_word
@done:  rts

; Pops the string in hand into SOURCE and COUNT.
pop_source:
        jsr locate_string
        ldx #3
@byte:  lda STRING_ADDRESS,x
        sta SOURCE,x
        dex
        bpl @byte
        jmp pop_value

; Pops a position in a string into A:X.
pop_position:
        jsr pop_word
        bne @done
        cpx #0
        beq bad_position
@done:  rts

bad_position:
        jmp error_string_length

; A substring that is read must lie within the length; one that is assigned to, within the DIM.
substring:
        lda COMMAS
        beq @start
        jsr pop_position
        stx SECOND
        sta SECOND+1
@start: jsr pop_position
        stx FIRST
        sta FIRST+1
        txa
        bne @from_zero
        dec FIRST+1
@from_zero:
        dec FIRST
        ldx STRING_LENGTH
        ldy STRING_LENGTH+1
        lda TARGET
        bpl @limit
        ora COMMAS
        sta TARGET
        ldx STRING_SIZE
        ldy STRING_SIZE+1
@limit: lda COMMAS
        beq @length
        dec COMMAS
        cpx SECOND
        tya
        sbc SECOND+1
        bcc bad_position
        ldx SECOND
        ldy SECOND+1
@length:
        txa
        sec
        sbc FIRST
        sta STRING_LENGTH
        tya
        sbc FIRST+1
        sta STRING_LENGTH+1
        bcc bad_position
        ora STRING_LENGTH
        beq bad_position
        jsr locate_string
        ldx #STRING_ADDRESS
        ldy #FIRST
        jmp altirra_add_word

assign_string:
        jsr pop_source
        ldy OPERATORS
        iny
        beq assign_source
        lda #$80
        sta TARGET
        jsr apply_operator              ; the subscripts, which wait below us
        ldx STRING_LENGTH
        ldy STRING_LENGTH+1
        jmp copy_source

; Assigns SOURCE and COUNT to the whole of the string variable in hand.
assign_source:
        jsr locate_string
        ldx STRING_SIZE
        ldy STRING_SIZE+1

; Copies at most Y:X bytes, first byte first: programs fill a string by copying it onto itself.
copy_source:
        cpx COUNT
        tya
        sbc COUNT+1
        bcc @copy
        ldx COUNT
        ldy COUNT+1
@copy:  stx FR0+6
        sty FR0+7
        ldx #<-2
        clc
@end:   lda STRING_ADDRESS+2,x
        adc FR0+6+2,x
        sta FIRST+2,x                   ; where the copy ends
        lda SOURCE+2,x
        sta FR0+2+2,x
        inx
        bne @end
        jsr altirra_copy_up
        lda VNUM
        jsr load_variable
        ldx #STARP
        jsr @subtract
        ldx #STRING_ADDRESS
        jsr @subtract
        ldx FIRST
        lsr TARGET
        bcc @set_length
        cpx STRING_LENGTH               ; HAS_END: the string may grow, but not shrink
        sbc STRING_LENGTH+1
        bcc @done
@set_length:
        stx STRING_LENGTH
        lda FIRST+1
        sta STRING_LENGTH+1
        jmp store_variable

; Subtracts the word at X from FIRST, whose high byte stays in A.
@subtract:
        lda FIRST
        sec
        sbc 0,x
        sta FIRST
        lda FIRST+1
        sbc 1,x
        sta FIRST+1
@done:  rts

compare_strings:
        txa
        lsr a
        tax
        lda relations-OPERATOR_PLACE-TOKEN_STRING_COMPARE,x
        pha
        jsr pop_source
        jsr locate_string
        ldy #0
@next:  ldx #STRING_LENGTH
        jsr count_down
        ldx #COUNT
        bcc @left_ended
        jsr count_down
        bcc @greater
        lda (STRING_ADDRESS),y
        cmp (SOURCE),y
        bcc @less
        bne @greater
        iny
        bne @next
        inc STRING_ADDRESS+1
        inc SOURCE+1
        bcs @next
@left_ended:
        jsr count_down
        jcc found_equal
@less:  jmp found_less
@greater:
        jmp found_greater

; Takes 1 from the word at X, and clears the carry if it was 0.
count_down:
        lda 0,x
        sec
        sbc #1
        sta 0,x
        lda 1,x
        sbc #0
        sta 1,x
        rts

; Points INBUFF at the string in hand, and hides the byte after it under an EOL.
terminate_string:
        jsr locate_string
        ldy #255                        ; a longer string is cut off there
        lda STRING_LENGTH+1
        bne @hide
        ldy STRING_LENGTH
@hide:  sty HIDDEN_AT
        lda (STRING_ADDRESS),y
        sta HIDDEN_BYTE
        lda #EOL
        sta (STRING_ADDRESS),y
        lda STRING_ADDRESS
        ldy STRING_ADDRESS+1
set_inbuff:
        sta INBUFF
        sty INBUFF+1
        rts

; Undoes that, and keeps the carry.
restore_string:
        ldy HIDDEN_AT
        lda HIDDEN_BYTE
        sta (INBUFF),y
        rts
