; Takes Altirra's extensions out of its parser, which reads direct commands and ENTER's files. The
; parser follows a byte code, in which a space means "skip any spaces", so spaces blank a rule.

.macro blank first, length
        patch first
        .res length, ' '
        endpatch
.endmacro

        blank $A188+FRONT, 4            ; $, for hexadecimal numbers
        blank $A243+FRONT, 5            ; ENDIF

        patch $A3E6+FRONT               ; the list of statements ends after CLOAD
        .byte 0
        endpatch

        patch $BEB0+BACK                ; and that of functions after STRIG
        .byte 0
        endpatch

BRANCH              = $05
BRANCH_IF_CHARACTER = $06
EMIT                = $07
END_RULE            = $09
BRANCH_IF_NUMBER    = $0A
BRANCH_IF_AT_END    = $15

; The operators %, ! and & make way for a rule that allows spaces after a function's name.
        patch $A1D5+FRONT
        .byte BRANCH, 10
rule_function_parenthesis:
        .byte ' ', '(', EMIT, $3A, END_RULE
        endpatch

        patch $A07F+FRONT               ; its place in the list of rules
        .byte <(rule_function_parenthesis - 1)
        endpatch

; A sign is tried before a number, so that -1 is stored as an operator and the constant 1.
rule_value    = $A183+FRONT
rule_operator = $A1B4+FRONT

        patch $A18C+FRONT
        .byte BRANCH_IF_CHARACTER, '+', $35
        .byte <(rule_value - (* + 1))
        .byte BRANCH_IF_CHARACTER, '-', $36
        .byte <(rule_value - (* + 1))
        .byte BRANCH_IF_NUMBER
        .byte <(rule_operator - (* + 1))
        endpatch

; IF needs its THEN, and something after that.
rule_statement_end = $A27E+FRONT
rule_failure       = $A28D+FRONT

        patch $A294+FRONT
        .byte EMIT, $1B, "THEN"
        .byte BRANCH_IF_NUMBER
        .byte <(rule_statement_end - (* + 1))
        .byte BRANCH_IF_AT_END
        .byte <(rule_failure - (* + 1))
        endpatch $A29E+FRONT
