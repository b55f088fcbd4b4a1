; The boot code of a pyatari disk. CONTRIBUTING.md says how to assemble it into boot.bin.
;
;   loader.s     the three boot sectors, which find PYATARI.SYS in the directory and load it
;
; PYATARI.SYS holds the resident D: handler:
;
;   handler.s    what CIO calls, and the tables of modes and commands
;   names.s      file names
;   directory.s  directory entries, and who has them open
;   reading.s    GET, NOTE and POINT
;   writing.s    PUT and CLOSE
;   listing.s    the directory as text
;   commands.s   delete, rename, lock and unlock
;   space.s      the map of free sectors
;   commit.s     the few writes that make a change take effect
;
; and after it
;
;   autorun.s    used once, which types RUN"D:..." into BASIC
;
; With CHECKED_POINT defined it assembles into point.bin, for programs that use POINT. That adds
;
;   pointing.s   POINT in mode 4
;
; Throughout, X is a channel (its IOCB number times 16) and is preserved. A routine that can fail
; returns a CIO status in Y, with N set on an error.

        .include "os.inc"
        .import __SYSTEM_START__, __SYSTEM_LAST__, __WORK_LAST__

; The DOS 2 file system
SECTOR_SIZE = 128
DATA_SIZE   = SECTOR_SIZE - 3
FIRST_DATA  = 4                 ; the sector after the boot sectors
VTOC        = 360
DIRECTORY   = 361               ; the first of its sectors
ENTRIES     = 64
NAME_SIZE   = 8 + 3
LOW_SECTORS = 720               ; those in the VTOC's map; DOS 2.5 maps the rest in VTOC2
MAP_SIZE    = LOW_SECTORS / 8
VTOC2       = 1024

.struct Entry
        flags   .byte
        sectors .word
        first   .word
        name    .byte ::NAME_SIZE
.endstruct

DELETED     = $80
IN_USE      = $40
LOCKED      = $20
DOS_2       = $02
WRITING     = $01               ; without IN_USE, DOS 2.5's mark for a file past sector 719

.struct Sector
        data    .byte ::DATA_SIZE
        link    .byte 2         ; 6 bits of entry number, then 10 of next sector, high bits first
        used    .byte
.endstruct

.struct Vtoc
        code    .byte           ; 2
        total   .word           ; 707, or 1010 in enhanced density
        free    .word
        unused  .byte 5
        map     .byte ::MAP_SIZE ; a bit a sector, highest first, set if it is free
.endstruct

.struct Vtoc2
        copy    .byte 84        ; of the end of the VTOC's map
        map     .byte 38
        free    .word
.endstruct

; An open file. There is one for each IOCB, at the same spacing, so that X indexes both.
.struct Channel
        mode     .byte          ; 0 unless an OPEN has succeeded
        fault    .byte          ; an error that ends the channel's work, or 0
        drive    .byte
        owner    .byte          ; the entry number times 4, as each sector's link repeats it
        buffer   .word          ; the address of a Buffer
        sector   .word          ; the one in the buffer
        next     .word          ; the one after it, or 0
        used     .byte          ; bytes of data in the buffer, when reading
        position .byte          ; where the next byte is read or written
        .union
          first  .word          ; writing: the first new sector, or 0
          dirty  .byte          ; updating: not 0 if the buffer differs from the disk
          cursor .byte          ; listing: the entry to go on from
        .endunion
        tail     .word          ; appending: the sector that the file ended in
.endstruct
        .assert .sizeof(Channel) = IOCB_SIZE, error

.struct Buffer
        sector    .byte ::SECTOR_SIZE
        .union
          claims  .byte ::MAP_SIZE  ; writing: the sectors taken, which the disk still calls free
          pattern .byte ::NAME_SIZE ; listing: the names to show
        .endunion
.endstruct

SPARE   = IOCBS * IOCB_SIZE     ; a channel of our own, to follow a chain without disturbing one

pointer = FMSZPG
index   = FMSZPG + 2            ; the number of a directory entry
entry   = FMSZPG + 3            ; its offset in `directory`
scratch = FMSZPG + 4            ; does not outlast a call
count   = FMSZPG + 5            ; a word: a number of sectors

        .bss
buffers:      .res IOCBS * .sizeof(Buffer) ; first, since these alone may lie over the autorun
channels:     .res (IOCBS + 1) * IOCB_SIZE
spare_buffer: .res SECTOR_SIZE
directory:    .res SECTOR_SIZE
vtoc:         .res SECTOR_SIZE
vtoc2:        .res SECTOR_SIZE  ; follows `vtoc`, so that one index reaches both

; Call a routine that can fail, and return its error if it does. Where the RTS of an earlier `try`
; is within reach of a branch, it is used again.
last_exit .set -128             ; its offset from `vectors`
.macro try routine
        jsr routine
        .if * - ::vectors + 2 - ::last_exit <= 128
          bmi ::vectors + ::last_exit
        .else
          bpl * + 3
          ::last_exit .set * - ::vectors
          rts
        .endif
.endmacro

; Copy one word of the channel to another.
.macro copy_field to, from
        lda channels + Channel::from,x
        sta channels + Channel::to,x
        lda channels + Channel::from + 1,x
        sta channels + Channel::to + 1,x
.endmacro

; Set Z if a word of the channel is 0.
.macro test_field field
        lda channels + Channel::field,x
        ora channels + Channel::field + 1,x
.endmacro

.macro aim address
        lda #<address
        sta pointer
        lda #>address
        sta pointer + 1
.endmacro

        .include "loader.s"

        .segment "HANDLER"
        .include "handler.s"
        .include "names.s"
        .include "directory.s"
        .include "reading.s"
        .include "writing.s"
        .include "listing.s"
        .include "commands.s"
        .include "space.s"
        .include "commit.s"

        .include "autorun.s"

        ; Loading the last sector of PYATARI.SYS writes past the file's end.
        .assert __SYSTEM_LAST__ + SECTOR_SIZE <= channels, lderror, "the autorun is too long"
