; The statements for channels. Each takes the low byte of a number that is too large for its place.

statement_xio:
        jsr evaluate_positive
        txa
        skip_two
statement_open:
        lda #CIO_OPEN
        sta COMMAND
        jsr evaluate_channel
        jsr evaluate_positive
        stx AUX1
        jsr evaluate_positive
        stx AUX2

; Takes a file's name, and gives it to CIO with COMMAND, AUX1 and AUX2.
command_with_name:
        jsr evaluate
        jsr terminate_string
        jsr set_aux
        lda #0
        ldy #255
        jsr try_transfer
        jsr restore_string
after_name:
        jsr INTLBF
        jmp check_channel

; Takes a file's name, and opens it on channel 7 in mode A.
open_file:
        ldx #7
        ldy #0
        jsr prepare_open
        jsr close_channel
        jmp command_with_name

statement_close:
        jsr evaluate_channel
        lda #CIO_CLOSE
        jmp do_command

statement_status:
        jsr evaluate_channel
        lda #CIO_STATUS
        jsr call_cio
        lda ICSTA,x
        jmp assign_byte

statement_note:
        jsr evaluate_channel
        lda #CIO_NOTE
        jsr do_command
        jsr find_iocb
        lda ICAX3,x
        ldy ICAX4,x
        jsr assign_word
        jsr find_iocb
        lda ICAX5,x
        jmp assign_byte

statement_point:
        jsr evaluate_channel
        jsr evaluate_positive
        jsr find_iocb
        lda FR0
        sta ICAX3,x
        lda FR0+1
        sta ICAX4,x
        jsr evaluate_positive
        jsr find_iocb
        lda FR0
        sta ICAX5,x
        lda #CIO_POINT
        jmp do_command

statement_put:
        jsr evaluate_channel
        jsr evaluate_word
        txa
        ldx CHANNEL
        jmp put_to_channel

statement_get:
        jsr INTLBF
        jsr evaluate_channel

; Reads a byte into the variable that comes next, by way of the byte at INBUFF.
get_variable:
        lda #CIO_GET_BYTES
        ldy #1
        jsr transfer_short
        ldy #0
        lda (INBUFF),y
assign_byte:
        ldy #0

; Stores Y:A in the variable that comes next.
assign_word:
        sta AUX1
        sty AUX2
        jsr evaluate
        lda AUX1
        ldy AUX2
        jsr load_word
        jmp store_variable
