import pytest

from vfit.wording import without_folders


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("/srv/al/p/a.c includes src/x.h", "a.c includes src/x.h"),
        ("in total / count; see lib/x.c /*why*/", "in total / count; see lib/x.c /*why*/"),
        ("-I/srv/al/inc [/srv/al/x.o] '/srv/o'neil/a.c':3", "-Iinc [x.o] 'a.c':3"),
        ("/srv/A B/p/a.c: no ../b/c.h at x://a/b/c", "a.c: no ../b/c.h at x://a/b/c"),
    ],
)
def test_only_the_folders_of_absolute_paths_go(message, expected, monkeypatch):
    monkeypatch.setenv("HOME", "/srv/A B")
    assert without_folders(message) == expected
