; POKE, and the statements for the screen and for sound. Each argument takes effect as soon as it
; is known, so an error in a later one leaves the earlier ones done.

SCREEN_CHANNEL = 6

statement_poke:
        jsr evaluate_word
        stx FRAME
        sta FRAME+1
        jsr evaluate_byte
        ldy #0
        sta (FRAME),y
        rts

statement_graphics:
        lda #SCREEN_CHANNEL
        sta CHANNEL
        jsr close_channel
        jsr evaluate_word
        txa
        tay
        and #$F0
        eor #16 | READING | WRITING     ; for the OS, 16 asks for a text window
        ldx #SCREEN_CHANNEL
        jsr prepare_open
        lda #<screen_name
        jmp open_device

statement_color:
        jsr evaluate_word
        stx COLOR
        rts

; Leaves COLOR in A, and the screen's channel in X and in CHANNEL.
statement_position:
        jsr evaluate_word
        stx COLCRS
        sta COLCRS+1
        jsr evaluate_byte
        sta ROWCRS
        lda COLOR
        ldx #SCREEN_CHANNEL
        stx CHANNEL
        rts

statement_plot:
        jsr statement_position
        jmp put_to_channel

; INBUFF is not reset, so after VAL(A$) the pixel overwrites the start of A$.
statement_locate:
        jsr statement_position
        jmp get_variable

statement_drawto:
        jsr statement_position
        sta ATACHR
        lda #READING | WRITING
        sta ICAX1 + SCREEN_CHANNEL * 16
        lda #0
        sta ICAX2 + SCREEN_CHANNEL * 16
        lda #CIO_DRAW
        jmp do_command

statement_setcolor:
        jsr evaluate_byte
        cmp #5
        bcs bad_register
        sta SCRATCH
        jsr evaluate_nibbles
        sta COLOR0,x
        rts

bad_register:
        jmp error_value

statement_sound:
        jsr evaluate_byte
        cmp #4
        bcs bad_register
        asl a
        sta SCRATCH
        lda #0
        sta AUDCTL
        lda #3
        sta SKCTL
        jsr evaluate_word
        txa
        ldx SCRATCH
        sta AUDF1,x
        jsr evaluate_nibbles
        sta AUDC1,x
        rts

; Takes two numbers, and gives 16 times the first plus the second in A, and SCRATCH in X.
evaluate_nibbles:
        jsr evaluate_word
        txa
        asl a
        asl a
        asl a
        asl a
        pha
        jsr evaluate_word
        pla
        clc
        adc FR0
        ldx SCRATCH
        rts
