"""Other people's lists. Every kind of file is brought down to a `Table`, and each column is given a role.

    reader      the way in, and the one place that chooses a reading, asks, or refuses
    documents   JSON and xlsx, as tables
    outline     text, as lines under headings
    shapes      those lines, as a table: by a delimiter, by labels, so many at a time, or one each
    columns     which column is the puzzle, the category and the clue
    evidence    what `shapes` and `columns` judge by
    not_lists   what is refused by name

A guess is made only of `Options`, the same that a user can give, so an option that is suggested is one that works.
"""
