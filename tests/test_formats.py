"""Whatever a writer can write, its reader reads."""

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from box_of_fortune.errors import Refusal
from box_of_fortune.puzzles.draft import Draft
from box_of_fortune.puzzles.file import PuzzleFile
from box_of_fortune.puzzles.rules import typed_puzzle
from box_of_fortune.store import scores

words = st.text("abcxyz019", min_size=1, max_size=12)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(words, st.integers(0, 10**15), st.text(min_size=1), words, st.integers(1, 200))
@example("tv2", 5, "PEÑA", "ann", 10)
def test_scores(tmp_path, rules, score, name, account, seats):
    table = scores.HighScores(tmp_path / "none")
    table.add(scores.Score(rules, score, name, account, "2027-01-02", seats, "game/0"))
    (tmp_path / "file").write_bytes(table.encode())
    again = scores.HighScores(tmp_path / "file")
    assert (again.scores, again.damaged) == (table.scores, False)


@given(st.text("ABéßЖΐ1 '&-,.\"", max_size=99), st.text(max_size=32), st.text(max_size=130), st.booleans())
@example("PUZZLE", "CATEGORY", "", False)
def test_puzzles(text, category, clue, contiguous):
    draft = Draft(PuzzleFile(b"", "X"))
    try:
        draft.add(puzzle := typed_puzzle(text, category, clue))
        draft.convert(contiguous)
    except Refusal:
        return
    assert Draft(PuzzleFile(draft.encode(), "X")).puzzles() == [puzzle]


def test_an_ini_is_never_written_past_the_size_that_is_read(site):
    path = site.root / "etc/VANNA.INI"
    path.write_text(full := "ODDS=2\n" + ";" * 99_990 + "\n")
    assert "over the limit of 100 KB" in site.vanna("config", "set", "PASSES", 3).stderr
    (site.root / "wide.ini").write_bytes(("ODDS=2\n;" + "é" * 60_000).encode("cp1252"))
    assert "over the limit of 100 KB" in site.vanna("config", "load", site.root / "wide.ini").stderr
    assert path.read_text() == full
