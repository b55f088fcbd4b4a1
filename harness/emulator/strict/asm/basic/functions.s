; Functions. Each replaces the value in hand.

CHR_RESULT = LBUFF+$40                  ; there is only one, so CHR$(1)=CHR$(2) is true

function_chr:
        jsr to_word
        stx CHR_RESULT
        ldx #<CHR_RESULT
        ldy #>CHR_RESULT
        lda #1
        jmp load_string

function_str:
        jsr FASC
        ldy #$FF
@character:
        iny
        lda (INBUFF),y
        bpl @character
        and #$7F                        ; FASC marks its last character
        sta (INBUFF),y
        iny
        tya
        ldx INBUFF
        ldy INBUFF+1
        jmp load_string

function_val:
        jsr terminate_string
        lda #0
        sta CIX
        jsr AFP
        jsr restore_string
        jcs error_not_a_number
        jmp as_number

function_len:
        jsr locate_string
        lda STRING_LENGTH
        ldy STRING_LENGTH+1
        jmp load_word

function_adr:
        jsr locate_string
        jmp from_word

; An empty string gives the byte at its address.
function_asc:
        jsr locate_string
        ldy #0
        lda (STRING_ADDRESS),y

; Takes in hand the number Y:A, or the word in FR0.
load_word:
        sta FR0
        sty FR0+1
from_word:
        jsr IFP
        jmp as_number

shadows:
        .byte 0, STICK0-PADDL0, PTRIG0-PADDL0, STRIG0-PADDL0

; Any number up to 255 is taken, and counts on through the OS's variables.
read_controller:
        txa
        lsr a
        tax
        lda shadows-OPERATOR_PLACE-TOKEN_PADDLE,x
        pha
        jsr to_word
        jne error_value
        pla
        clc
        adc FR0
        clc
        adc #<PADDL0
        sta FR0
        lda #>PADDL0
        adc #0
        sta FR0+1
        bne read_memory

function_peek:
        jsr to_word
read_memory:
        ldy #0
        lda (FR0),y                     ; the driver finds this pair by its bytes, to see polling
        jmp load_word

function_fre:
        lda MEMTOP
        sec
        sbc TOPRSTK
        sta FR0
        lda MEMTOP+1
        sbc TOPRSTK+1
        sta FR0+1
        jmp from_word

; COMMAS stays as it is, so a later subscript or USR in the same expression counts them too.
function_usr:
        jsr @call
        jmp from_word
@call:  lda COMMAS
        sta TEMP
        beq @go
@argument:
        jsr pop_word
        tay
        txa
        pha
        tya
        pha
        dec TEMP
        bne @argument
@go:    jsr to_word
        lda COMMAS
        pha
        jmp (FR0)

; One of 65,536 values.
function_rnd:
        lda RANDOM
        ldy RANDOM
        jsr load_word
        with two_to_the_16th, FLD1R
        jmp divide

function_log:
        lda FR0
        beq bad_argument
        jsr LOG
        jmp check_logarithm

function_clog:
        lda FR0
        beq bad_argument
        jsr LOG10
check_logarithm:
        bcs bad_argument
        lda FR0                         ; the math pack misses LOG(1) by less than 8E-10
        eor #$3B
        bne @done
        ldx FR0+1
        cpx #8
        bcs @done
        sta FR0
@done:  rts

function_exp:
        jsr EXP
check_argument:
        bcs bad_argument
        rts

bad_argument:
        jmp error_value

function_sgn:
        lda FR0
        beq @done
        pha
        jsr load_one
        pla
        jmi negate
@done:  rts

function_abs:
        asl FR0
        lsr FR0
        rts

function_int:
        lda FR0
        and #$7F
        tay
        ldx #5
        lda #0
@byte:  cpy #$44                        ; from there on, byte X is before the point
        bcs @cut
        ora FR0,x
        pha
        lda #0
        sta FR0,x
        pla
        iny
        dex
        bne @byte
@cut:   tax
        beq @done
        bit FR0
        bpl @done
        with minus_one, FLD1R
        jmp add
@done:  jmp NORM
