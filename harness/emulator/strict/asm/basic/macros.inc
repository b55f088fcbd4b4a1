; Shorthands.

; Hides the two-byte instruction that follows. It changes the flags N, V and Z.
.macro skip_two
        .byte $2C
.endmacro

; Calls a routine of the math pack that takes an address.
.macro with address, routine
        ldx #<(address)
        ldy #>(address)
        jsr routine
.endmacro

; Branches that reach any address.
.macro jcs target
        bcc *+5
        jmp target
.endmacro

.macro jcc target
        bcs *+5
        jmp target
.endmacro

.macro jeq target
        bne *+5
        jmp target
.endmacro

.macro jne target
        beq *+5
        jmp target
.endmacro

.macro jmi target
        bpl *+5
        jmp target
.endmacro
