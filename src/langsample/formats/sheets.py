"""Delimited text into rows of cells."""

import csv
import io
import re
from collections import Counter

from langsample.transcript import InputError

Cells = list[tuple[int, list[str]]]  # each row with its number


def parse_csv(text: str, file: str) -> Cells:
    """Spreadsheets separate cells by comma, semicolon or tab, as their country has it."""

    def regularity(delimiter: str) -> int:
        rows = csv.reader(text[:20_000].split("\n"), delimiter=delimiter)
        return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)

    text = re.sub(r"\Asep=.\n", "\n", re.sub(r"\r+\n?", "\n", text))
    delimiter = max("\t;,", key=regularity)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    cells: Cells = []
    try:
        number = 1
        for row in reader:
            if any(
                f"\n{delimiter}" in cell or re.search(rf"\n\w{{1,12}}{delimiter}\S", cell)
                for cell in row
            ):
                raise csv.Error("a quotation mark is not closed")
            cells.append((number, row))
            number = reader.line_num + 1
    except csv.Error as error:
        message = f"This table cannot be read: {error}."
        raise InputError(file, message, "Check the quotation marks.", line=number) from error
    return cells
