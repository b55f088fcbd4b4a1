' Guess the number: press a digit, and the Atari says which way to go.

$dialect atari
$define INK = 14
$define PAPER = $C2

open #1, 4, 0, "K:"
do
  exec start
  repeat
    exec read_guess
    tries = tries + 1
    if guess < secret then print guess; " IS TOO LOW"
    if guess > secret then print guess; " IS TOO HIGH"
  until guess = secret
  print guess; " IS RIGHT! TRIES: "; tries
  print "PRESS A KEY TO PLAY AGAIN"
  get #1, key
loop

proc start
  graphics 0
  poke @COLOR1, @INK : poke @COLOR2, @PAPER : poke @CRSINH, 1
  print "⟦ GUESS MY NUMBER, 1 TO 9 ⟧"
  secret = 1 + rand(9)
  tries = 0
endproc

proc read_guess
  repeat
    get #1, key
    guess = key - asc("0")
  until guess >= 1 and guess <= 9
endproc
