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

; The cold start and the prompt
        redirect $A004+FRONT, return            ; revision C has no banner
        redirect $A007+FRONT, statement_new
        redirect $A046+FRONT, close_all
        redirect $A05D+FRONT, read_command
        redirect $A062+FRONT, return            ; our stack needs no care before an edit

; The parser
        redirect $A51F+FRONT, to_word
        redirect $A5AA+FRONT, AFP
        redirect $A853+FRONT, store_variable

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
        redirect $BDFA+BACK, set_inbuff

; The error handler
        redirect $BF06+BACK, before_error
        redirect $BF36+BACK, take_trap
        redirect $BF53+BACK, after_message
