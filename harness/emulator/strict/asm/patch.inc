; A patch file is a list of segments: first address, last address, bytes.
;
;         patch $A123             ; what follows goes to $A123
;         jsr check
;         endpatch $A126          ; optional: the first address that it must leave alone

patch_number .set 0

.macro patch first
        ::patch_number .set ::patch_number + 1
        .word first, .ident(.sprintf("patch_end_%d", ::patch_number)) - 1
        .org first
.endmacro

.macro endpatch limit
        .ident(.sprintf("patch_end_%d", ::patch_number)) = *
        .ifnblank limit
                .assert * <= limit, error, "this patch does not fit"
        .endif
.endmacro
