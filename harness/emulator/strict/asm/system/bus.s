; What P: and C: ask of the serial bus.

PRINTER_ID  = $40
CASSETTE_ID = $60
RECEIVE     = $40
SEND        = $80
SECONDS     = 30

; Gives the command in DCOMND to device Y, with the DBYTLO bytes at the address in A and X.
transfer:
        sta DBUFLO
        stx DBUFLO+1
        sty DDEVIC
        lda #RECEIVE
        ldx DCOMND
        cpx #'W'
        bne @go
        lda #SEND
@go:    sta DSTATS
        lda #SECONDS
        sta DTIMLO
        ldx #0
        stx DBYTLO+1
        inx
        stx DUNIT
        jmp SIOV
