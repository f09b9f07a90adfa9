"""Lists in the shapes that people have them."""

import io
import json
import shlex
from pathlib import Path

import openpyxl
import pytest
from harness import on_a_terminal

from box_of_fortune.errors import Refusal
from box_of_fortune.puzzles.importing.parts import Options, Unsure
from box_of_fortune.puzzles.importing.reader import read_list

LISTS = Path(__file__).parent / "lists"
PAIRS = [
    ("Polar bear", "Arctic"),
    ("Ready, set, go!", "Gym class"),
    ("Crème brûlée", "Arctic"),
    ("Salt & pepper", "Gym class"),
    ("It’s snowing", "Arctic"),
    ("Jumping jacks", "Gym class"),
]
TEXTS = ["POLAR BEAR", "READY, SET, GO!", "CRÈME BRÛLÉE", "SALT & PEPPER", "IT'S SNOWING", "JUMPING JACKS"]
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
    "spaced": "puzzle, category, clue\n" + lines('"{0}", {1},'),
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
    return read_list(content.encode() if isinstance(content, str) else content, name, Options(**given))


def puzzles(content, name="list.txt", **given):
    return [puzzle[:2] for _, puzzle in read(content, name, **given).puzzles]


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
        "Spelling words\n1 cat\n2 dog\n3 owl\n4 eel\n",
        "1. cat     3. owl\n2. dog     4. eel\n",
    ],
)
def test_a_teachers_word_list(content):
    assert sorted(puzzles(content, "animal.txt")) == [(word, "ANIMAL") for word in ("CAT", "DOG", "EEL", "OWL")]


TERMS = {
    "H2O": "What we drink, as a formula",
    "el año": "Twelve months in a row",
    "Apollo 11": "Went to the Moon in 1969",
}


@pytest.mark.parametrize(
    ("top", "template"),
    [
        *(("", "{0}" + mark + "{1}\n") for mark in ("\t", ",", ";", ": ", " - ", " – ", " = ", "/////", " :: ")),
        ("", "{0} ({1})\n"),
        ("", "{0},{1};"),
        ("", "- **{0}** (n.): {1}\n"),
        ("", "Q: {1}\nA: {0}\n\n"),
        ("", "### {0}\n- Meaning: {1}\n- Example: I like {0}.\n"),
        ("#separator:tab\n#html:true\n#guid column:1\n", "x7Gq\t{0}\t<div>{1}</div>\n"),
        ("Unit 4 words,,\n,,\nPage,Meaning,Term,Example\n", '7,"{1}",{0},I like {0}\n'),
        ("Question,Answer 1,Answer 2,Correct answer(s)\n", '"{1}",Not this,{0},2\n'),
        ("| Слово | Значение |\n|---|---|\n", "| {0} | {1} |\n"),
    ],
)
def test_a_term_with_a_definition_is_a_puzzle_with_a_clue(top, template):
    found = read(top + "".join(template.format(*pair) for pair in TERMS.items()))
    assert [(text, clue) for _, (text, _, clue) in found.puzzles] == [(a.upper(), b) for a, b in TERMS.items()]


@pytest.mark.parametrize(
    ("name", "number", "first"),
    [
        ("vocab.csv", 10, ("PEÑA", "VOCAB", "a large rock")),
        ("term-clue.csv", 3, ("OSMOSIS", "TERM CLUE", "Water crossing a membrane")),
        ("umlauts.txt", 3, ("FÜNF MÜDE BÄREN", "UMLAUTS", "")),
        ("comma-sentences.txt", 6, ("WER RASTET, DER FRIERT.", "COMMA SENTENCES", "")),
        ("anki-five-cards.txt", 5, ("HARBOR", "COAST", "a place for boats")),
        ("board-rows.csv", 6, ("A RUSTY OLD GARDEN GATE", "THING", "")),
        ("key-value-header.csv", 6, ("DANUBE", "RIVERS", "")),
        ("headings-with-meanings.md", 5, ("HOLD YOUR HORSES", "HEADINGS WITH MEANINGS", "To wait a moment.")),
    ],
)
def test_lists_of_kinds_that_people_bring(site, name, number, first):
    assert site.json("puzzles", "import", LISTS / name, "--data", "NEW")["added"] == number
    assert tuple(site.json("puzzles", "list", "--data", "NEW")[0].values()) == (1, *first)


def test_it_says_what_it_did_with_every_column():
    how = read("No,Word,Hint,Example\n1,cat,purrs,A cat sat\n2,dog,barks,A dog ran\n").how
    assert (
        "column 1 (No) left out, puzzles in column 2 (Word), clues in column 3 (Hint), column 4 (Example) left" in how
    )


def test_a_category_named_phrase_is_not_taken_for_a_column_name_or_a_container():
    assert puzzles("PHRASE:ONE TWO\nPHRASE:THREE FOUR\n") == [("ONE TWO", "PHRASE"), ("THREE FOUR", "PHRASE")]
    assert puzzles('{"Phrase": ["One two"], "Place": ["Home"]}') == [("ONE TWO", "PHRASE"), ("HOME", "PLACE")]


@pytest.mark.parametrize(
    ("content", "cause", "first"),
    [
        (lines("{0}\n{1}"), "lines alternate", "POLAR BEAR | ARCTIC"),
        (lines("{2}. What is number {2}?\n   Answer: {0}"), "lines alternate", "POLAR BEAR | LIST | What is number 0?"),
        (lines("{0}\nClue number {2}\n{1}"), "lines alternate", "POLAR BEAR | ARCTIC | Clue number 0"),
        ("Spanish,English\nel año,year\nel gato,cat\n", "more than one column", "EL AÑO | LIST | year"),
        (
            "die Straße\tstreet\ndas Mädchen\tgirl\nder Bär\tbear\n",
            "more than one column",
            "DIE STRASSE | LIST | street",
        ),
        ("Thing,A RUSTY,GATE\nThing,PAPER,LAMP\nThing,WOOLLY,HAT\n", "more than one column", "A RUSTY GATE | THING"),
        ("Look, no hands\nEasy come, easy go\nWell, I never\n", "punctuation", "LOOK, NO HANDS | LIST"),
        ("Thank you, friend\nGoodbye, friend\nHello, world\nBye, world\n", "punctuation", "THANK YOU, FRIEND | LIST"),
        ("Wetter\nRain-Regen\nSnow-Schnee\nFog-Nebel\nIce-Eis\n", "punctuation", "RAIN | LIST | Regen"),
        (sections("{}"), "may be its category", "POLAR BEAR | ARCTIC"),
        ("Żółć gęślą jaźń\nMiłość była mała\n".encode("cp1250"), "Windows-1252", "Żółć gęślą jaźń"),
        ("Привет мир\nДобрая весть\n".encode("cp1251"), "Windows-1252", "Привет мир"),
        ("Καλημέρα κόσμε\nΚαλή όρεξη\n".encode("cp1253"), "Windows-1252", "Καλημέρα κόσμε"),
    ],
)
def test_what_cannot_be_told_is_refused_and_each_option_gives_what_was_shown(site, content, cause, first):
    with pytest.raises(Unsure, match=cause) as refusal:
        read(content)
    assert first in [choice.preview[0] for choice in refusal.value.choices]
    (source := site.root / "list.txt").write_bytes(content.encode() if isinstance(content, str) else content)
    for choice in refusal.value.choices[:3]:
        shown = site.json("puzzles", "import", source, "--dry-run", *shlex.split(choice.flags))["preview"][0]
        assert " | ".join(filter(None, shown.values())).upper().startswith(choice.preview[0].upper())


async def test_on_a_terminal_it_shows_the_readings_and_asks(site):
    (source := site.root / "words.csv").write_text("Spanish,English\nel año,year\nel gato,cat\n")
    refused = site.vanna("puzzles", "import", source, "--data", "NEW")
    assert (refused.returncode, "--puzzle-column 2" in refused.stderr) == (2, True)
    asking, _ = await on_a_terminal(site, "puzzles", "import", source, "--data", "NEW")
    await asking.see(r"(?s)2\. .*YEAR \| WORDS \| el año.*Which is right")
    await asking.press("2\r", "Added 2 puzzles")
    assert (site.shared / "NEW.DAT").read_text() == "2;FORMAT=2\nYEAR,WORDS,el año\nCAT,WORDS,el gato\n"
    await asking.exit_status()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("你好世界\n早上好\n", "cannot show"),
        pytest.param("word\n" * 1_000_002, "over the limit", id="too long"),
        ('{"a": [', "JSON"),
        (b"PK\x03\x04junk", "xlsx"),
        (b"%PDF-1.4\nwords\n", "a PDF"),
        ('WORDS = [\n    "walnut", "almond",\n]\n', "program source"),
        ("const lists = {\n  'Garden': ['HOSE'],\n};\n", "program source"),
        ('<?xml version="1.0"?>\n<list><item>Hammer</item></list>\n', "XML"),
        (
            "It was late. The rain had not stopped since noon, and all the\nroads were out.\n",
            "prose",
        ),
        ("1,2,3\n4,5,6\n", "no column holds words"),
        ("il neige\tit snows\nil pleut\tit rains\nElle chante bien\nNous dansons\nIl dort\n", "no way of reading it"),
    ],
)
def test_what_cannot_be_used_is_refused_with_its_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content)


def test_a_puzzle_is_skipped_with_its_reason_and_never_cut_short():
    content = lines("{1}|{0}") + f"Arctic|{'LONG ' * 22}\nArctic|Half|of it\nArctic|Ice 🧊\nArctic|\n"
    found = read(content)
    assert len(found.puzzles) == 6
    reasons = [reason for _, _, reason in sorted(found.skipped)]
    assert all(map(str.__contains__, reasons, ["fit", "a column too many", "cannot show", "no puzzle"]))
    assert len(reasons) == 4


def test_import_reports_previews_and_changes_nothing_when_it_fails(site):
    source = site.root / "mine.csv"
    source.write_text(lines("{0},{1}") + "polar  bear,Arctic\nFill the ___,Arctic\n")
    target = site.shared / "NEW.DAT"
    preview = site.vanna("puzzles", "import", source, "--data", "new", "--dry-run").stdout
    assert "comma-separated, puzzles in column 1" in preview
    assert "mine.csv:7: skipped: a duplicate" in preview
    assert "mine.csv:8: skipped: the board cannot show '_'" in preview
    assert not target.exists()
    assert site.json("puzzles", "import", source, "--data", "new")["added"] == 6
    assert site.vanna("verify", "--strict", target).returncode == 0
    before = target.read_bytes()
    assert site.vanna("puzzles", "import", "-", "--data", "new", input=lines("{0}x\n{1}")).returncode == 2
    assert site.vanna("puzzles", "import", "-", "--data", "new", input="1984\n").returncode == 1
    assert target.read_bytes() == before


@pytest.mark.parametrize("kind", ["sequential", "csv", "json"])
def test_an_export_imports_again_whole(site, kind):
    for puzzle in (
        ("-ISH WORDS", "=SUM(A1)"),
        ("PLAIN ONE", '"QUOTED" THING', "'=1, <b>or</b> &amp;"),
        ("1. FC KÖLN", "SPORT, MOSTLY", '"Rot" und weiß'),
        ("# ПРИВЕТ, МИР!", "ФРАЗА", "- a greeting (n.)"),
    ):
        assert site.vanna("puzzles", "add", "--", *puzzle).returncode == 0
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


def test_a_line_of_nothing_but_markup_is_skipped():
    found = read_list(b"Polar bear\n<b></b>\nJumping jacks\n", "x", Options())
    assert [puzzle.text for _, puzzle in found.puzzles] == ["POLAR BEAR", "JUMPING JACKS"]


def test_it_says_when_it_has_shortened_a_category(site):
    rows = "Puzzle,Category\nred fox,Animals that you might meet in a wood at night\nblue whale,Animals\n"
    assert "Shortened 1 category to 30 characters." in site.vanna("puzzles", "import", "-", input=rows).stdout
