' HONEY RUN: gather nectar, dodge the hornet, fill the hive. The rules are in rules.md.

$dialect atari
$options -clear ' ten lines have no room for it, and everything is set before it is read
$include "shapes.bas"

' A COLOR is a character and its hue: 3 is a green #, and 132 a red $.
$define HEDGE = 3
$define THISTLE = 5
$define GRASS = 32
$define HIVE = 38
$define FLOWER = 132

' The memory of the players, and 512 bytes later that of the font
$define RAM = $3E00
$define FONT = @RAM+512

graphics 18
position 5,4 : print #6;"HONEY RUN"

' The gap puts ram$ at that address, so copying a shape into it draws one.
dim bee$(16), gap$(@RAM-16-adr(bee$)), ram$(1024), hornet$(18), across(15), down(15)

' Switch the font and the players on. The title appears as the ROM's letters are copied.
poke @CHBAS,$40 : poke @SDMCTL,46
for i = 0 to 463
  poke @FONT+i, peek(@CHARSET+i)
next i
poke @PMBASE,$3C
ram$(537) = @TILES$
bee$ = @BEE$ : hornet$ = @HORNET$
poke @GRACTL,2 : poke @PCOLR0,30

' How many cells the bee moves for each value of STICK, which has two bits for each axis
for i = 0 to 3
  for j = 0 to 3
    across(i*4+j) = (i=1)/2-(i=2)/2
    down(j*4+i) = across(i*4+j)
  next j
next i

do
  repeat
    position 2,7 : print #6;"BEST ";best;" hit fire"
  until not strig(0)

  ' A new garden
  print #6;"↰"
  color @HEDGE : plot 0,1 : drawto 19,1 : drawto 19,11 : drawto 0,11 : drawto 0,1
  color @HIVE : plot 9,6
  color @FLOWER : plot 4,3 : plot 15,4 : plot 6,9
  honey = 0 : trips = honey
  poke @PCOLR1,56

  for life = 1 to 3
    ram$ = "♥" : ram$(256) = ram$ : ram$(2) = ram$
    nectar = 0 : col = 9 : row = 6
    hornet_x = 9 : hornet_y = hornet_x : dx = 0 : dy = dx
    exec show_score

    ' One pass is one tick. The loop ends when stung is 1.
    for stung = 0 to 1
      joy = stick(0)

      ' The bee. Only what is green has a code below 32, and blocks the way.
      locate col+across(joy), row+down(joy), cell
      free = cell>31
      col = col+across(joy)*free : row = row+down(joy)*free
      ' The hive counts only with nectar.
      on cell+sgn(nectar)>@HIVE exec visit
      x = col*8+50 : y = row*8+18

      ' The hornet
      dx = dx+sgn(sgn(x-hornet_x)*speed-dx) : hornet_x = hornet_x+dx
      dy = dy+sgn(sgn(y-hornet_y)*speed-dy) : hornet_y = hornet_y+dy

      poke @HPOSP0,x : ram$(y-3) = bee$
      poke @HPOSP1,hornet_x : ram$(hornet_y+124) = hornet$
      far = abs(x-hornet_x)+abs(y-hornet_y)
      sound 0,far,12,3
      stung = far<7

      ' A tick lasts at least six frames, however quick the BASIC is.
      for i = 0 to 6
        i = peek(@RTCLOK+2)
      next i
      poke @RTCLOK+2,0
    next stung

    for i = 0 to 60
      sound 0,i,8,15-i/4
    next i
  next life

  best = best+(honey-best)*(honey>best)
  position 5,4 : print #6;"GAME OVER"
loop

' Find a free cell. Plant a flower there if one was picked, or a thistle if the bee is home.
proc visit
  repeat
    u = rnd(0)*19 : v = rnd(0)*9+2
    locate u,v,i
  until i=@GRASS
  home = cell=@HIVE
  color @FLOWER-(@FLOWER-@THISTLE)*home : plot u,v
  color @GRASS+(@HIVE-@GRASS)*home : plot col,row
  honey = honey+home*nectar*nectar
  trips = trips+home
  nectar = (nectar+1)*(1-home)
  exec show_score
endproc

' Chirp, set the hornet's top speed, and show the score
proc show_score
  for i = 0 to 6
    sound 1,99-i*9,10,6-i
  next i
  calm = 4-int((trips+nectar)/3)
  speed = 5-calm*(calm>0)
  position 0,0 : print #6;"HONEY ";honey;" ⟦┤⟧";nectar;" '";3-life;"  "
  poke @ATRACT,0 ' or the colours would start to cycle, since no key is pressed
endproc
