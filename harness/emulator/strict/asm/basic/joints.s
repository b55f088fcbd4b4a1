; Leads the calls of Altirra's remaining code to ours.

; Gives the JSR or JMP at `site` a new target.
.macro redirect site, target
        patch site+1
        .word target
        endpatch
.endmacro

; Puts a JMP at the start of one of Altirra's routines.
.macro replace routine, target
        patch routine
        jmp target
        endpatch
.endmacro

; The start and the prompt
        replace $A000, start_basic
        redirect $A046+FRONT, close_all
        redirect $A05D+FRONT, read_command
        redirect $A062+FRONT, return            ; our stack needs no care before an edit

; The parser
        redirect $A51F+FRONT, to_word
        redirect $A5AA+FRONT, AFP
        replace $A555+FRONT, rule_failed
        replace $A572+FRONT, try_next_rule      ; the command FAIL_UNMARKED
        redirect $A78A+FRONT, check_name
        redirect $A853+FRONT, store_variable
        patch $A560+FRONT                       ; the caller of a failed rule goes there too
        .byte $A572 - $A561
        endpatch
        patch $A523+FRONT                       ; a number above 32767 is no line number
        .byte <($A517 - $A524)
        endpatch

; The statement loop
        redirect $A893+FRONT, start_line
        replace $A8C6+FRONT, run_statement
        replace $A8CF+FRONT, statement_stop
        patch $A898+FRONT
        .byte $F0                               ; BEQ: only a 0 in BRKKEY stops the program
        endpatch

; The helpers and the lister
        replace altirra_put_character, put_character
        redirect $BC5D+BACK, check_room
        redirect $BD2B+BACK, start_listed_line
        redirect $BDFA+BACK, set_inbuff

; The error handler
        redirect $BF06+BACK, before_error
        redirect $BF25+BACK, say_stopped
        redirect $BF36+BACK, take_trap
        redirect $BF3B+BACK, say_error
        redirect $BF53+BACK, after_message

; The messages are in capitals.
        patch $A020+FRONT
        .byte EOL, "READY", EOL, 0
        .byte EOL, "STOPPED", 0
        .byte EOL, "ERROR-   ", 0
        .byte " AT LINE "
        endpatch $A045+FRONT
