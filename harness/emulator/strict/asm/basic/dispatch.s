; From a token to the code that runs it.

; Runs the statement whose token is in X. Y is INDEX.
run_statement:
        dey
        sty TOKEN_AT
        cpx #TOKEN_ERROR
        jcs error_syntax
        txa
        bpl jump

; Applies the operator on top of the stack. Its code gets twice its place in `handlers` in X.
apply_operator:
        ldy OPERATORS
        inc OPERATORS
        lda (LOMEM),y
        clc
        adc #OPERATOR_PLACE
jump:   asl a
        tax
        lda handlers+1,x
        pha
        lda handlers,x
        pha
return: rts

OPERATOR_PLACE = TOKEN_ERROR - TOKEN_COMPARE

.macro handle first, second, third, fourth
        .ifnblank first
                .word first-1
                handle second, third, fourth
        .endif
.endmacro

handlers:
        handle return, return, statement_input, statement_color                         ; $00
        handle statement_list, statement_enter, evaluate, statement_if
        handle statement_for, statement_next, statement_goto, statement_goto
        handle statement_gosub, statement_trap, statement_bye, statement_cont
        handle statement_dim, statement_close, statement_clr, statement_deg             ; $10
        handle statement_dim, statement_end, statement_new, statement_open
        handle statement_load, statement_save, statement_status, statement_note
        handle statement_point, statement_xio, statement_on, statement_poke
        handle statement_print, statement_rad, statement_read, statement_restore        ; $20
        handle statement_return, statement_run, statement_stop, pop_frame
        handle statement_print, statement_get, statement_put, statement_graphics
        handle statement_plot, statement_position, statement_dos, statement_drawto
        handle statement_setcolor, statement_locate, statement_sound, statement_lprint  ; $30
        handle statement_csave, statement_cload, evaluate

        handle compare_numbers, compare_numbers, compare_numbers                        ; $1D
        handle compare_numbers, compare_numbers, compare_numbers, operator_power        ; $20
        handle operator_times, operator_plus, operator_minus, operator_divide
        handle operator_not, operator_or, operator_and, return
        handle apply_operator, assign_number, assign_string, compare_strings
        handle compare_strings, compare_strings, compare_strings, compare_strings       ; $30
        handle compare_strings, return, negate, substring
        handle array_element, pop_subscripts, apply_operator, pop_subscripts
        handle count_comma, function_str, function_chr, function_usr
        handle function_asc, function_val, function_len, function_adr                   ; $40
        handle function_atn, function_cos, function_peek, function_sin
        handle function_rnd, function_fre, function_exp, function_log
        handle function_clog, function_sqr, function_sgn, function_abs
        handle function_int, read_controller, read_controller, read_controller          ; $50
        handle read_controller
