0 O=1:H=3:E=8:U=14:N=5:D=60:DIM P(10),Q(10),X$(E*E),S$(42),T$(60):X$="0123456710325476230167453210765445670123547610326745230176543210":OPEN #O,4,Z,"K:":GRAPHICS Z:POKE 752,O:POKE 710,194
1 ? "↰";:FOR I=Z TO 2:POSITION 2,I:? "⟦                                    ⟧";:NEXT I:RESTORE :FOR I=Z TO 5:READ J,Y,T$:POSITION J,Y:? T$;:NEXT I:? " ";N;:L=INT((37-H*N)/2):POSITION L-2,U+O:? "pile";:FOR I=O TO N:POSITION L+H*I,U+O:? I;:NEXT I
2 POKE 709,U:POSITION V,U:? " ";:POSITION 9,17:? "                      ";:S$=" ↓← ↓← ↓← ↓← ↓← ↓← ↓←•↓←•↓←•↓←•↓←•↓←•↓←•↓←":M=Z:FOR C=O TO N:P(C)=Z:Q(C*(R=Z))=INT(RND(Z)*7)+O:T=-Q(C):GOSUB 8:NEXT C:C=O
3 T$="     Your move.     You win! Play again? I win! Play again? ":I=20*W*(M=Z):POSITION 10,18:? T$(I+O,I+20);:IF M=Z THEN Y=D/4:J=60*W:GOSUB 9:GOSUB 9:DATA 6,1,⟦N I M    after Paul Globman⟧
4 POSITION V,U:? " ";:V=L+H*C:POSITION V,U:? "␛↑";:TRAP 4:GET #O,K:K=K-128*(K>159):K=K-32*(K>96):C=C+((K=42 OR K=31) AND C<N)-((K=43 OR K=30) AND C>O):DATA 12,4,Take the last stone to win
5 R=K=82:N=N+(K=83 AND N<10):ON K=83 GOTO 1:ON R OR K=78 GOTO 2:T=K-48:IF K=27 THEN GRAPHICS Z:END :DATA 2,20,⟦ ⟧␛⟦← ⟧␛⟦→ ⟧ choose pile  ⟦ 1-7 ⟧ take stones,5,21,⟦N⟧ew  ⟦R⟧epeat  ⟦S⟧tep up  ⟦ESC⟧ quit
6 ON T<O OR T>P(C) GOTO 4:GOSUB 8:W=O:POSITION 9,17:? "                      ";:ON M=Z GOTO 3:F=Z:FOR I=O TO N:F=ASC(X$(E*F+P(I)+O))-48:NEXT I:C=Z:J=Z:IF F=Z THEN FOR I=Z TO O:C=INT(RND(Z)*N):I=P(C+O)>Z:NEXT I:J=INT(RND(Z)*P(C+O))+O
7 C=C+O:T=J+P(C)-ASC(X$(E*F+P(C)+O))+48:ON T<O GOTO 7:POSITION 9,17:? "I take ";T;" from pile ";C;".";:POSITION 15,18:? "          ";:J=81:Y=D:GOSUB 9:POKE 764,255:GOSUB 8:W=2:GOTO 3
8 M=M-T:P(C)=P(C)-T:I=H*P(C):POSITION L+H*C,6:? S$(I+O,I+21);CHR$(176+P(C));:RETURN :DATA 4,23,One start in eight cannot be won
9 POKE 540,Y:FOR I=Z TO O:A=PEEK(540):SOUND Z,J,10,12*A/(Y+O):I=A=Z:NEXT I:RETURN :DATA 2,4,Level
