; What each graphics mode is like. OS B has only the first twelve.

.if XL
MODES = 16
.else
MODES = 12
.endif

TEXT_ROWS   = 24
WINDOW_ROWS = 4
ROW_BYTES   = 40
WIDE_MODE   = 8                 ; 320 columns: its width below is the low byte

;                        0   1   2   3   4   5    6    7    8    9   10   11  12  13   14   15
mode_width:     .byte   40, 20, 20, 40, 80, 80, 160, 160,  64,  80,  80,  80, 40, 40, 160, 160
mode_height:    .byte   24, 24, 12, 24, 48, 48,  96,  96, 192, 192, 192, 192, 24, 12, 192, 192
; The rows above a text window, or 0 if the mode cannot have one.
mode_split:     .byte    0, 20, 10, 20, 40, 40,  80,  80, 160,   0,   0,   0, 20, 10, 160, 160
mode_antic:     .byte    2,  6,  7,  8,  9, 10,  11,  13,  15,  15,  15,  15,  4,  5,  12,  14
; A row takes five bytes, doubled this many times.
mode_doublings: .byte    3,  2,  2,  1,  1,  2,   2,   3,   3,   3,   3,   3,  3,  3,   2,   3
; The pixels in a byte, less one.
mode_packing:   .byte    0,  0,  0,  3,  7,  3,   7,   3,   7,   1,   1,   1,  0,  0,   7,   3

; How far below RAMTOP the screen starts.
BIG  = 4000                     ; from this size on, the display list ends at a page's end
HUGE = 7856                     ; this size crosses a 4 KiB boundary
.define SIZES 960, 640, 400, 400, 640, 1120, 2080, BIG, HUGE, HUGE, HUGE, HUGE, 1120, 640, BIG, HUGE
mode_size_low:  .lobytes SIZES
mode_size_high: .hibytes SIZES
