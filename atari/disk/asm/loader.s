; The three boot sectors: a loader for PYATARI.SYS, and the reading routines that it shares with the
; handler.
;
; PYATARI.SYS is looked up by name on every boot. If its sector number were kept here, and a DOS
; moved or deleted the file, the next boot would run whatever had taken its place.

        .segment "LOADER"

record: .byte 0, 3              ; no flags, three sectors
        .addr record
        .addr install           ; becomes DOSINI: the OS calls it after `load`, and on each RESET
        jmp load                ; the OS calls this once the three sectors are in

; atari/disk/boot.py recognises our disks by the next two fields, and fills in `command`.
wanted: .byte "PYATARI SYS"     ; the name that `find` looks for; each request replaces it
        .byte 1 + .defined(TURBO) ; the version of this layout
command:
        .res 20                 ; the line to type into BASIC, with its EOL, or zeros

.proc load
        ldx #0
        lda #1
        sta channels + Channel::drive
        sta DUNIT
        jsr find
        bmi damaged
        jsr rewind
        lda #<__SYSTEM_START__
        ldy #>__SYSTEM_START__
        sty channels + Channel::buffer + 1

        ; Each sector is read straight to its place, over the link bytes of the one before.
sector: sta channels + Channel::buffer
        cmp #<__SYSTEM_LAST__
        lda channels + Channel::buffer + 1
        sbc #>__SYSTEM_LAST__
        bcs loaded
        jsr advance
        bmi damaged
        lda channels + Channel::buffer
        clc
        adc channels + Channel::used
        bcc sector
        inc channels + Channel::buffer + 1
        bcs sector              ; always

loaded: jmp autorun

damaged:
        lda #<message
        ldy #>message
        bne show_and_reboot     ; always

message:
        .byte "Cannot read PYATARI.SYS.", EOL
.endproc

; Show the line at Y:A, wait for RETURN, and boot again.
.proc show_and_reboot
        sta ICBAL
        sty ICBAL + 1
        sty ICBLL + 1           ; longer than any line; the EOL ends it
        ldx #0
        lda #PUT_RECORD
        jsr editor
        lda #GET_RECORD         ; what is typed overwrites the message
        jsr editor
        jmp COLDSV

editor: sta ICCOM
        jmp CIOV
.endproc

; Find the first file on drive DUNIT that matches `wanted`, where ? stands for any character.
; Sets `index` and `entry`.
.proc find
        lda #<directory
        sta pointer
        lda #>directory
        sta pointer + 1
        lda #0
        sta index

look:   asl                     ; eight entries of 16 bytes to a sector
        asl
        asl
        asl
        and #SECTOR_SIZE - 1
        sta entry
        bne examine
        lda index
        lsr
        lsr
        lsr                     ; leaves carry clear, as `index` is a multiple of 8
        adc #<DIRECTORY
        ldy #>DIRECTORY
        jsr read_sector
        bmi done

examine:
        ldy entry
        lda directory + Entry::flags,y
        beq missing             ; never used, and neither is any after it
        bmi skip                ; deleted
        and #IN_USE | WRITING
        cmp #IN_USE | WRITING
        beq skip                ; never closed

        stx scratch
        ldx #0
letter: lda wanted,x
        cmp #'?'
        beq same
        cmp directory + Entry::name,y
        bne differ
same:   iny
        inx
        cpx #NAME_SIZE
        bne letter
        ldx scratch
        ldy #SUCCESS
done:   rts

differ: ldx scratch
skip:   inc index
        lda index
        cmp #ENTRIES
        bne look
missing:
        ldy #NOT_FOUND
        rts
.endproc

; Put the channel before the first sector of the file that `find` found.
.proc rewind
        lda index
        asl
        asl
        sta channels + Channel::owner,x
        ldy entry
        lda directory + Entry::first,y
        sta channels + Channel::next,x
        lda directory + Entry::first + 1,y
        sta channels + Channel::next + 1,x
        rts
.endproc

; Read the channel's next sector into its buffer.
.proc advance
        lda channels + Channel::drive,x
        sta DUNIT
        jsr point_at_buffer
        ldy #END_OF_FILE
        lda channels + Channel::next,x
        ora channels + Channel::next + 1,x
        beq done
        lda channels + Channel::next,x
        ldy channels + Channel::next + 1,x
        jsr read_sector
        bmi done

        ldy #Sector::link
        lda (pointer),y
        eor channels + Channel::owner,x
        cmp #4                  ; if the owner matches, only 2 bits of the sector number are left
        bcs broken
        sta channels + Channel::next + 1,x
        iny
        lda (pointer),y
        sta channels + Channel::next,x
        iny
        lda (pointer),y
        sta channels + Channel::used,x
        ldy #SUCCESS
        rts

broken: ldy #BROKEN_CHAIN
done:   tya
        rts
.endproc

; Set `pointer` to the channel's buffer. Returns its high byte in A.
.proc point_at_buffer
        lda channels + Channel::buffer,x
        sta pointer
        lda channels + Channel::buffer + 1,x
        sta pointer + 1
        rts
.endproc

; Read sector Y:A of drive DUNIT to `pointer`.
.proc read_sector
        pha
        lda #'R'
transfer:
        sta DCOMND
        pla
        sta DAUX1
        sty DAUX1 + 1
        lda pointer
        sta DBUFLO
        lda pointer + 1
        sta DBUFLO + 1
        txa
        pha
        jsr DSKINV
        pla
        tax
        tya
        rts
.endproc
