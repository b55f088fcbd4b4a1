; CIO: runs the command in the control block at ICHID+X, and returns its status in Y.
;
; Unlike Altirra's, it tests the open mode before it tests whether the channel is open, and gives a
; channel its put routine even when OPEN fails.

OPEN_COMMAND   = 3
PUT_COMMANDS   = 8
CLOSE_COMMAND  = 12
STATUS_COMMAND = 13
NOT_A_RECORD   = 2              ; the bit of a get or put command that says to ignore EOL
CLOSED         = $FF
LAST_DEVICE    = 33
COPIED_BYTES   = 12

; Places in a handler's table.
OPEN_ENTRY     = 0
CLOSE_ENTRY    = 2
GET_ENTRY      = 4
PUT_ENTRY      = 6
STATUS_ENTRY   = 8
SPECIAL_ENTRY  = 10

close_all:
        ldx #$70
@next:  lda #CLOSED
        sta ICHID,x
        lda #<(not_open-1)
        sta ICPTL,x
        lda #>(not_open-1)
        sta ICPTL+1,x
        txa
        sec
        sbc #$10
        tax
        bcs @next
        rts

cio:    sta CIOCHR
        stx ICIDNO
        ldy #BAD_CHANNEL
        txa
        and #$8F
        bne @done
        tay
@load:  lda ICHID,x
        sta ICHIDZ,y
        inx
        iny
        cpy #COPIED_BYTES
        bne @load
        jsr run_command
@done:  sty ICSTAZ
        ldx ICIDNO
        lda ICBAL,x             ; the buffer's address is never changed
        sta ICBALZ
        lda ICBAL+1,x
        sta ICBALZ+1
        ldy #0
.if XL
        sty HNDLOD
.endif
@store: lda ICHIDZ,y
        sta ICHID,x
        inx
        iny
        cpy #COPIED_BYTES
        bne @store
        lda CIOCHR
        ldx ICIDNO
        ldy ICSTAZ
        rts

; This and each command return the status in Y.
run_command:
        ldy #BAD_COMMAND
        lda ICCOMZ
        cmp #OPEN_COMMAND
        bcc cio_return
        beq open_channel
        cmp #CLOSE_COMMAND
        beq close_channel
        bcs status_or_special
        cmp #PUT_COMMANDS
        bcc get_bytes
        jmp put_bytes

open_channel:
        ldy #ALREADY_OPEN
        ldx ICHIDZ
        inx
        bne cio_return
        jsr find_device
        bcs cio_return
.if XL
        lda #0
        sta DVSTAT
        sta DVSTAT+1
.endif
        ldy #OPEN_ENTRY
        jsr select_entry
        jsr call_handler
        ldy #PUT_ENTRY
        jsr select_entry
        lda ICSPRZ
        ldx ICSPRZ+1
        ldy ICSTAZ
set_put_routine:
        sta ICPTLZ
        stx ICPTLZ+1
cio_return:
        rts

close_channel:
        ldy #CLOSE_ENTRY
        jsr select_entry
        ldy #SUCCESS
        bcs @closed
        jsr call_handler
@closed:
        lda #CLOSED
        sta ICHIDZ
        lda #<(not_open-1)
        ldx #>(not_open-1)
        jmp set_put_routine

; On a closed channel these go to the device that the buffer names.
status_or_special:
        ldx ICHIDZ
        inx
        bne @known
        jsr find_device
        bcs cio_return
@known: ldy #STATUS_ENTRY
        lda ICCOMZ
        cmp #STATUS_COMMAND
        beq @call
        ldy #SPECIAL_ENTRY
@call:  jsr select_entry
        jsr call_handler
        ldx ICIDNO
        lda ICHID,x
        sta ICHIDZ
        rts

; A is the command. Any bit that it shares with the open mode allows it.
get_bytes:
        ldy #WRITE_ONLY
        and ICAX1Z
        beq cio_return
        ldy #GET_ENTRY
        jsr select_entry
        bcs cio_return
        jsr any_left
        beq get_byte            ; with no buffer, one byte is returned in A
@next:  jsr get_byte
        bmi count_bytes
        ldx #0
        sta (ICBALZ,x)
        jsr step_buffer
        jsr ends_record
        beq count_bytes
        jsr any_left
        bne @next
        jsr is_record
        bne count_bytes
@drop:  jsr get_byte            ; the record is longer than the buffer
        bmi @cut
        cmp #EOL
        bne @drop
        ldy #TRUNCATED
@cut:
.if XL
        lda ICBALZ              ; the XL ends what it has kept with an EOL
        bne @last
        dec ICBALZ+1
@last:  dec ICBALZ
        ldx #0
        lda #EOL
        sta (ICBALZ,x)
.endif

; Turns the length that is left into the length that was moved.
count_bytes:
        ldx ICIDNO
        lda ICBLLZ              ; adds the negated rest to the whole length
        eor #$FF
        sec
        adc ICBLL,x
        sta ICBLLZ
        lda ICBLLZ+1
        eor #$FF
        adc ICBLL+1,x
        sta ICBLLZ+1
        rts

get_byte:
        jsr call_handler
        sta CIOCHR
        rts

put_bytes:
        ldy #READ_ONLY
        and ICAX1Z
        beq @return
        ldy #PUT_ENTRY
        jsr select_entry
        bcs @return
        jsr any_left
        bne @next
        inc ICBLLZ              ; with no buffer, the byte that came in A is sent
        bne @send
@next:  ldx #0
        lda (ICBALZ,x)
        sta CIOCHR
@send:  lda CIOCHR
        jsr call_handler
.if XL
        jsr step_buffer         ; the XL counts a byte that failed
        tya
        bmi count_bytes
.else
        bmi count_bytes
        jsr step_buffer
.endif
        jsr ends_record
        beq count_bytes
        jsr any_left
        bne @next
        jsr is_record
        bne count_bytes
        lda #EOL
        jsr call_handler
        jmp count_bytes
@return:
        rts

; These three answer in Z.
ends_record:
        lda CIOCHR
        cmp #EOL
        beq is_record
        rts
is_record:
        lda ICCOMZ
        and #NOT_A_RECORD
        rts
any_left:
        lda ICBLLZ
        ora ICBLLZ+1
        rts

step_buffer:
        sec
        lda ICBLLZ
        sbc #1
        sta ICBLLZ
        bcs @address
        dec ICBLLZ+1
@address:
        inc ICBALZ
        bne @done
        inc ICBALZ+1
@done:  rts

; Chooses entry Y of the channel's handler. Sets carry if the channel is closed.
select_entry:
        ldx ICHIDZ
        cpx #LAST_DEVICE+1
        bcs not_open
        lda HATABS+1,x
        sta ICSPRZ
        lda HATABS+2,x
        sta ICSPRZ+1
        lda (ICSPRZ),y
        tax
        iny
        lda (ICSPRZ),y
        stx ICSPRZ
        sta ICSPRZ+1
        rts

; Also the put routine of a closed channel, which BASIC calls without CIO.
not_open:
        ldy #NOT_OPEN
unsupported:                    ; a handler that just returns leaves NOT_SUPPORTED in Y
        rts

; Calls the chosen entry with A. Returns its status in Y, and sets N if that is an error.
call_handler:
        jsr @enter
        sty ICSTAZ
        cpy #0
        rts
@enter: tay
        lda ICSPRZ+1
        pha
        lda ICSPRZ
        pha
        tya
        ldx ICIDNO
        ldy #NOT_SUPPORTED
        rts

; Sets the device and its unit from the name in the buffer. Sets carry if there is no such device.
find_device:
.if XL
        jsr read_unit
.endif
        ldy #0
        lda (ICBALZ),y
        beq @none
        ldx #LAST_DEVICE
@try:   cmp HATABS,x
        beq @found
        dex
        dex
        dex
        bpl @try
@none:  ldy #NO_SUCH_DEVICE
        sec
        rts
@found: stx ICHIDZ

read_unit:
        ldy #1
        lda (ICBALZ),y
        eor #'0'
.if XL
        beq @first              ; only OS B has a unit 0
.endif
        cmp #10
        bcc @set
@first: tya
@set:   sta ICDNOZ
        clc
        rts
