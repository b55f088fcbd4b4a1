import pytest

from atari.basic.editing.edits import EditRefused, applied
from atari.basic.editing.rename import rename
from atari.basic.editing.renumber import renumber

PROCEDURES = """\
n = 1 : exec show, n
proc show, n; half
  if n
    endproc
  endif
  half = n / 2 + total
endproc
half = n
"""


@pytest.mark.parametrize(
    ("before", "name", "after"),
    [
        ('10 DIM A$(1),A(1):‸A=A(A):A$="A"', "B", '10 DIM A$(1),A(1):B=A(B):A$="A"'),
        ("10 DIM ‸A$(1),A(1):A=ASC(A$)", "B", "10 DIM B$(1),A(1):A=ASC(B$)"),
        ("10 DIM A$(1),‸A(1):A=A(A):REM A(1)", "B()", "10 DIM A$(1),B(1):A=B(A):REM A(1)"),
        ('1F.I=1TO9:?"⟦I🮇⟧";‸I:N.I:D.I', "J2", '1F.J2=1TO9:?"⟦I🮇⟧";J2:N.J2:D.I'),
        ("10 ‸A=1\n20 IFA>3THENGOS.A+:?A;(", "B", "10 B=1\n20 IFB>3THENGOS.B+:?B;("),
        ("10 #‸X:X=1:GO# X:TRAP #X:ON X GO# X", "Y", "10 #Y:X=1:GO# Y:TRAP #Y:ON X GO# Y"),
        ("10 EXEC ‸X:END\n20 PROC X\n30 EXEC X,", "Y", "10 EXEC Y:END\n20 PROC Y\n30 EXEC Y,"),
        ("10 ‸A=1\n20 FOR B=A TO 2", "ZZ", "10 ZZ=1\n20 FOR B=ZZ TO 2"),
        ("10 ON A GOTO ‸20,30\n20 ? 20\n30 END", "25", "10 ON A GOTO 25,30\n25 ? 20\n30 END"),
        ("‸n = 1 ' n\nprint n", "count", "count = 1 ' n\nprint count"),
        ("do\n‸n = 1\nloop", "done", "do\ndone = 1\nloop"),
        ("$define ‸A = 1\n$define B = @A\n? @a", "@C", "$define C = 1\n$define B = @C\n? @C"),
        ('do\n? ["a\nb"];‸n;"\\9B";n\nloop', "m", 'do\n? ["a\nb"];m;"\\9B";m\nloop'),
    ],
)
def test_a_rename_changes_every_use_and_nothing_else(at, before, name, after):
    place = at(before)
    assert applied(place[0], rename(*place, name)).text == after


def test_a_parameter_reaches_to_the_endproc_that_ends_its_procedure(at):
    place = at(PROCEDURES.replace("if n", "if ‸n"))
    expected = PROCEDURES.replace("n; h", "k; h").replace("if n", "if k").replace("n / 2", "k / 2")
    assert applied(place[0], rename(*place, "k")).text == expected


def test_a_rename_reaches_into_included_files(at):
    place = at('$include "lib"\nexec ‸show', lib="end\nproc show\nendproc")
    assert applied(place[0], rename(*place, "draw")).rows["lib"] == ["end", "proc draw", "endproc"]


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        ("10 ‸A=1:B=2", "b", "a.bas:1:8: there is already a name B"),
        ("10 ‸A=1", "PRINTER", "a.bas:1:4: .* read as the statement PRINT"),
        ("10 B=‸A", "NOTE", "BASIC would read its own word NOT"),
        ("10‸A=1", "E1", "read differently"),
        ("10 ‸A=1", "A_B", "is not a name"),
        ("10 ‸A=1", "", "is not a name"),
        ("10 ‸A=1", "B$", "another sort"),
        ("10 ‸A_B=1", "C", "read as Atari BASIC in place of Turbo-BASIC XL"),
        ("10 ‸PRINT", "A", "there is no line number, label or variable"),
        ("$dialect atari\n? ‸@CH", "A", "does not define @CH"),
        ("$define ‸A=1\n? @A,@CH", "CH", "already a name @CH"),
        (PROCEDURES.replace("total", "‸total"), "HALF", "already a name HALF"),
        (PROCEDURES.replace("; half", "; ‸half"), "total", "come to mean another variable"),
        ('$include "gone"\n‸a=1', "b", "a.bas:1:1: what cannot be read"),
        ("10 ‸A=1\n20 ? A" + ";A" * 3000, "B", "a.bas:2:1: what cannot be read"),
        ('10 ‸A=1:ENTER "D:MORE"', "B", "a.bas:1:8: ENTER merges"),
        ('10 ‸A=1:? "20 ?A":POKE 842,13', "B", "may print the name"),
        ("10 ‸A=1:? PEEK(130)", "B", "looks at its own names"),
        ("10 ‸B=1\n20 IFA>BTHEN?1", "C", "a.bas:2:8: .* BTHEN may hold B"),
        ('10 ‸N=1:? "CUT IN\nTWO";N\n20 ? (', "M", "a.bas:2:4: .* may be code"),
        ("‸10 END\n20 END", "20", "already a line 20"),
        ("‸10 END\n20 END", "30", "move line 10 past line 20"),
        ("‸10 END", "32768", "not a line number"),
        ("10 GOTO ‸20", "30", "there is no line 20"),
        ("‸10 END\n20 GOTO 15", "15", "a.bas:2:9: there is no line 15"),
        ("‸10 END\n20 GOTO A", "15", "a.bas:2:9: this line number is computed"),
    ],
    ids=lambda value: value[:20],
)
def test_a_rename_that_would_change_the_program_is_refused(at, text, name, reason):
    with pytest.raises(EditRefused, match=reason):
        rename(*at(text), name)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("1G.2:GO TO 1\n2GOS.1:IFA=2THEN1", "10G.20:GO TO 10\n20GOS.10:IFA=2THEN10"),
        ("1 TRAP 2:TRAP 4E4\n2 ON 1 GOSUB 1,2", "10 TRAP 20:TRAP 4E4\n20 ON 1 GOSUB 10,20"),
        ('2 LIST "P:",1,2\n1 REM GOTO 2', '20 LIST "P:",10,20\n10 REM GOTO 2'),
        ("1 RESTORE 3:RESTORE 9\n5 DATA 5", "10 RESTORE 20:RESTORE 21\n20 DATA 5"),
        ("1..NOTE\n1E3.MORE", "10 .NOTE\n20 .MORE"),
        ("1 GOTO 999:? PEEK(186)", "10 GOTO 999:? PEEK(186)"),
        ('1 ? "AT";E;PEEK(186)+256*PEEK(187)', '10 ? "AT";E;PEEK(186)+256*PEEK(187)'),
        ("1 GOTO %2:DEL 1,$02\n2 CLS", "10 GOTO 20:DEL 10,20\n20 CLS"),
        ("n=0\n100\n  n=n+1\n  goto 100", "n=0\n10\n  n=n+1\n  goto 10"),
        ("1 ? (:GOTO 2\n2 IF A= THEN 1\nGOTO 1", "10 ? (:GOTO 20\n20 IF A= THEN 10\nGOTO 10"),
    ],
)
def test_renumbering_rewrites_every_reference(at, before, after):
    source = at(before)[0]
    assert applied(source, renumber(source)).text == after


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1 END\n2 GOTO 1+A", "a.bas:2:8: this line number is computed"),
        ("1 RESTORE N", "a.bas:1:11: this line number is computed"),
        ("1 GOTO 10", "a.bas:1:8: there is no line 10"),
        ("1 LIST 0,5", "a.bas:1:10: there is no line 5"),
        ("1 IF PEEK(186)=1 THEN END", "line number at address 186"),
        ("1 ? PEEK(186)=1", "line number at address 186"),
        ("1 ? A$(ERL):CLS", "that ERL gives"),
        ('1 ? 1\n2 ? "CUT IN\nTWO":GOTO 1\n3 END', "a.bas:3:4: .* may be code"),
        ("1 IF ERL=1 THEN CLS", "that ERL gives"),
        ("1 A=PEEK(138)", "looks at its own lines"),
        ("1 POKE 842,13", "enters lines from the screen"),
        ('1 ENTER "D:MORE"', "ENTER merges"),
        ("1 GOTP 1", "a.bas:1:8: this statement has an error"),
        ("1 " + "GOTO %1:" * 40 + "END\n2 CLS", "it would not build: line 10 is"),
        ("print 1", "no line numbers"),
    ],
    ids=lambda value: value[:20],
)
def test_renumbering_is_refused_where_it_cannot_know(at, text, reason):
    with pytest.raises(EditRefused, match=reason):
        renumber(at(text)[0])


@pytest.mark.parametrize(("start", "step"), [(-1, 10), (10, 0), (32760, 10)])
def test_the_new_numbers_must_be_line_numbers(at, start, step):
    with pytest.raises(EditRefused, match=r"must be|the limit is 32767"):
        renumber(at("1 END\n2 END")[0], start, step)
