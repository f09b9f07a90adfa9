"""Lists in the shapes that people have them."""

import io
import json

import openpyxl
import pytest

from box_of_fortune.errors import Refusal
from box_of_fortune.puzzles.importing.reader import read_list
from box_of_fortune.puzzles.importing.reading import Overrides

PAIRS = [
    ("Polar bear", "Arctic"),
    ("Ready, set, go!", "Gym class"),
    ("Crème brûlée", "Arctic"),
    ("Salt & pepper", "Gym class"),
    ("It’s snowing", "Arctic"),
    ("Jumping jacks", "Gym class"),
]
TEXTS = ["POLAR BEAR", "READY SET GO", "CREME BRULEE", "SALT & PEPPER", "IT'S SNOWING", "JUMPING JACKS"]
EXPECTED = sorted(zip(TEXTS, [category.upper() for _, category in PAIRS], strict=True))
GROUPS = {category: [text for text, its in PAIRS if its == category] for _, category in PAIRS}


def lines(template):
    return "".join(template.format(text, category, n) + "\n" for n, (text, category) in enumerate(PAIRS))


def sections(heading):
    return "".join(heading.format(category) + "\n" + "\n".join(texts) + "\n\n" for category, texts in GROUPS.items())


def workbook(sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


SHAPES = {
    "quoted csv": lines('"{0}",{1}'),
    "unquoted commas": lines("{0},{1}"),
    "category first": lines("{1},{0}"),
    "extra columns": lines("{2},{0},{1},1/{2}/99,R1"),
    "comments": "# Source: me\n# Date: today\n" + lines("{0},{1}"),
    "wrapped cell": lines('"{0}",{1}').replace("Polar bear", "Polar\nbear"),
    "fenced json": f"```json\n// mine\n{json.dumps(GROUPS)}\n```\n",
    "in brackets": lines("{0} ({1})"),
    "brackets first": lines("[{1}] {0}"),
    "aligned": lines("{0:<20}{1}"),
    "em dashes": lines("{0} — {1}"),
    "labelled": lines("- puzzle: {0}\n  category: {1}"),
    "foreign header": "Begriff;Kategorie\n" + lines("{0};{1}"),
    "indented": "".join(f"- {name}\n" + "".join(f"  - {text}\n" for text in texts) for name, texts in GROUPS.items()),
    "capitals": sections("{}").replace("Arctic", "ARCTIC").replace("\nGym class", "GYM CLASS"),
    "json lines": "\n".join(json.dumps({"category": c, "correct_answer": t, "wrong": ["No"]}) for t, c in PAIRS),
    "json rows": json.dumps({"tags": ["fun"], "puzzles": [{"category": c, "puzzle": t.split()} for t, c in PAIRS]}),
    "json by word": json.dumps({t: {"hint": "a clue", "category": c} for t, c in PAIRS}),
    "filled down": workbook(
        {"S": [["Category", "Word"], *([c if not n else "", t] for c, ts in GROUPS.items() for n, t in enumerate(ts))]}
    ),
    "tabs": lines("{1}\t{0}"),
    "colons": lines("{1}: {0}"),
    "dashes": lines("{0} - {1}"),
    "header": "Hint;Answer;Topic\n" + lines("some clue {2};{0};{1}"),
    "title lines": "My list, 2020\nTotal: 6\n\nCATEGORY|PUZZLE\n" + lines("{1}|{0}"),
    "html": lines("<b>{0}</b>;{1}").replace("&", "&amp;").replace("è", "&egrave;"),
    "brackets": sections("[{}]\n====="),
    "markdown": sections("# {}").replace("\nP", "\n- P"),
    "colon headings": sections("{}:"),
    "json lists": json.dumps(GROUPS),
    "json objects": json.dumps({"puzzles": [{"id": 1, "phrase": t, "category": c, "hint": "x y"} for t, c in PAIRS]}),
    "json nested": json.dumps({"categories": [{"name": c, "words": texts} for c, texts in GROUPS.items()]}),
    "json pairs": json.dumps(PAIRS),
    "utf-16": lines("{0}\t{1}").encode("utf-16"),
    "windows": lines("{0};{1}").encode("cp1252"),
    "xlsx": workbook({"Sheet": [["A title"], [], ["Category", "Puzzle"], *([c, t] for t, c in PAIRS)]}),
    "xlsx sheets": workbook({category: [[text] for text in texts] for category, texts in GROUPS.items()}),
}


def read(content, name="list.txt", **given):
    return read_list(content.encode() if isinstance(content, str) else content, name, Overrides(**given))


def puzzles(content, name="list.txt", **given):
    return [tuple(puzzle) for _, puzzle in read(content, name, **given).puzzles]


@pytest.mark.parametrize("shape", SHAPES)
def test_an_ordinary_list_needs_no_options(shape):
    assert sorted(puzzles(SHAPES[shape])) == EXPECTED


@pytest.mark.parametrize("template", ["{0}", "{2}. {0}", '"{0}"'])
def test_phrases_alone_keep_their_commas_and_take_the_files_name(template):
    assert puzzles(lines(template), "dir/old_sayings.csv") == [(text, "OLD SAYINGS") for text in TEXTS]


@pytest.mark.parametrize(
    "content",
    [
        "cat,Animal\ndog,Animal\nowl,Animal\neel,Animal\n",
        "Animal: cat, dog, owl, eel\n",
        "cat, dog, owl, eel\n",
        "# my words\n# one a line\ncat\ndog\n# TODO more\nowl\n; old\neel\n",
        "Miss Lee's list\n\na) cat\nb) dog\nc) owl\nd) eel\n",
        "cat (purrs)\ndog (barks a lot)\nowl (hoots)\neel (is long)\n",
    ],
)
def test_a_teachers_word_list(content):
    assert puzzles(content, "animal.txt") == [(word, "ANIMAL") for word in ("CAT", "DOG", "OWL", "EEL")]


def test_phrases_that_end_alike_are_not_cut_at_their_commas():
    content = "Thank you, friend\nGoodbye, friend\nHello, world\nGoodbye, world\n"
    assert puzzles(content)[0] == ("THANK YOU FRIEND", "LIST")


def test_a_category_named_phrase_is_not_taken_for_a_column_name_or_a_container():
    assert puzzles("PHRASE:ONE TWO\nPHRASE:THREE FOUR\n") == [("ONE TWO", "PHRASE"), ("THREE FOUR", "PHRASE")]
    assert puzzles('{"Phrase": ["One two"], "Place": ["Home"]}') == [("ONE TWO", "PHRASE"), ("HOME", "PLACE")]


@pytest.mark.parametrize(
    ("content", "cause", "given", "first"),
    [
        (lines("{0}\n{1}"), "lines alternate", {"layout": "puzzle-then-category"}, EXPECTED[3]),
        (lines("What is number {2}?\n{0}"), "clue and answer", {"layout": "clue-then-answer"}, ("POLAR BEAR", "LIST")),
        ("Big cat;Lion\nSea bird;Gull\nRed fruit;Cherry\n", "clue and answer", {"puzzle_column": 2}, ("LION", "LIST")),
        (
            "Look, no hands\nEasy come, easy go\nWell, I never\n",
            "punctuation",
            {"layout": "phrases"},
            ("LOOK NO HANDS", "LIST"),
        ),
        (sections("{}"), "may be its category", {"layout": "headings"}, EXPECTED[3]),
        (
            "Żółć gęślą jaźń\nMiłość była mała\nŁąka pełna źrebiąt\n".encode("cp1250"),
            "--encoding",
            {"encoding": "cp1250"},
            ("ZOLC GESLA JAZN", "LIST"),
        ),
    ],
)
def test_what_cannot_be_told_is_refused_with_a_way_out_that_works(content, cause, given, first):
    with pytest.raises(Refusal, match=cause):
        read(content)
    assert puzzles(content, **given)[0] == first


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Привет мир\nДобрый день\n", "script"),
        ("Category\nArctic\n", "no puzzles"),
        pytest.param("word\n" * 1_000_002, "over the limit", id="too long"),
        ('{"a": [', "JSON"),
        (b"PK\x03\x04junk", "xlsx"),
    ],
)
def test_what_cannot_be_used_is_refused_with_its_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content)


def test_a_puzzle_is_skipped_with_its_reason_and_never_cut_short():
    content = lines("{1}|{0}") + f"Arctic|Route 66\nArctic|{'LONG ' * 12}\nArctic|Half|of it\nArctic|Ice 🧊\nArctic|\n"
    _, found, skipped = read(content)
    assert len(found) == 6
    reasons = [reason for _, _, reason in sorted(skipped)]
    assert all(
        word in reason
        for word, reason in zip(["'6'", "fit", "extra '|'", "cannot show", "no puzzle"], reasons, strict=True)
    )


def test_import_reports_previews_and_changes_nothing_when_it_fails(site):
    source = site.root / "mine.csv"
    source.write_text(lines("{0},{1}") + "polar  bear,Arctic\nApollo 11,Arctic\n")
    target = site.shared / "NEW.DAT"
    preview = site.vanna("puzzles", "import", source, "--data", "new", "--dry-run").stdout
    assert "comma-separated, puzzles in column 1" in preview
    assert "mine.csv:7: skipped: a duplicate" in preview
    assert "mine.csv:8: skipped: the board cannot show '1'" in preview
    assert not target.exists()
    assert site.json("puzzles", "import", source, "--data", "new")["added"] == 6
    assert site.vanna("verify", "--strict", target).returncode == 0
    before = target.read_bytes()
    assert site.vanna("puzzles", "import", "-", "--data", "new", input=lines("{0}x\n{1}")).returncode == 2
    assert site.vanna("puzzles", "import", "-", "--data", "new", input="Area 51\n").returncode == 1
    assert target.read_bytes() == before


@pytest.mark.parametrize("kind", ["sequential", "csv", "json"])
def test_an_export_imports_again_whole(site, kind):
    for text, category in (("-ISH WORDS", "=SUM(A1)"), ("PLAIN ONE", '"QUOTED" THING')):
        site.vanna("puzzles", "add", "--", text, category)
    exported = site.vanna("puzzles", "export", "--format", kind).stdout
    assert kind != "csv" or "'-ISH WORDS,'=SUM(A1)" in exported
    site.vanna("puzzles", "import", "-", "--data", "COPY", input=exported)
    assert site.json("puzzles", "list", "--data", "COPY") == site.json("puzzles", "list")


def test_valid_utf8_is_never_taken_for_something_else():
    rows = "".join(f"{word},Building,900 m³\n" for word in ("barn", "shed", "silo", "loft"))
    assert len(puzzles("Word,Category,Area in m³\n" + rows)) == 4


def test_a_line_break_that_excel_escaped_is_a_space():
    rows = [["Puzzle", "Category"], ["Polar_x000D_\nbear", "Arctic"]]
    assert puzzles(workbook({"S": rows})) == [("POLAR BEAR", "ARCTIC")]
