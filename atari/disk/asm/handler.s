; The D: handler as the OS sees it. Every IOCB has a buffer, so no OPEN fails for want of one.

vectors:
        .addr open - 1, close - 1, get - 1, put - 1, status - 1, special - 1

.macro case code, routine
        .byte code
        .addr routine - 1
.endmacro

cases:
modes:  case MODE_READ,      open_read
        case MODE_DIRECTORY, open_listing
        case MODE_WRITE,     open_write
        case MODE_APPEND,    open_append
        case MODE_UPDATE,    open_update
        .byte 0
channel_commands:
        case XIO_NOTE,       note_place
.ifdef CHECKED_POINT
        case XIO_POINT,      checked_point
.else
        case XIO_POINT,      point_to_place
.endif
        .byte 0
file_commands:
        case XIO_RENAME,     rename
        case XIO_DELETE,     delete
        case XIO_LOCK,       lock
        case XIO_UNLOCK,     unlock
        .byte 0

buffer_addresses:
        .repeat IOCBS, number
        .if .defined(CHECKED_POINT) && number = 0
          .addr buffers + 6 * .sizeof(Buffer)   ; E: and S: have these two, and need no buffer
        .else
          .addr buffers + number * .sizeof(Buffer)
        .endif
        .endrepeat

; RESET makes the OS forget added devices and open files and lower MEMLO, and then call this again.
.proc install
        lda #<__WORK_LAST__
        sta MEMLO
        lda #>__WORK_LAST__
        sta MEMLO + 1

        lda #0
        ldy #IOCBS * IOCB_SIZE - 1
forget: sta channels,y
        dey
        bpl forget
        jsr finish_commit

        ldy #0
slot:   lda HATABS,y
        beq take
        cmp #'D'
        beq take
        iny
        iny
        iny
        cpy #HATABS_SIZE
        bne slot
        rts

take:   lda #'D'
        sta HATABS,y
        lda #<vectors
        sta HATABS + 1,y
        lda #>vectors
        sta HATABS + 2,y
        rts
.endproc

; CIO leaves the IOCB open even if this fails. The channel's mode is then still 0.
.proc open
        stx scratch
        ldy #.sizeof(Channel)
        lda #0
clear:  sta channels,x
        inx
        dey
        bne clear
        ldx scratch
        sta mapped              ; this may be another disk

        txa
        lsr
        lsr
        lsr
        tay
        lda buffer_addresses,y
        sta channels + Channel::buffer,x
        lda buffer_addresses + 1,y
        sta channels + Channel::buffer + 1,x

        lda ICAX1Z
        ldy #modes - cases
        try choose
        try identify
        lda DUNIT
        sta channels + Channel::drive,x
        try act
        lda ICAX1Z
        sta channels + Channel::mode,x
        jmp success
.endproc

; On a closed channel (XIO 13), tell whether the named file is there and may be changed.
.proc status
        lda ICHID,x
        bmi named
        ldy channels + Channel::fault,x
        beq success
        rts

named:  try identify
        jmp find_writable
.endproc

.proc special
        lda ICCOMZ
        ldy #channel_commands - cases
        jsr choose
        bpl act
        lda ICCOMZ
        ldy #file_commands - cases
        try choose
        jmp each_file
.endproc

; Look A up in the table at `cases` + Y, for `act`.
.proc choose
        sta scratch
look:   lda cases,y
        beq lacking
        cmp scratch
        beq found
        iny
        iny
        iny
        bne look                ; always
found:  sty chosen
        jmp success
.endproc

.proc act
        ldy chosen
        lda cases + 2,y
        pha
        lda cases + 1,y
        pha
        rts
.endproc

success:
        ldy #SUCCESS
        rts

lacking:
        ldy #NOT_IMPLEMENTED
        rts

chosen: .byte 0
