; Takes Altirra's extensions out of its parser, which reads direct commands and ENTER's files. The
; parser follows a byte code, in which a space means "skip any spaces", so spaces blank a rule.

; The offset of a branch.
.macro to rule
        .byte <(rule - (* + 1))
.endmacro

        patch $A243+FRONT               ; ENDIF
        .res 5, ' '
        endpatch

        patch $A3E6+FRONT               ; the list of statements ends after CLOAD
        .byte 0
        endpatch

        patch $BEB0+BACK                ; and that of functions after STRIG
        .byte 0
        endpatch

ACCEPT              = $01
TRY_OR_BRANCH       = $03
BRANCH              = $05
BRANCH_IF_CHARACTER = $06
EMIT                = $07
END_RULE            = $09
BRANCH_IF_NUMBER    = $0A
BRANCH_IF_VARIABLE  = $0B
FAIL_UNMARKED       = $0D               ; was: a hexadecimal number
IS_NUMBER           = $11
EMIT_AND_BRANCH     = $13
BRANCH_IF_ARRAY     = $14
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

; An array's element is a number, even if its subscript compares strings.
        patch $A146+FRONT               ; was: the rule just replaced
rule_element_end:
        .byte IS_NUMBER, END_RULE
        endpatch

        patch $A11E+FRONT
        .byte EMIT_AND_BRANCH, $2C
        to rule_element_end
        endpatch

; A value may follow one sign or one NOT. So -1 is an operator and the constant 1, and --1 is an
; operator and the constant -1. Hexadecimal numbers are gone.
rule_parenthesis = $A17D+FRONT
rule_operator    = $A1B4+FRONT

        patch $A184+FRONT
        .byte BRANCH_IF_CHARACTER, '+', $35
        to rule_operand
        .byte BRANCH_IF_CHARACTER, '-', $36
        to rule_operand
        .byte TRY_OR_BRANCH
        to rule_operand
        .byte "NOT", ACCEPT, EMIT, $28
rule_operand:
        .byte ' ', BRANCH_IF_CHARACTER, '(', $2B
        to rule_parenthesis
        .byte BRANCH_IF_NUMBER
        to rule_operator
        .res 4, ' '
        endpatch $A19F+FRONT

; DIM reads a plain variable's name before it fails for want of a parenthesis.
rule_dim_failure = $A251+FRONT
rule_dim_size    = $A252+FRONT

        patch $A24D+FRONT
        .byte BRANCH_IF_ARRAY
        to rule_dim_size
        .byte BRANCH_IF_VARIABLE
        to rule_dim_failure
        endpatch rule_dim_failure

; Where only a numeric variable or only a # will do, revision C does not move its mark.
NUMERIC_EXPRESSION = $87

        patch $A13C+FRONT
        .byte FAIL_UNMARKED
        endpatch

        patch $A141+FRONT
        .byte BRANCH_IF_CHARACTER, '#', TOKEN_HASH
        to rule_channel_number
        .byte FAIL_UNMARKED
        endpatch $A146+FRONT

        patch $A17B+FRONT               ; was: a hexadecimal number
rule_channel_number:
        .byte NUMERIC_EXPRESSION, END_RULE
        endpatch rule_parenthesis

; IF needs its THEN, and something after that.
rule_statement_end = $A27E+FRONT
rule_failure       = $A28D+FRONT

        patch $A294+FRONT
        .byte EMIT, $1B, "THEN"
        .byte BRANCH_IF_NUMBER
        to rule_statement_end
        .byte BRANCH_IF_AT_END
        to rule_failure
        endpatch $A29E+FRONT
