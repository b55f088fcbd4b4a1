; Opening E: and S:, which is GRAPHICS.
;
; The screen lies just below RAMTOP, and its display list below that. The list is written
; backwards, through ADRESS. If it comes down to APPMHI, the mode does not fit.

WANTS_WINDOW = $10              ; bits of ICAX1Z
KEEPS_SCREEN = $20

BLANK_8      = $70              ; display list instructions, and their option bits
JUMP_AND_WAIT = $41
TEXT_LINE    = $02
SCROLLS      = $20
LOADS_ADDRESS = $40
INTERRUPTS   = $80

SECOND_HALF  = 94               ; the row of a huge screen that starts 4 KiB below RAMTOP
LAST_SCAN    = 122              ; VCOUNT just before the vertical blank

init_handlers:
        lda RAMSIZ
        sta RAMTOP
        lda #$FE
        sta DRKMSK
        jsr KEYBOARD_INIT
        inc CH1                 ; from $FF to 0
        rts

close_screen:
.if XL
        bit FINE
        bpl @done
        lda #$40
        sta NMIEN
        lda #0
        sta FINE
        lda #<no_interrupt
        sta VDSLST
        lda #>no_interrupt
        sta VDSLST+1
        bne open_text
.endif
@done:  jmp finish

open_text:
        lda #0
        beq open_mode
open_screen:
        lda #$0F
        and ICAX2Z
open_mode:
        sta DINDEX
        bne @reset
        lda #$0F                ; mode 0 has no window, and is always cleared
        and ICAX1Z
        sta ICAX1Z
@reset: jsr reset_display
.if !XL
        lda #BAD_MODE
        ldx DINDEX
        cpx #MODES
        bcs @failed
.endif
        jsr place_screen
        jsr write_display_list
        lda DSTAT
        bmi @failed
        lda ICAX1Z
        and #KEEPS_SCREEN
        bne @show
        jsr clear_screen
        lda #0
        sta TXTROW
        lda LMARGN
        sta TXTCOL
@show:  lda #$22
        sta SDMCTL
        jmp show_cursor
@failed:
        pha
        jsr open_text
        pla
        tay
        rts

reset_display:
        lda #$E0
        sta CHBAS
        lda #2
        sta CHACT
        sta SDMCTL              ; the picture is off meanwhile
        lda POKMSK
        ora #$C0                ; keys and BREAK work again
        sta POKMSK
        sta IRQEN
.if XL
        lda #$CC
        sta CHSALT
        lda #$40
        sta NMIEN
        bit FINE
        bpl @coarse
        lda #<hide_extra_row
        sta VDSLST
        lda #>hide_extra_row
        sta VDSLST+1
        lda #$C0
        sta NMIEN
@coarse:
.endif
        ldx #4
@color: lda default_colors,x
        sta COLOR0,x
        dex
        bpl @color
        inx
        stx TINDEX
        stx SWPFLG
        stx CRSINH
        inx
        stx DSTAT
        txa                     ; a tab stop at every eighth column
        ldx #LOGMAP-TABMAP
@tab:   sta TABMAP-1,x
        dex
        bne @tab
        rts

default_colors:
        .byte $28, $CA, $94, $46, $00

; Sets the screen's and the window's addresses, and what modes 9 to 11 need of GTIA.
place_screen:
        lda #<-(WINDOW_ROWS*ROW_BYTES)
        sta TXTMSC
        ldx RAMTOP
        dex
        stx TXTMSC+1
        ldx DINDEX
        sec
        lda #0
        sbc mode_size_low,x
        sta SAVMSC
        lda RAMTOP
        sbc mode_size_high,x
        sta SAVMSC+1
        lda GPRIOR
        and #$3F
        cpx #9
        bcc @set
        cpx #12
        bcs @set
        ora gtia_modes-9,x
        cpx #11
        bne @set
        ldy #6
        sty COLOR4
@set:   sta GPRIOR
        rts

gtia_modes:
        .byte $40, $80, $C0

write_display_list:
        lda VCOUNT
        cmp #LAST_SCAN
        bne write_display_list
        lda SAVMSC+1
        sta ADRESS+1
        lda SAVMSC
        ldy mode_size_high,x
        cpy #>BIG
        bcc @end
        lda #0
@end:   sta ADRESS
        jsr step_down           ; room for the jump's address, which is known last
        jsr step_down
        lda ADRESS
        sta FRMADR
        lda ADRESS+1
        sta FRMADR+1
        lda #JUMP_AND_WAIT
        jsr prepend
        lda #TEXT_ROWS
        sta BOTSCR
        ldy mode_height,x
        lda ICAX1Z
        and #WANTS_WINDOW
        beq @screen
        lda mode_split,x
        beq @screen
        pha
        ldy #WINDOW_ROWS
        sty BOTSCR
        ldx #0
        jsr prepend_rows
        lda TXTMSC+1
        ldy TXTMSC
        jsr prepend_address
        pla
        tay
        ldx DINDEX
@screen:
        jsr prepend_rows
        lda SAVMSC+1
        ldy SAVMSC
        jsr prepend_address
        ldx #3
@blank: lda #BLANK_8
        jsr prepend
        dex
        bne @blank
        lda DSTAT
        bmi @done
        ldy #1
@start: lda ADRESS,y
        sta SDLSTL,y
        sta (FRMADR),y
        dey
        bpl @start
        jsr step_down
        lda ADRESS
        sta MEMTOP
        lda ADRESS+1
        sta MEMTOP+1
@done:  rts

; Prepends all but the first of Y rows in mode X, and leaves their instruction in HOLD1.
prepend_rows:
        dey
        sty COUNTR
        lda mode_antic,x
        sta HOLD1
.if XL
        txa
        bne @row
        lda FINE
        beq @row
        lda #TEXT_LINE          ; fine scrolling needs an extra row to scroll in
        jsr prepend
        lda #TEXT_LINE|SCROLLS
        sta HOLD1
        ora #INTERRUPTS
        bne @plain
.endif
@row:   lda mode_size_high,x
        cmp #>HUGE
        bne @same
        lda COUNTR
        cmp #SECOND_HALF
        bne @same
        lda RAMTOP
        sbc #$10
        ldy #0
        jsr prepend_address
        jmp @next
@same:  lda HOLD1
@plain: jsr prepend
@next:  dec COUNTR
        bne @row
        rts

; Prepends a row that starts at page A, byte Y.
prepend_address:
        sty TMPCHR
        jsr prepend
        lda TMPCHR
        jsr prepend
        lda HOLD1
        ora #LOADS_ADDRESS
prepend:
        pha
        jsr step_down
        pla
        bit DSTAT
        bmi @full
        ldy #0
        sta (ADRESS),y
@full:  rts

step_down:
        lda ADRESS
        bne @low
        dec ADRESS+1
@low:   dec ADRESS
        lda APPMHI
        cmp ADRESS
        lda APPMHI+1
        sbc ADRESS+1
        bcc @fits
        lda #NO_ROOM
        sta DSTAT
@fits:  rts

.if XL
; The display list interrupt for fine scrolling: gives the text the background's brightness.
hide_extra_row:
        pha
        lda COLOR2
        eor COLRSH
        and DRKMSK
        sta WSYNC
        sta COLPF1
        pla
no_interrupt:
        rti
.endif
