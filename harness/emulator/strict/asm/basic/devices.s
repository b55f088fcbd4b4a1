; Opening the devices that BASIC names by itself.

; Notes that channel X is to be opened, with A and Y as its auxiliary bytes.
prepare_open:
        stx CHANNEL
        sta AUX1
        sty AUX2
        lda #CIO_OPEN
        sta COMMAND
        rts

; Copies AUX1 and AUX2 to the IOCB, whose offset it leaves in X.
set_aux:
        jsr find_iocb
        lda AUX1
        sta ICAX1,x
        lda AUX2
        sta ICAX2,x
        rts

SHORT_GAPS = $80

; Opens the cassette on channel 7, in mode A.
open_cassette:
        ldx #7
        ldy #SHORT_GAPS
        jsr prepare_open
        lda #<cassette_name

; Opens the device whose name has the low byte A, as prepare_open noted.
open_device:
        .assert >cassette_name = >screen_name, error, "the names must share a page"
        ldy #>screen_name
        jsr set_inbuff
        jsr set_aux
        jsr try_with_buffer
        jmp after_name

statement_lprint:
        ldx #7
        stx OUTPUT_CHANNEL
        lda #WRITING
        ldy #0
        jsr prepare_open
        lda #<printer_name
        jsr open_device
        jsr statement_print
        jmp close_channel
