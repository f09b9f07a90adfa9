"""`vanna puzzles`."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import wraps
from itertools import compress
from operator import not_
from pathlib import Path
from typing import Any

import click

from ..errors import Refusal
from ..game.board import Puzzle, gist
from ..puzzles import export as exports
from ..puzzles import search as searching
from ..puzzles.draft import Draft
from ..puzzles.file import PuzzleFile
from ..puzzles.importing.parts import Skip
from ..puzzles.rules import tidy, typed_puzzle
from ..store import bitmap, config, index
from ..store.access import requested, to_manage
from ..store.puzzle_store import PuzzleStore, locate
from ..store.site import shell_account
from ..text import count, excerpt
from . import importing
from .caller import STANDARD_INPUT, Caller, json_option, user_option, yes_option

_PREVIEW = 10
_LENGTHS = ((1, 12), (13, 24), (25, 36), (37, 49), (50, 96))

data_option = click.option("--data", metavar="NAME", help="The file's root name, in place of the DATA setting.")


@click.group()
def puzzles() -> None:
    """Manage a puzzle file: the site's in the shell, your own over SSH."""


def on_store(command: Callable[..., object]) -> Callable[..., object]:
    """Gives the command its caller and the file that --data and --user mean."""

    @data_option
    @user_option
    @wraps(command)
    def with_store(data: str | None, user: str | None, **arguments: Any) -> object:
        caller: Caller = click.get_current_context().obj
        return command(caller, to_manage(caller.site, caller.subject(user), data, own=bool(user)), **arguments)

    return with_store


def _label(store: PuzzleStore) -> str:
    return f"{store.owner.name}'s {store.path.name}" if store.owner else f"the SHARED {store.path.name}"


def _existing(store: PuzzleStore) -> PuzzleFile:
    if store.owner and not store.path.exists():
        raise Refusal(f"{store.owner.name} has no puzzle file {store.path.name}, and the shared ones are the sysop's")
    return store.read()


def _show(caller: Caller, file: PuzzleFile, indexes: Sequence[int], as_json: bool) -> None:
    data = [{"number": at + 1, **_record(file[at])} for at in indexes if as_json]
    caller.report(as_json, data, (f"{at + 1:>6}  {_line(file[at])}" for at in indexes))


def _record(puzzle: Puzzle) -> dict[str, str]:
    return dict(zip(exports.COLUMNS, puzzle, strict=True))


def _line(puzzle: Puzzle) -> str:
    return f"{puzzle.text:<49}  {puzzle.category}" + (puzzle.clue and f": {puzzle.clue}")


def _pick(file: PuzzleFile, which: str) -> Puzzle:
    if which.isascii() and which.isdigit() and len(which) < 10:
        if 1 <= int(which) <= len(file):
            return file[int(which) - 1]
        raise Refusal(f"{file.name} has no puzzle number {which}: it has {len(file):,}")
    key = gist(tidy(which))
    if (at := next((at for at, text in enumerate(file.texts) if gist(text) == key), None)) is None:
        raise Refusal(f"'{excerpt(which)}' is not in {file.name}")
    return file[at]


def _how_to_play(caller: Caller, store: PuzzleStore) -> str:
    if locate(caller.site, store.owner, config.read(caller.site, store.owner).settings.data).path != store.path:
        return f"To play it: config set DATA {store.name}"
    return (
        f"Your games now use your own {store.path.name}; `puzzles drop --data {store.name}` undoes that."
        if store.owner
        else "The site's games use it now."
    )


@puzzles.command("list")
@json_option
@on_store
def list_(caller: Caller, store: PuzzleStore, as_json: bool) -> None:
    """Every puzzle, with its number."""
    file = _existing(store)
    _show(caller, file, range(len(file)), as_json)


@puzzles.command()
@click.argument("words", nargs=-1, required=True)
@json_option
@on_store
def search(caller: Caller, store: PuzzleStore, words: tuple[str, ...], as_json: bool) -> None:
    """Puzzles whose text, category or clue holds the words."""
    file = _existing(store)
    _show(caller, file, searching.search(file, " ".join(words)), as_json)


@puzzles.command()
@click.argument("text")
@click.argument("category")
@click.argument("clue", default="")
@click.option("--clue", "named_clue", metavar="CLUE", help="Shown with the category.")
@on_store
def add(caller: Caller, store: PuzzleStore, text: str, category: str, clue: str, named_clue: str | None) -> None:
    """Add a puzzle, making the file if need be."""
    puzzle, new_file = typed_puzzle(text, category, named_clue or clue), not store.path.exists()
    note = store.add(puzzle)
    caller.changed(
        f"Added {puzzle.text} ({puzzle.category}) to {store.path.name}.",
        note,
        *([_how_to_play(caller, store)] if new_file else []),
        logged=_label(store),
    )


@puzzles.command()
@click.argument("which")
@click.argument("text", required=False)
@click.argument("category", required=False)
@click.option("--category", "only_category", metavar="CATEGORY", help="Change just this.")
@click.option("--clue", help="Change this; an empty one takes it away.")
@on_store
def edit(
    caller: Caller,
    store: PuzzleStore,
    which: str,
    text: str | None,
    category: str | None,
    only_category: str | None,
    clue: str | None,
) -> None:
    """Change a puzzle. WHICH is its number or its text."""
    if not (text or only_category) and clue is None:
        raise click.UsageError("Give the new text, --category or --clue.")
    old = _pick(_existing(store), which)
    new = typed_puzzle(text or old.text, only_category or category or old.category, old.clue if clue is None else clue)
    with store.changing() as draft:
        draft.replace(old, new)
    caller.changed(f"Changed {old.text} to {new.text} ({new.category}).", draft.upgrade_note, logged=_label(store))


@puzzles.command()
@click.argument("which")
@on_store
def delete(caller: Caller, store: PuzzleStore, which: str) -> None:
    """Delete a puzzle. WHICH is its number or its text."""
    puzzle = _pick(_existing(store), which)
    with store.changing() as draft:
        draft.delete(puzzle)
    caller.changed(f"Deleted {puzzle.text}.", logged=_label(store))


@puzzles.command("import")
@click.argument("name", metavar="FILE")
@click.option("--dry-run", is_flag=True, help="Show what would be added, and change nothing.")
@click.option("--language", metavar="CODE", help="Such as es or de: it picks the computers' dictionary.")
@importing.options
@json_option
@on_store
def import_(
    caller: Caller, store: PuzzleStore, name: str, dry_run: bool, as_json: bool, language: str | None, **given: Any
) -> int:
    """Add a list: a table, terms and definitions, phrases, [Category] sections, JSON or xlsx."""
    if language and not re.fullmatch("[a-z]{2,3}", language := language.lower()):
        raise Refusal("--language takes a code such as es, de or ru")
    found = importing.read(caller, name, given, may_ask=not as_json)
    new = [puzzle for _, puzzle in found.puzzles]
    with nullcontext(Draft(store.read_or_empty())) if dry_run or not new else store.changing() as draft:
        fresh = draft.add_new(new)
        draft.language = language or draft.language or found.language
    kept = list(compress(new, fresh))
    duplicates = [Skip(line, puzzle.text, "a duplicate") for line, puzzle in compress(found.puzzles, map(not_, fresh))]
    left_out = sorted(found.skipped + duplicates)
    lines = [
        f"Read {STANDARD_INPUT if name == '-' else name} as: {found.how}.",
        *(f"{name}:{line}: skipped: {reason}: {excerpt(text)}" for line, text, reason in left_out),
        *(f"  {_line(puzzle)}" for puzzle in kept[: _PREVIEW if dry_run else 3]),
        f"{'Would add' if dry_run else 'Added'} {count(len(kept), 'puzzle')} to {store.path.name}; "
        f"{count(len(duplicates), 'duplicate')}, {len(found.skipped):,} skipped.",
        found.about_shortening,
        draft.upgrade_note,
        *importing.language_note(draft.language, kept),
        *([_how_to_play(caller, store)] if kept and not dry_run else []),
    ]
    data = {
        "file": name,
        "read_as": found.how,
        "added": len(kept),
        "duplicates": len(duplicates),
        "skipped": [
            {"line": line, "text": excerpt(text, 200), "reason": reason} for line, text, reason in left_out if as_json
        ],
        "preview": list(map(_record, kept[:_PREVIEW])),
        "format": draft.format,
        "dry_run": dry_run,
    }
    caller.report(as_json, data, filter(None, lines))
    if kept and not dry_run:
        caller.changed(logged=_label(store), quietly=as_json)
    return 0 if new else 1


@puzzles.command()
@click.option(
    "--format",
    "kind",
    type=click.Choice(exports.FORMATS, case_sensitive=False),
    default="sequential",
    show_default=True,
)
@click.option("--json", "as_json", is_flag=True, help="The same as --format json.")
@on_store
def export(caller: Caller, store: PuzzleStore, kind: str, as_json: bool) -> None:
    """Print the puzzles."""
    file = _existing(store)
    caller.write([exports.export(file, "json" if as_json else kind)])
    caller.warn(
        *(
            [f"vanna: {count(len(file.skipped), 'unplayable line')} left out; `verify` lists them"]
            if file.skipped
            else []
        )
    )


@puzzles.command()
@click.option(
    "--to",
    type=click.Choice(["sequential", "contiguous"], case_sensitive=False),
    help="Otherwise, the one that it is not.",
)
@click.option("--originals", type=click.IntRange(0), metavar="N", help="How many, from the top, NEWPUZ skips.")
@on_store
def convert(caller: Caller, store: PuzzleStore, to: str | None, originals: int | None) -> None:
    """Change the file's format, in place."""
    _existing(store)
    with store.changing() as draft:
        draft.convert(to == "contiguous" if to else not draft.contiguous)
        draft.originals = draft.originals if originals is None else originals
    caller.changed(f"{store.path.name} is now {'contiguous' if draft.contiguous else 'sequential'}.")


@puzzles.command()
@data_option
@user_option
@json_option
@click.pass_obj
def stats(caller: Caller, data: str | None, user: str | None, as_json: bool) -> None:
    """Categories, lengths and how much is used."""
    store, path = _in_play(caller, data, user)
    file = store.read()
    identity, hashes, _ = index.read(store.index_path)
    used = (
        (bitmap.Bitmap(path).used(identity) & index.Deck(file, identity, hashes).everything).bit_count()
        if path and path.exists()
        else 0
    )
    categories = dict(Counter(file.categories).most_common())
    sizes = Counter(map(len, file.texts))
    lengths = {f"{low}-{high}": sum(sizes[size] for size in range(low, high + 1)) for low, high in _LENGTHS}
    kind = "contiguous" if file.contiguous else "sequential"
    lines = [
        f"{file.name}: {kind}, {count(len(file), 'puzzle')}, {used:,} used ({used / max(len(file), 1):.0%})",
        "",
        "Characters",
    ]
    lines += [*(f"{number:>8,}  {name}" for name, number in lengths.items()), "", "Categories"]
    lines += [f"{number:>8,}  {name}" for name, number in categories.items()]
    caller.report(
        as_json,
        {
            "file": file.name,
            "format": kind,
            "language": file.language,
            "puzzles": len(file),
            "used": used,
            "lengths": lengths,
            "categories": categories,
        },
        lines,
    )


@puzzles.command()
@data_option
@user_option
@click.pass_obj
def reset(caller: Caller, data: str | None, user: str | None) -> None:
    """Mark every puzzle unused, and start a hosted list from the top."""
    store, path = _in_play(caller, data, user)
    store.read()
    if path and path.parent == store.path.parent and not store.owner:
        caller.needs_sysop("resetting the shared bitmap")
    for marks in (path, store.hosted_path(caller.subject(user) or shell_account(None))):
        if marks and marks.exists():
            with caller.site.locked(marks):
                marks.unlink(missing_ok=True)
    caller.changed(f"Every puzzle in {store.path.name} is unused again.")


def _in_play(caller: Caller, data: str | None, user: str | None) -> tuple[PuzzleStore, Path | None]:
    """The file and bitmap that games use. Neither command that asks shows an answer."""
    account = caller.subject(user)
    store = requested(caller.site, account, data)
    return store, store.bitmap_path(None if config.read(caller.site, account).settings.global_ else account)


@puzzles.command()
@yes_option
@on_store
def drop(caller: Caller, store: PuzzleStore, yes: bool) -> None:
    """Delete a whole puzzle file. A copy of a shared one is kept."""
    what = _label(store)
    if not yes:
        caller.confirm(f"Delete {what}, with {count(len(_existing(store)), 'puzzle')}?")
    copy = store.remove()
    caller.changed(f"Deleted {what}." + (f" A copy is kept as {copy.name}." if copy else ""))
