; The boot sectors of a disk that runs an executable (an XEX). `make boot` assembles this into
; executable.bin.
;
;   1. The OS reads sectors 1 to 3, and calls `start`.
;   2. PYATARI.SYS is loaded. On these disks it is an executable too. It switches an XL's BASIC off
;      (`basic_off`, below), and installs D: if the program leaves room for it.
;   3. The program is loaded. As under DOS, INITAD is called after each segment that sets it, and
;      RUNAD at the end.
;   4. If the program returns, or jumps through DOSVEC, its last screen stays. RESET boots again.
;
; A program may load anywhere, so this uses no page zero, reads sectors by itself, and can be moved:
; with its buffer it takes any two pages. executable.bin holds all this twice, a page apart, and the
; bytes that differ are those that atari/disk/executable_disk.py adjusts.

        .include "os.inc"

BOOT    = $09                   ; 1 once a disk has booted
DOSVEC  = $0A                   ; where a program goes when it ends
RAMTOP  = $6A
RUNAD   = $02E0
INITAD  = $02E2
ICAX1   = $034A
BASICF  = $03F8                 ; on an XL, not 0 while BASIC is off
BASIC   = $A000
PORTB   = $D301
KEYBDV  = $E420

OPEN    = 3
CLOSE   = 12

DIRECTORY   = 361
ENTRY_SIZE  = 16
ENTRY_FIRST = 3
ENTRY_NAME  = 5
NAME_SIZE   = 8 + 3
LINK        = 125               ; in a sector: the next one's number, high bits first
USED        = 127               ;   and how many bytes of data it has

buffer = record + 3 * 128

.macro set_word address, value
        lda #<(value)
        sta address
        lda #>(value)
        sta address + 1
.endmacro

record: .byte 0, 3              ; no flags, three sectors
        .addr record
        .addr return            ; DOSINI
        jmp start

; executable_disk.py recognises these disks by the next two fields, and fills in `program`.
system: .byte "PYATARI SYS"
        .byte $81               ; the version of this layout; bit 7 tells it from loader.s's
program:
        .res NAME_SIZE

start:  lda #1
        sta BOOT
        set_word DOSVEC, ended
        set_word RUNAD, ended
        lda #system - record
        jsr find
        jsr load
        lda #program - record
        jsr find
        jsr load
        jsr run

; Wait for keys for ever. pyatari tells that the program has ended by the stack: its outermost call
; is this one, in the first page of the loader.
ended:  ldx #$FF
        txs
        inx
        stx ICAX1Z              ; in some modes K: would not wait
        jsr get_key
        jmp ended
        .assert * - record < 256, error
message:
        .byte "LOAD ERROR", EOL

failed: set_word ICBAL, message
        sta ICBLL + 1           ; longer than any line; the EOL ends it
        lda #PUT_RECORD
        jsr editor
        jmp ended

editor: sta ICCOM
        ldx #0
        jmp CIOV

get_key:
        lda KEYBDV + GET_VECTOR + 1
        pha
        lda KEYBDV + GET_VECTOR
        pha
return: rts

run:    jmp (RUNAD)
init:   jmp (INITAD)

; Find the file whose name is at `record` + A, and go to its start.
.proc find
        sta name + 1
        lda #<DIRECTORY
sector: sta next
        lda #>DIRECTORY
        jsr read
        ldx #0
entry:  lda buffer,x
        bmi skip                ; deleted
        ldy #0
letter: lda buffer + ENTRY_NAME,x
name:   cmp record,y
        bne skip
        inx
        iny
        cpy #NAME_SIZE
        bne letter
        lda buffer + ENTRY_FIRST - NAME_SIZE,x
        sta buffer + LINK + 1
        lda buffer + ENTRY_FIRST + 1 - NAME_SIZE,x
        sta buffer + LINK
        lda #$FF                ; past the end of this sector
        sta position
        rts

skip:   txa
        ora #ENTRY_SIZE - 1
        tax
        inx
        bpl entry
        lda next
        cmp #<(DIRECTORY + 7)
        bcs failed
        adc #1
        bcc sector              ; always
.endproc

; Load each segment of the file. It is `get` that returns from here.
.proc load
        set_word INITAD, return
header: jsr get
        sta store + 1
        jsr get
        sta store + 2
        and store + 1
        cmp #$FF
        beq header
        jsr get
        sta last_low + 1
        jsr get
        sta last_high + 1

copy:   jsr get
store:  sta $FFFF
        lda store + 1
last_low:
        cmp #0
        lda store + 2
last_high:
        sbc #0
        inc store + 1
        bne same_page
        inc store + 2
same_page:
        bcc copy
        jsr init
        jmp load
.endproc

; Return the file's next byte in A. At its end, return from the caller instead.
.proc get
        ldx position
        cpx buffer + USED
        bcs empty
        inc position
        lda buffer,x
        rts

empty:  lda buffer + LINK + 1
        sta next
        lda buffer + LINK
        and #3
        tax
        ora next
        beq end
        txa
        jsr read
        beq get                 ; always
end:    pla
        pla
        rts
.endproc

; Read the sector with the high byte A and the low byte `next`. Returns with Z set.
.proc read
        sta DAUX1 + 1
        set_word DBUFLO, buffer
        lda #1
        sta DUNIT
        lda #'R'
        sta DCOMND
        jsr DSKINV
        bpl done
        jmp failed
done:   lda #0
        sta position
        rts
.endproc

next = DAUX1
position:
        .byte 0

        .segment "SYSTEM"

; This runs in the cassette buffer, which the boot has used already.
.proc basic_off
        lda RAMTOP
        cmp #>BASIC
        bne done
        lda PORTB
        ora #2
        sta PORTB
        ldx BASIC
        inc BASIC
        cpx BASIC
        beq done            ; a cartridge, or a machine with 40 KB
        stx BASIC
        lda #$C0
        sta RAMTOP
        sta RAMSIZ
        sta BASICF
        lda #CLOSE              ; opening the editor again moves the screen to the new top
        jsr editor
        set_word ICBAL, editor_name
        lda #MODE_UPDATE
        sta ICAX1
        lda #OPEN
        jsr editor
done:   rts

editor_name:
        .byte "E:", EOL
.endproc
