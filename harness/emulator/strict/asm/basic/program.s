; The statements that act on the program as a whole.

; RESET keeps the program and its variables.
start_basic:
        lda WARMST
        beq statement_new
        jsr restore_data
        beq start_afresh

statement_new:
        ldx MEMLO
        ldy MEMLO+1
        stx LOMEM
        sty LOMEM+1
        iny                             ; the first page is the evaluator's and the parser's
        ldx #VNTP
@pointer:
        lda LOMEM
        sta 0,x
        sty 1,x
        lda empty_offsets-VNTP,x
        jsr altirra_add_byte
        inx
        inx
        cpx #TOPRSTK
        bne @pointer
        ldy #3
@byte:  lda empty_program,y
        sta (VNTP),y
        dey
        bpl @byte
        lda #10
        sta PTABW
        jsr statement_clr
        sta LOADFLG
start_afresh:
        jsr reset_state
        jmp altirra_finish

statement_run:
        jsr at_statement_end
        bcs @start
        jsr load_file
@start: lda STMTAB
        sta STMCUR
        lda STMTAB+1
        sta STMCUR+1
        jsr start_line
        jsr is_direct
        jmi altirra_finish
        jsr reset_state
        jsr close_all

; Leaves 0 in A.
statement_clr:
        lda #0
        jsr altirra_variable_address
@variable:
        lda VARIABLE
        cmp STMTAB
        lda VARIABLE+1
        sbc STMTAB+1
        bcs @memory
        ldy #7
        lda #0
@byte:  sta (VARIABLE),y
        dey
        cpy #1
        bne @byte
        dey
        lda (VARIABLE),y
        and #<~DIMENSIONED
        sta (VARIABLE),y
        lda #8
        ldx #VARIABLE
        jsr altirra_add_byte
        jmp @variable
@memory:
        ldy STARP
        lda STARP+1
        sty RUNSTK
        sta RUNSTK+1
        jsr set_top
restore_data:
        lda #0
        sta DATAD
        sta DATALN
        sta DATALN+1
        rts

reset_state:
        ldx #$FF
        stx TRAP_LINE+1
        stx BRKKEY
        inx
        stx STOPLN
        stx STOPLN+1
statement_rad:
        lda #0
        skip_two
statement_deg:
        lda #6
        sta RADFLG
        rts

statement_bye:
        jsr close_all
        jmp BLKBDV

statement_dos:
        jsr close_all
        jmp (DOSVEC)

statement_enter:
        lda #READING
        jsr open_file
        lda #7
        sta INPUT_CHANNEL
        jmp altirra_prompt

; Reads a line for the prompt, and clears the Z flag.
read_command:
        lda LOADFLG
        jne statement_new
        sta HAS_INPUT
        sta FURTHEST
        jsr INTLBF
        jsr read_line
        lda BRKKEY
        bne @done
        dec BRKKEY
        bne read_command
@done:  rts

statement_list:
        ldx #0
        stx LIST_FIRST
        stx LIST_FIRST+1
        lda #$7F
        sta DSPFLG
        jsr altirra_new_line
        jsr push_gosub                  ; it stays on the stack if the LIST fails
        lda #$7F
        sta LIST_LAST+1
        lda #$FF
        sta LIST_LAST
@argument:
        jsr at_statement_end
        bcs @list
        lda INDEX
        pha
        jsr evaluate                    ; only to learn its type
        pla
        sta INDEX
        bit VTYPE
        bpl @range
        lda #WRITING
        jsr open_file
        lda #7
        sta OUTPUT_CHANNEL
        bne @argument
@range: jsr evaluate_positive
        stx LIST_FIRST
        sta LIST_FIRST+1
        jsr at_statement_end
        bcs @last
        jsr evaluate_positive
@last:  stx LIST_LAST
        sta LIST_LAST+1
@list:  lda STMCUR
        pha
        lda STMCUR+1
        pha
        jsr altirra_list_lines
        pla
        sta STMCUR+1
        pla
        sta STMCUR
        jsr pop_frame
        jsr INTLBF
        ldx OUTPUT_CHANNEL
        lda #0
        sta DSPFLG
        sta OUTPUT_CHANNEL
        txa
        jne close_channel
        rts

; The line being listed becomes the current one, so an error names it. Prints its number.
start_listed_line:
        lda LISTED_LINE
        sta STMCUR
        lda LISTED_LINE+1
        sta STMCUR+1
        jmp altirra_print_integer

statement_load:
        jsr load_file
        jmp altirra_finish

statement_cload:
        lda #READING
        jsr open_cassette
        jsr load_program
        jmp altirra_finish

load_file:
        lda #READING
        jsr open_file

; The header holds BASIC's first seven pointers, less LOMEM. From here until the program is whole,
; an error that reaches the prompt erases it.
load_program:
        lda #CIO_GET_BYTES
        sta LOADFLG
        jsr transfer_header
        lda LBUFF
        ora LBUFF+1
        beq @pointers
        lda #0
        sta LOADFLG
        lda #21
        jmp raise
@pointers:
        ldx #STARP-LOMEM
@pointer:
        lda LBUFF,x
        clc
        adc LOMEM
        tay
        lda LBUFF+1,x
        adc LOMEM+1
        pha
        cpy MEMTOP
        sbc MEMTOP+1
        jcs error_load_too_long
        pla
        sta LOMEM+1,x
        sty LOMEM,x
        dex
        dex
        bne @pointer
        jsr transfer_body
        jsr statement_clr
        sta LOADFLG
        rts

statement_csave:
        lda #WRITING
        jsr open_cassette
        jmp save_program

statement_save:
        lda #WRITING
        jsr open_file
save_program:
        ldx #STARP-LOMEM
@pointer:
        lda LOMEM,x
        sec
        sbc LOMEM
        sta LBUFF,x
        lda LOMEM+1,x
        sbc LOMEM+1
        sta LBUFF+1,x
        dex
        dex
        bpl @pointer
        lda #CIO_PUT_BYTES
        jsr transfer_header

; Moves the tables, from VNTP on, and closes the file.
transfer_body:
        lda VNTP
        ldy VNTP+1
        jsr set_inbuff
        ldy LBUFF+STARP-LOMEM
        ldx LBUFF+STARP-LOMEM+1
        dex
        txa
        jsr transfer
        jmp close_channel

transfer_header:
        ldy #14
        jmp transfer_short
