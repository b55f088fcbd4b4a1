; The D: handler.
;
; Programs do their I/O through CIO, the OS's central routine, on eight channels (IOCBs). For "D:",
; CIO calls one of the six routines in `vectors` below: OPEN, CLOSE, GET a byte, PUT a byte, STATUS,
; or SPECIAL, which is every other XIO. OPEN and SPECIAL look their mode or command up in `cases`.
;
; On the disk, a file is a chain of sectors. Each holds 125 bytes of data, the number of the file's
; directory entry, and the number of the next sector. Sector 360, the VTOC, maps the free sectors.
; In memory, each IOCB has a Channel, which is its place in a chain, and a Buffer, which holds that
; sector. boot.s has the layouts. Since no buffer is shared out, no OPEN fails for want of one.
;
; Reading follows the chain (reading.s). Writing differs from DOS's, so that a full disk, a RESET or
; a forgotten CLOSE cannot damage the old file:
;
;   1. A channel writes new data only to free sectors, and notes them in memory as its "claims".
;      Other channels avoid them, but the map on the disk still calls them free (space.s).
;   2. CLOSE marks the claims as taken, frees the old file's sectors, and points the directory
;      entry at the new chain (writing.s).
;   3. Those few sectors are prepared in memory, and then written in a safe order (commit.s).
;
; Update mode (12) is the exception: it overwrites a file's sectors in place.

vectors:
        .addr open - 1, close - 1, get - 1, put - 1, status - 1, special - 1

; A row of the tables below: a mode or command, and its routine. A 0 ends each table.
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
          .addr buffers + 6 * .sizeof(Buffer)   ; pointing.s lies in IOCB 0's own buffer
        .else
          .addr buffers + number * .sizeof(Buffer)
        .endif
        .endrepeat

; Raise MEMLO, close our channels, and add D: to HATABS. The OS calls this after the boot, and again
; after each RESET, which makes it forget added devices and MEMLO.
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
        jsr finish_commit       ; in case RESET has interrupted one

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
        sta vtoc_holds          ; the disk may have been changed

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
        try find_case
        try parse_drive_and_name
        lda DUNIT
        sta channels + Channel::drive,x
        try run_case
        lda ICAX1Z
        sta channels + Channel::mode,x
        jmp success
.endproc

; On an open channel, give its fault, if any. On a closed one (XIO 13), tell whether the named file
; is there and may be changed.
.proc status
        lda ICHID,x
        bmi named
        ldy channels + Channel::fault,x
        beq success
        rts

named:  try parse_drive_and_name
        jmp find_writable
.endproc

; An XIO command: first those that act on an open channel, then those that take a file's name.
.proc special
        lda ICCOMZ
        ldy #channel_commands - cases
        jsr find_case
        bpl run_case
        lda ICCOMZ
        ldy #file_commands - cases
        try find_case
        jmp each_file
.endproc

; Look A up in the table at `cases` + Y, and leave the offset of its row in `chosen`.
.proc find_case
        sta scratch
look:   lda cases,y
        beq not_implemented
        cmp scratch
        beq found
        iny
        iny
        iny
        bne look                ; always
found:  sty chosen
        jmp success
.endproc

; Jump to the routine in row `chosen`, by pushing its address and returning.
.proc run_case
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

not_implemented:
        ldy #NOT_IMPLEMENTED
        rts

chosen: .byte 0
