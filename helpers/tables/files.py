"""Opening a learner's file: its text, or one of its sheets as text."""

import codecs
import io
import re
import warnings
import zipfile
import zlib
from pathlib import Path

import numpy as np
from charset_normalizer import from_bytes
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from helpers.tables.cells import MAYBE_GROUPED
from helpers.tables.lines import as_line
from helpers.tables.notes import listed, quoted

MAX_BYTES = 250_000_000
MAX_CELLS = 50_000_000
STRETCH = 2**20
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
# Two ASCII bytes at an even place end on a whole letter in each of those encodings.
WHOLE_LETTERS = re.compile(rb"(?:(?![\0-\x7f]{2})..)*+.{0,2}", re.S)
NOT_A_TABLE = re.compile(
    rb'%PDF|\s*(<[!?]|<html|<table|\{\s*["}]|\{\\rtf|\[\s*[{\[])|.*?[\x00-\x08]', re.I | re.S
)
SAVE_AGAIN = "Save the table as CSV or as an Excel workbook (.xlsx)."
NOT_TEXT = f"This is not a table, or it is in a rare encoding that needs encoding=. {SAVE_AGAIN}"


def _locate(path: str | Path) -> Path:
    """The file that a typed or pasted path means."""
    file = Path(path)
    if not file.exists():
        file = Path(str(path).strip().strip("\"'\u201c\u201d\u2018\u2019")).expanduser()
    if file.is_dir():
        raise ValueError("This is a folder. Give the path of a file in it.")
    if not file.is_file():
        if re.search(r"[\a\b\f\n\r\t\v]", str(path)):
            raise ValueError('There is no such file. Write a Windows path as r"C:\\data\\a.csv".')
        nearby = [quoted(near.name) for near in sorted(file.parent.glob("*")) if _alike(near, file)]
        advice = f"That folder has {listed(nearby)}." if nearby else "Check its name and folder."
        raise ValueError(f"There is no such file. {advice}")
    return file


def _alike(near: Path, file: Path) -> bool:
    tables = {".csv", ".tsv", ".xlsx", ".xls"}
    return near.suffix.lower() in tables or near.stem.lower() == file.stem.lower()


def contents(path: str | Path) -> tuple[Path, memoryview]:
    try:
        file = _locate(path)
        _check_size(file.stat().st_size, "The file is")
        return file.absolute(), np.fromfile(file, np.uint8).data
    except (OSError, RuntimeError) as error:
        cause = getattr(error, "strerror", error)
        raise ValueError(f"The file cannot be opened: {cause}.") from None


def _check_size(size: int, subject: str) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"{subject} {size / 1e6:,.0f} MB, past the limit of {MAX_BYTES / 1e6:,.0f} MB. "
            "Save fewer rows or columns."
        )


def as_utf8(data: memoryview, encoding: str | None) -> memoryview:
    """The text in UTF-8, with line feeds between its lines: `data` itself, if it is that."""
    if not encoding:
        match = from_bytes(_telling_part(data), cp_isolation=ENCODINGS, threshold=1).best()
        if not match:
            raise ValueError(NOT_TEXT)
        encoding = match.encoding
    if codecs.lookup(encoding).name != "utf-8":
        data = memoryview(str(data, encoding).encode("utf-8"))
    if NOT_A_TABLE.match(bytes(data[:1000]).removeprefix(codecs.BOM_UTF8)):
        raise ValueError(NOT_TEXT)
    mend = data[-1:] == b"\x1a"
    for at in range(0, len(data), STRETCH):
        letters = np.asarray(data[at : at + STRETCH + 1])
        if letters.min() == 0:
            raise ValueError(NOT_TEXT)
        returns = letters[:-1] == ord("\r")
        mend = mend or (returns.any() and (returns & (letters[1:] != ord("\n"))).any())
    if mend:
        text = bytes(data).rstrip(b"\x1a").replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n")
        data = memoryview(text.replace(b"\r", b"\n"))
    return data


def _telling_part(data: memoryview) -> bytes:
    """The first stretch that is not all ASCII, however far down: only that shows the encoding."""
    starts = range(0, len(data), STRETCH)
    start = next((at for at in starts if np.asarray(data[at : at + STRETCH]).max() > 127), 0)
    rest = next(WHOLE_LETTERS.finditer(data, start + STRETCH))
    return bytes(data[start : rest.end()])


def sheet_text(data: memoryview, sheet: str | None, notes: list[str]) -> memoryview:
    """The chosen sheet, or the only one in use, with tabs between its cells."""
    try:
        if data[:4] == ZIP:
            _check_archive(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        # The newest calamine asks for an argument, about merged cells, that older ones refuse.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            name = _only_sheet(book, notes) if sheet is None else _named_sheet(book, sheet)
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError):
        raise ValueError(
            f"This is not a workbook, or it is damaged or has a password. {SAVE_AGAIN}"
        ) from None
    return memoryview(b"".join(as_line(map(_as_text, row), "\t") for row in rows))


def _as_text(cell: object) -> str:
    text = str(cell)
    if not isinstance(cell, float):
        return text
    # A stored 1.234 is certain, unlike the same letters typed as text. A last zero says so.
    return text + "0" if MAYBE_GROUPED.fullmatch(text) else text.removesuffix(".0")


def _check_archive(archive: zipfile.ZipFile) -> None:
    _check_size(sum(part.file_size for part in archive.infolist()), "The workbook unpacks to")
    if "xl/workbook.xml" not in archive.namelist():
        raise ValueError(f"This is not an Excel workbook. If it is a zip, unpack it. {SAVE_AGAIN}")
    for name in archive.namelist():
        if name.startswith("xl/worksheets/") and name.endswith(".xml"):
            _check_extent(archive.read(name))


def _check_extent(xml: bytes) -> None:
    """A sheet is loaded as a full rectangle, so one far-off cell could use up all memory."""
    columns, height = set(), 0
    for cell in re.finditer(rb' r="([A-Z]{1,3})(\d+)"[^>/]*>', xml):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    last = max(columns, key=lambda letters: (len(letters), letters), default=b"")
    if height * sum((code - 64) * 26**i for i, code in enumerate(reversed(last))) > MAX_CELLS:
        raise ValueError(
            f"A sheet reaches to cell {last.decode()}{height}, past the limit of "
            f"{MAX_CELLS:,} cells. Copy the table alone into a new workbook."
        )


def _only_sheet(book: CalamineWorkbook, notes: list[str]) -> str:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    loaded = {sheet.name: book.get_sheet_by_name(sheet.name) for sheet in sheets}
    used = [sheet for sheet in sheets if loaded[sheet.name].height]
    visible = [sheet for sheet in used if sheet.visible == SheetVisibleEnum.Visible]
    names = [sheet.name for sheet in visible or used]
    longest = max(names, key=lambda name: loaded[name].height, default="")
    if len(names) > 1 and [name for name in names if not _holds_notes(loaded[name])] == [longest]:
        names = [longest]
    if not names:
        raise ValueError("The workbook is empty.")
    if len(names) > 1:
        raise ValueError(
            f"The workbook has several sheets: {', '.join(map(quoted, names))}. "
            f"Choose one, as in sheet={longest!r}."
        )
    if len(used) > 1:
        others = listed(quoted(sheet.name) for sheet in used if sheet.name != names[0])
        notes.append(f"Read the sheet {quoted(names[0])} and skipped {others}.")
    return names[0]


def _holds_notes(sheet: CalamineSheet) -> bool:
    return sheet.width == 1 and all(isinstance(row[0], str) for row in sheet.to_python())


def _named_sheet(book: CalamineWorkbook, sheet: str) -> str:
    for name in book.sheet_names:
        if name.strip().casefold() == str(sheet).strip().casefold():
            return name
    names = ", ".join(map(quoted, book.sheet_names))
    raise ValueError(f"There is no sheet named {quoted(str(sheet))}. The sheets are {names}.")
