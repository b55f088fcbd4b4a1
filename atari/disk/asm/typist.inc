; The typist starts a BASIC program by typing RUN"D:NAME" at BASIC's first prompt.
;
; BASIC has no hook for starting a program. But it reads its commands from the screen editor, E:,
; and the OS finds a device's routines through HATABS, a table in RAM. So we point that table at a
; copy of E:'s vectors, in which GET gives the bytes of our command. At the end of the line, the
; typist points the table back and clears the screen.
;
; The boot code (autorun.s) and AUTORUN.SYS (../autorun/autorun.s) both use these macros. Each
; defines the data:
;
;   command         the line to type, with its EOL
;   typed           a byte: how many characters of it BASIC has read
;   editor_vectors  a word: the address of E:'s own vectors
;   typist_vectors  VECTORS_SIZE bytes: our copy of them

; Branch to `target` if the machine has no BASIC.
.macro branch_if_no_basic target
        lda RAMSIZ
        cmp #$A0 + 1            ; RAM where BASIC should be may hold a 0 at CART too
        bcs target
        lda CART
        bne target
.endmacro

; Put the typist in E:'s place. `zero_page` is a word of page zero that this may overwrite. Leave
; it out if there is none, and the code changes the address in its own LDA instead.
.macro install_typist zero_page
        .local copy, source
        .ifblank zero_page
          source = copy + 1
        .else
          source = zero_page
        .endif

        ldx ICHID
        lda HATABS + 1,x
        sta editor_vectors
        sta source
        lda HATABS + 2,x
        sta editor_vectors + 1
        sta source + 1
        ldy #VECTORS_SIZE - 1
copy:
        .ifblank zero_page
          lda $FFFF,y
        .else
          lda (source),y
        .endif
        sta typist_vectors,y
        dey
        bpl copy

        lda #<(typist_get - 1)
        sta typist_vectors + GET_VECTOR
        lda #>(typist_get - 1)
        sta typist_vectors + GET_VECTOR + 1
        lda #<typist_vectors
        sta HATABS + 1,x
        lda #>typist_vectors
        sta HATABS + 2,x
.endmacro

; Assemble the typist's GET routine here. It returns the next character of `command`, and restores
; E: before it returns the EOL that starts the program.
.macro define_typist_get
.proc typist_get
        ldy typed
        inc typed
        lda command,y
        cmp #EOL
        bne done

        ldx ICHID
        lda editor_vectors
        sta HATABS + 1,x
        lda editor_vectors + 1
        sta HATABS + 2,x
        jsr clear_screen
        lda #EOL
done:   ldy #SUCCESS
        rts

        ; This removes BASIC's greeting. We are inside a call of CIO, which cannot be called again.
        ; So jump to the editor's PUT as CIO would: push its address, and return.
clear_screen:
        lda typist_vectors + PUT_VECTOR + 1
        pha
        lda typist_vectors + PUT_VECTOR
        pha
        ldx #0
        lda #CLEAR
        rts
.endproc
.endmacro
