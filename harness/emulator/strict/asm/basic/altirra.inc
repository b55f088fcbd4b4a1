; The parts of Altirra BASIC that we use. FRONT, MIDDLE and BACK come from the ROM's own file.

altirra_finish      = $A046+FRONT       ; calls close_all, and goes on to altirra_ready
altirra_ready       = $A049+FRONT       ; prints READY, and goes on to altirra_prompt
altirra_prompt      = $A052+FRONT       ; takes commands from INPUT_CHANNEL
altirra_store_line  = $A46D+FRONT       ; stores the parser's line; pulls one byte, and returns
altirra_no_match    = $A4DA+FRONT       ; the parser goes on with a rule, past the branch of a try
altirra_backtrack   = $A558+FRONT       ; it tries the next rule; A is pulled from its stack
altirra_show_bad_line = $A5C8+FRONT     ; prints it from offset TOKENS_END, and goes to the prompt
altirra_forget      = $A5FD+FRONT       ; puts pointer X back to where it was before the parse
altirra_run_line    = $A893+FRONT       ; runs the line at STMCUR

; Finds line A:X, or else the next one. Gives its address in FOUND_LINE and in Y:A, and sets the
; carry if it is the line itself. It overwrites the first two bytes of FR0.
altirra_find_line = $AA10+FRONT

altirra_copy_up          = $B633+MIDDLE ; from (FR0+2) to (FR0), as many bytes as FR0+6 says
altirra_variable_address = $BA53+MIDDLE ; points VARIABLE at the entry of variable A
altirra_load_number      = $BA68+MIDDLE ; its last six bytes go to FR0
altirra_add_byte         = $BA93+MIDDLE ; adds A to the word at X
altirra_print_message    = $BB0A+MIDDLE ; X says which
altirra_print_integer    = $BB1C+MIDDLE ; the word in FR0
altirra_new_line         = altirra_put_character-5

altirra_make_room  = $BC3B+BACK         ; inserts Y:A bytes at (FR0); moves the pointers from X on
altirra_add_word   = $BCB1+BACK         ; adds the word at Y to the word at X
altirra_list_lines = $BD06+BACK         ; from LIST_FIRST to LIST_LAST
altirra_function_names = $BE5B+BACK

altirra_error = $BF01+BACK              ; raises ERROR_CODE; 128 stands for STOP

; Each error up to 20 has an entry of its own, just before the handler.
.define ERROR(code) (altirra_error + 2 - 2 * (code))
error_memory        = ERROR(2)
error_value         = ERROR(3)
error_string_length = ERROR(5)
error_out_of_data   = ERROR(6)
error_above_32767   = ERROR(7)
error_input         = ERROR(8)
error_dimension     = ERROR(9)
error_too_complex   = ERROR(10)
error_overflow      = ERROR(11)
error_no_such_line  = ERROR(12)
error_next          = ERROR(13)
error_line_too_long = ERROR(14)
error_line_deleted  = ERROR(15)
error_return        = ERROR(16)
error_syntax        = ERROR(17)
error_not_a_number  = ERROR(18)
error_load_too_long = ERROR(19)
error_channel       = ERROR(20)
