; K: get. The driver stops at its first instruction, which the wait for a key comes back to.

NO_KEY       = $FF
SHIFT        = $40              ; bits of a key's code, and of SHFLOK
CONTROL      = $80
CLICK_LENGTH = 8

; Entries of the key table that are not characters.
INVERSE_KEY   = $81
CAPS_KEY      = $82
SHIFT_LOCK    = $83
CONTROL_LOCK  = $84
EOF_KEY       = $85
CLICK_KEY     = $89
FUNCTION_KEYS = $8A             ; F1 to F4 are the cursor keys
CORNER_KEYS   = $8E             ; with SHIFT they go to the screen's edges
FIRST_CURSOR_CODE = $1C

keyboard_get:
        lda ICAX1Z
.if XL
        ldx #0
        stx SUPERF
.endif
        lsr a
        bcs @eol                ; an odd open mode reads RETURN for ever
        ldx #BREAK_ABORT
        lda BRKKEY
        beq @stop
        lda CH
        cmp #NO_KEY
        beq keyboard_get
        ldy #NO_KEY
        sty CH
        sta HOLDCH
.if XL
        ldx NOCLIK
        bne @look_up
.endif
        ldy #CLICK_LENGTH
        jsr BUZZ
@look_up:
        cmp #SHIFT|CONTROL
        bcs keyboard_get
        tay
.if XL
        lda (KEYDEF),y
.else
        lda KEY_TABLE,y
.endif
        sta ATACHR
        bpl @character
        cmp #EOF_KEY
        bne @other
        ldx #END_OF_FILE
@stop:  stx BRKKEY
        stx DSTAT
@eol:   lda #EOL
        bne @return
@other:
.if XL
        cmp #CORNER_KEYS+4
        bcs @character
        cmp #FUNCTION_KEYS
        bcs @function
.else
        bcs @character
.endif
        jsr change_mode
        jmp keyboard_get

@character:
        cmp #'a'
        bcc @invert
        cmp #'z'+1
        bcs @invert
        lda HOLDCH
        cmp #SHIFT
        bcs @invert
        ora SHFLOK
        ldx SHFLOK
        bne @look_up
@invert:
        jsr find_control
        beq @return
        eor INVFLG
@return:
        sta ATACHR
        jmp finish

.if XL
@function:
        cmp #CORNER_KEYS
        bcs @corner
        bit HOLDCH
        bvc @cursor
@corner:
        inc SUPERF
@cursor:
        sec
        sbc #FUNCTION_KEYS
        and #3
        ora #FIRST_CURSOR_CODE
        bne @return
.endif

; Obeys the table's entry A if that is a key which changes how later keys are read.
change_mode:
        ldx #CONTROL
        cmp #CONTROL_LOCK
        beq @lock
        ldx #SHIFT
        cmp #SHIFT_LOCK
        beq @lock
        cmp #CAPS_KEY
        bne @inverse
.if XL
        lda SHFLOK              ; the XL's CAPS goes back and forth
        beq @lock
.endif
        ldx #0
@lock:  stx SHFLOK
        rts
@inverse:
        cmp #INVERSE_KEY
        bne @click
        lda INVFLG
        eor #$80
        sta INVFLG
        rts
@click:
.if XL
        cmp #CLICK_KEY
        bne @done
        lda NOCLIK
        eor #$FF
        sta NOCLIK
.endif
@done:  rts
