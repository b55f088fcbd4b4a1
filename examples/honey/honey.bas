' HONEY RUN: gather nectar, dodge the hornet, fill the hive. The rules are in rules.md.

graphics 18
position 5,4 : print #6;"HONEY RUN"

' The gap puts ram$ at address 15872. It begins with the memory of players 0 and 1, so copying a
' shape into it draws one. Its second half is the font.
dim bee$(16), gap$(15856-adr(bee$)), ram$(1024), hornet$(18), across(15), down(15)

' Switch the font and the players on. The title appears as the ROM's letters are copied.
poke 756,64 : poke 559,46
for i = 0 to 463
  poke 16384+i, peek(57344+i)
next i
poke 54279,60

' Our own characters, of eight bytes each: # hedge, $ flower, % thistle, & hive and ' bee
ram$(537) = "l⟦▶=▶o▶⟧♠6l⟦◀n⟧D⟦n◀⟧l♥⟦─⟧T8⟦◀⟧8T⟦─⟧♥┴<♥◀♥⟦▶gg⟧$┴⟦=C=⟧♥<┴"

' The players' shapes. Each ♥ is a blank row, and those at the ends rub out the last picture.
bee$ = "♥♥♥♥$┴⟦=C=⟧♥<┴♥♥♥♥"
hornet$ = "♥♥♥♥♥⟦├⟧Z<⟦▶[⟧<┴♣♥♥♥♥♥"
poke 53277,2 : poke 704,30

' How many cells the bee moves for each value of STICK, which has two bits for each axis
for i = 0 to 3
  for j = 0 to 3
    across(i*4+j) = (i=1)/2-(i=2)/2
    down(j*4+i) = across(i*4+j)
  next j
next i

100 ' Wait for FIRE
  position 2,7 : print #6;"BEST ";best;" hit fire"
  on strig(0) goto 100

  ' A new garden. A COLOR is a character and its hue: 3 is a green #, and 132 a red $.
  print #6;"↰"
  color 3 : plot 0,1 : drawto 19,1 : drawto 19,11 : drawto 0,11 : drawto 0,1
  color 38 : plot 9,6
  color 132 : plot 4,3 : plot 15,4 : plot 6,9
  honey = 0 : trips = honey
  poke 705,56

  for life = 1 to 3
    ram$ = "♥" : ram$(256) = ram$ : ram$(2) = ram$
    nectar = 0 : col = 9 : row = 6
    hx = 9 : hy = hx : dx = 0 : dy = dx
    gosub 300

    ' One pass is one tick. The loop ends when stung is 1.
    for stung = 0 to 1
      joy = stick(0)

      ' The bee. Only what is green has a code below 32, and blocks the way.
      locate col+across(joy), row+down(joy), cell
      free = cell>31
      col = col+across(joy)*free : row = row+down(joy)*free
      ' A flower is 132. The hive is 38, and counts only with nectar.
      on cell+sgn(nectar)>38 gosub 200
      x = col*8+50 : y = row*8+18

      ' The hornet
      dx = dx+sgn(sgn(x-hx)*speed-dx) : hx = hx+dx
      dy = dy+sgn(sgn(y-hy)*speed-dy) : hy = hy+dy

      poke 53248,x : ram$(y-3) = bee$
      poke 53249,hx : ram$(hy+124) = hornet$
      far = abs(x-hx)+abs(y-hy)
      sound 0,far,12,3
      stung = far<7

      ' A tick lasts at least six frames, however quick the BASIC is.
      for i = 0 to 6
        i = peek(20)
      next i
      poke 20,0
    next stung

    for i = 0 to 60
      sound 0,i,8,15-i/4
    next i
  next life

  best = best+(honey-best)*(honey>best)
  position 5,4 : print #6;"GAME OVER"
  goto 100

200 ' Find a free cell. Plant a flower there if one was picked, or a thistle if the bee is home.
  u = rnd(0)*19 : v = rnd(0)*9+2
  locate u,v,i
  on i<>32 goto 200
  home = cell=38
  color 132-127*home : plot u,v
  color 32+6*home : plot col,row
  honey = honey+home*nectar*nectar
  trips = trips+home
  nectar = (nectar+1)*(1-home)

300 ' Chirp, set the hornet's top speed, and show the score
  for i = 0 to 6
    sound 1,99-i*9,10,6-i
  next i
  calm = 4-int((trips+nectar)/3)
  speed = 5-calm*(calm>0)
  position 0,0 : print #6;"HONEY ";honey;" ⟦┤⟧";nectar;" '";3-life;"  "
  poke 77,0 ' or the colours would start to cycle, since no key is pressed
  return
