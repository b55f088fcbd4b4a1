import pytest

from harness.verify.mutants import mirror


@pytest.fixture
def root(tmp_path):
    for name in ("scratch", "work/.git", "work/env"):
        (tmp_path / name).mkdir(parents=True)
    for name in ("beside", "work/game.bas", "work/notes", "work/env/pyvenv.cfg"):
        (tmp_path / name).write_text("original")
    (tmp_path / "work/alias.bas").symlink_to(tmp_path / "work/game.bas")
    return tmp_path / "scratch/mirror"


def test_the_folder_is_copied_and_all_else_is_linked(root, tmp_path):
    mirror.build(root, tmp_path / "work", tmp_path / "work/game.bas")
    copy = mirror.inside(root, tmp_path / "work")
    for name in ("game.bas", "notes"):
        (copy / name).write_text("changed")
        assert (tmp_path / "work" / name).read_text() == "original"
    assert (copy / "alias.bas").read_text() == "changed"
    assert (copy / "../beside").read_text() == "original"
    assert [(copy / name).is_symlink() for name in (".git", "env")] == [True, True]


def test_a_huge_folder_is_refused(root, tmp_path):
    with (tmp_path / "work/film").open("wb") as file:
        file.truncate(1 << 30)
    with pytest.raises(OSError, match="run mutate in a smaller one"):
        mirror.build(root, tmp_path / "work", tmp_path / "work/game.bas")
