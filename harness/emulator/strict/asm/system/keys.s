; The keys that Altirra's table lacks.

.macro key code, meaning
        patch KEY_TABLE+(code)
        .byte meaning
        endpatch
.endmacro

        key SHIFT|$27, INVERSE_KEY
        key CONTROL|$27, INVERSE_KEY
        key CONTROL|$1A, EOF_KEY
.if XL
        key CONTROL|$13, CLICK_KEY
.repeat 2, shifted
        key shifted*SHIFT|$03, FUNCTION_KEYS
        key shifted*SHIFT|$04, FUNCTION_KEYS+1
        key shifted*SHIFT|$13, FUNCTION_KEYS+2
        key shifted*SHIFT|$14, FUNCTION_KEYS+3
.endrepeat
.endif
