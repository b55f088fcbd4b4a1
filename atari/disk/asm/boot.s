; The boot code of a pyatari disk, and the data layouts that its files share. `make boot` assembles
; it into boot.bin, point.bin and turbo.bin.
;
; Why it exists: Atari's DOS is not ours to ship, yet a program must start by itself and be able to
; use D: files. So the disk carries a small replacement that reads and writes DOS 2's format.
;
; How a disk boots:
;
;   1. The OS reads sectors 1 to 3 to $0700, and calls `load` (loader.s).
;   2. `load` finds PYATARI.SYS in the directory, and reads it in behind those sectors.
;   3. `autorun` (autorun.s) arranges for RUN"D:NAME" to be typed at BASIC's first prompt.
;   4. The OS calls `install` (handler.s), as it will after each RESET. That adds D: to the OS's
;      devices, and raises MEMLO so that BASIC stays above our code and buffers.
;   5. BASIC starts, reads the command, and loads the program through D:.
;
; PYATARI.SYS is the autorun and the D: handler. Read handler.s first.
;
;   handler.s    how the handler works, what the OS calls, and the tables of modes and commands
;   names.s      file names
;   directory.s  directory entries, and which channels have them open
;   reading.s    GET, NOTE and POINT
;   writing.s    PUT and CLOSE
;   listing.s    the directory as text
;   commands.s   delete, rename, lock and unlock
;   space.s      the map of free sectors
;   commit.s     the few writes that make a change take effect
;   pointing.s   a stricter POINT, only in point.bin, which is assembled with CHECKED_POINT
;
; turbo.bin is assembled with TURBO too. It has interpreter.s in place of steps 3 to 5.
;
; Before you change anything: a seeded RND depends on MEMLO and on every cycle since power-on, so
; moving or retiming this code changes users' recorded runs. tests/compat/ notices. That is why the
; stricter POINT is a second binary, given only to programs that use POINT.
;
; Conventions: X is a channel (its IOCB number times 16), and routines preserve it. A routine that
; can fail returns a CIO status in Y, with the N flag set on an error. "Y:A" is a word with its high
; byte in Y. A branch marked "always" is always taken, and is a byte shorter than a JMP.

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
        fault    .byte          ; 0, or an error that each later read or write repeats
        drive    .byte
        owner    .byte          ; the entry number times 4, as each sector's link repeats it
        buffer   .word          ; the address of a Buffer
        sector   .word          ; the sector in the buffer
        next     .word          ; the sector after it, or 0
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
          claims  .byte ::MAP_SIZE  ; writing: a bit for each sector that the channel has taken
          pattern .byte ::NAME_SIZE ; listing: the names to show
        .endunion
.endstruct

SPARE   = IOCBS * IOCB_SIZE     ; a channel of our own, to follow a chain without disturbing one

pointer = FMSZPG
index   = FMSZPG + 2            ; the number of a directory entry
entry   = FMSZPG + 3            ; its offset in `directory`
scratch = FMSZPG + 4            ; any routine may overwrite it
count   = FMSZPG + 5            ; a word: a number of sectors

        .bss
buffers:      .res IOCBS * .sizeof(Buffer) ; first: only these may overlap the autorun's code
channels:     .res (IOCBS + 1) * IOCB_SIZE
spare_buffer: .res SECTOR_SIZE
directory:    .res SECTOR_SIZE
vtoc:         .res SECTOR_SIZE
vtoc2:        .res SECTOR_SIZE  ; follows `vtoc`, so that one index reaches both

; Call a routine that can fail, and return its error if it does. To save a byte, this branches to
; the RTS of an earlier `try` if that is near enough.
last_exit .set -128             ; the offset of the latest such RTS from `vectors`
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

; Set `pointer` to an address.
.macro set_pointer address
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

.ifdef TURBO
        .include "interpreter.s"
.else
        .include "autorun.s"
.endif

        ; Loading the last sector of PYATARI.SYS writes past the file's end.
        .assert __SYSTEM_LAST__ + SECTOR_SIZE <= channels, lderror, "the autorun is too long"
