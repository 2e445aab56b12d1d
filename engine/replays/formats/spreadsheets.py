"""Tables of replays: CSV, Parquet and workbooks.

`read_table` holds every cell as a Python string, which millions of plays cannot afford. CSV is
parsed by pyarrow instead, once the separator and the header have been found in the first lines.
"""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from engine.errors import InputError
from engine.progress import Progress
from engine.replays.archives import MOST_UNPACKED_MEGABYTES
from engine.replays.formats.card_lists import read_card_lists
from engine.replays.formats.columns import find_header, is_header, lists_cards
from engine.replays.rows import TEXT, FileLog, OverLimit, check_plays, frame_of, rows_of, table_of
from engine.replays.values import first_by_coin
from engine.tabular.files import MEGABYTE
from engine.tabular.tables import HEADER_SEARCH_ROWS, detect_delimiter, read_table

_SAMPLED_LINES = 300
_HEAD = MEGABYTE // 4
_PARQUET_BATCH = 16_384
_BLOCK = 4 * MEGABYTE
_MOST_RAGGED_ROWS = 2_000_000
# A line, or several if a cell that is quoted from its start to its end has a break in it.
_RECORD = re.compile(rb'(?:(?<![^,;|\s])"(?:[^"]|"")*+"(?![^,;|\s])|[^\r\n])*+(?:\r\n?|\n|$)')


def read_csv(
    content: bytes, chosen: Mapping[str, str], log: FileLog, progress: Progress
) -> pd.DataFrame:
    head = content[:_HEAD]
    first = list(islice(_RECORD.finditer(head), _SAMPLED_LINES))
    texts = [line[0].decode(errors="ignore") for line in first]
    # The header tells best, since a list of cards has separators of its own.
    header = next(filter(is_header, texts[:HEADER_SEARCH_ROWS]), "")
    delimiter = detect_delimiter(header or "".join(texts))
    lines = [_cells(text, delimiter) for text in texts]
    index, roles = find_header(lines[:HEADER_SEARCH_ROWS], chosen)
    body = pa.py_buffer(content)[first[index].end() :]
    widths = Counter(len(line) for line in lines[index:] if len(line) > max(roles.values()))
    # Were an unclosed quote allowed to span lines, it would swallow the rest of the file.
    layout = pyarrow.csv.ParseOptions(
        delimiter=delimiter, newlines_in_values=content.count(b'"') % 2 == 0
    )
    table = _parse(body, layout, widths.most_common(1)[0][0], roles, progress)
    return _rows(table, log)


def read_workbook(content: bytes, chosen: Mapping[str, str], log: FileLog) -> pd.DataFrame:
    sheet = read_table(content)
    log.notes += sheet.notes
    with sheet.naming_sheet():
        index, roles = find_header([row.cells for row in sheet.rows[:HEADER_SEARCH_ROWS]], chosen)
    lines = ([row[column] for column in roles.values()] for row in sheet.rows[index + 1 :])
    return _rows(table_of(lines, list(roles)), log)


def read_parquet(content: bytes, chosen: Mapping[str, str], log: FileLog) -> pd.DataFrame:
    from pyarrow import parquet

    try:
        file = parquet.ParquetFile(pa.BufferReader(content))
        check_plays(file.metadata.num_rows)
        headers = file.schema_arrow.names
        _, roles = find_header([headers], chosen)
        wanted = [headers[column] for column in roles.values()]
        schema = pa.schema([(role, TEXT) for role in roles])
        batches, size = [], 0
        for batch in file.iter_batches(columns=wanted, batch_size=_PARQUET_BATCH):
            size += batch.nbytes
            if size > MOST_UNPACKED_MEGABYTES * MEGABYTE:
                raise OverLimit("The Parquet file unpacks to over 2 GB; use the latest games only.")
            batches.append(pa.record_batch([_as_text(batch[h]) for h in wanted], schema=schema))
    except (pa.ArrowException, OSError, UnicodeError, KeyError) as error:
        raise InputError("The Parquet file is damaged or cut short; export it again.") from error
    return _rows(pa.Table.from_batches(batches, schema), log)


def _rows(table: pa.Table, log: FileLog) -> pd.DataFrame:
    frame = frame_of(table)
    if "coin" in frame and "first" not in frame:
        frame["first"] = frame["coin"].map(first_by_coin).astype("category")
    return rows_of(read_card_lists(frame, log)) if lists_cards(table.column_names) else frame


def _as_text(column: pa.Array) -> pa.Array:
    if pa.types.is_nested(column.type):
        column = pa.array([json.dumps(cell or [], default=str) for cell in column.to_pylist()])
    return column.cast(pa.string()).fill_null("").dictionary_encode()


def _parse(
    body: pa.Buffer,
    layout: pyarrow.csv.ParseOptions,
    width: int,
    roles: Mapping[str, int],
    progress: Progress,
) -> pa.Table:
    names = [str(column) for column in range(width)]
    wanted = [names[column] for column in roles.values()]
    ragged: list[str] = []

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        ragged.append(row.text)
        return "skip" if len(ragged) <= _MOST_RAGGED_ROWS else "error"

    layout.invalid_row_handler = set_aside
    batches, count = [], 0
    try:
        reader = pyarrow.csv.open_csv(
            pa.BufferReader(body if body.size else b"\n"),
            pyarrow.csv.ReadOptions(column_names=names, block_size=_BLOCK, use_threads=False),
            layout,
            pyarrow.csv.ConvertOptions(
                include_columns=wanted, column_types=dict.fromkeys(wanted, TEXT)
            ),
        )
        for batch in reader:
            batches.append(batch.rename_columns(list(roles)))
            count += batch.num_rows
            check_plays(count)
            progress(0.8 * min(len(batches) * _BLOCK / (body.size + 1), 1))
    except pa.ArrowException as error:
        raise InputError(
            "The rows do not line up with the header; look for an unclosed quotation mark, "
            "or save the table again as CSV."
        ) from error
    mended = table_of(_mend(ragged, layout.delimiter, list(roles.values())), list(roles))
    return pa.Table.from_batches([*batches, *mended.to_batches()], mended.schema)


def _mend(ragged: list[str], delimiter: str, columns: Sequence[int]) -> Iterator[list[str]]:
    """The rows that have too few or too many cells. An unclosed quote makes one of many lines."""
    for text in ragged:
        for record in _RECORD.findall(text.encode()):
            cells = _cells(record.decode(), delimiter)
            yield [cells[column] if column < len(cells) else "" for column in columns]


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line.rstrip("\r\n")], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []
