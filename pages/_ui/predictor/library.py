"""The box above the tabs: adding to the library, choosing from it, and each import's report."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial

import streamlit as st
from streamlit.typing import UploadedFile

from engine import InputError
from engine.predictor.material import Material
from engine.predictor.prediction import Prediction
from engine.replays import Library, UnknownColumns
from engine.replays.archives import Upload, check_upload
from engine.replays.formats.columns import NEEDED, OPTIONAL, TEMPLATE
from engine.replays.library.imports import Import
from engine.replays.library.selection import UNTOLD, Selection, counts, span
from pages._ui import background
from pages._ui.predictor.games import Games, learn, open_library
from pages._ui.predictor.tables import wrapped_table
from pages._ui.state import owner
from pages._ui.state.address import Linked
from pages._ui.state.controls import button, control, uploader
from pages._ui.state.messages import TOP, show_message
from pages._ui.state.visit import digest, this_visit
from pages._ui.text import counted, listed, plain
from pages._ui.widgets import download, refuse, table

_BOX, _PASTED, _IMPORT = "predictor_library", "predictor_pasted", "predictor_import"
_MOST_WRAPPED = 8  # more files go in a grid, which scrolls
_COLUMN_LABELS = {"game": "Game id", "cards": "List of cards"}
_WHERE = (
    "Hearthstone Deck Tracker saves your games in `%APPDATA%\\HearthstoneDeckTracker\\Replays`."
)


@dataclass
class _Inbox:
    """Files on their way into the library, and what became of the last."""

    files: tuple[Upload, ...] = ()
    columns: dict[str, str] = field(default_factory=dict)
    number: int = 0
    added: Import | None = None

    def receive(self, files: Sequence[Upload]) -> None:
        self.files, self.columns, self.added = tuple(files), {}, None
        self.number += 1


def library_box(entered: Linked[Prediction]) -> Games:
    """Whatever is refused, the box is drawn, so that it can be put right."""
    inbox = this_visit().keep("predictor_inbox", _Inbox)
    top = st.container()  # its label waits for the games, which are learnt below it
    library = open_library(entered, create=bool(inbox.files))
    show_message(TOP)
    if library and inbox.files:
        _take_in(inbox, library, entered)
    entered.write_address()
    imports = library.imports() if library else []
    material = Material.of(library, entered.value.selection) if library else Material()
    games = None
    try:
        games = learn(material)
    finally:
        box = top.expander(
            _label(games), icon=":material/upload_file:", key=_BOX, on_change="rerun"
        )
        if box.open:
            with box:
                _uploader(inbox)
                if library and imports:
                    _imports(library, imports, inbox)
                    _filters(entered, imports, material.selection)
    if library:
        this_visit().watching.append(lambda: library.import_ids() != [i.id for i in imports])
    return games


def _label(games: Games | None) -> str:
    if games is None:
        return "**Your library**"
    if games.simulated:
        return f"{games.fit.games:,} simulated games · **upload yours**"
    formats = [name for name in games.material.selection.format if name != UNTOLD]
    parts = [f"{counted(games.fit.games, 'game')} of yours"] if games.fit.games else []
    parts += [counted(games.fit.lists, "deck list")] if games.fit.lists else []
    return " · ".join(filter(None, [listed(parts), listed(formats), "**add or filter**"]))


def _uploader(inbox: _Inbox) -> None:
    def receive(files: list[UploadedFile]) -> None:
        check_upload(sum(file.size for file in files))
        inbox.receive([Upload(file.name, file.getvalue()) for file in files])

    def paste(text: str) -> None:
        inbox.receive([Upload("Pasted deck codes", text.encode())])

    uploader(
        "Replays or deck lists: CSV, Excel, Parquet, JSON, XML, Power.log or .hdtreplay, "
        "zipped or not",
        receive,
        key="predictor_files",
        place=TOP,
        accept_multiple_files=True,
        help="Each upload adds to your library. A game that is there already counts once.",
    )
    with st.container(horizontal=True):
        with st.popover("Paste deck codes", type="tertiary", icon=":material/content_paste:"):
            st.text_area("One a line, with or without a name", key=_PASTED)
            button("Add these lists", paste, key="predictor_paste", fields=[_PASTED], place=TOP)
        download("CSV template", TEMPLATE.encode, "replays-template.csv")
    st.caption(_WHERE)
    if owner.is_hosted():
        st.caption(
            "Your library belongs to this page's link. Whoever has it can see and change it."
        )


def _take_in(inbox: _Inbox, library: Library, entered: Linked[Prediction]) -> None:
    try:
        added = background.compute(
            "predictor_import",
            (inbox.number, tuple(inbox.columns.items())),
            partial(library.add, inbox.files, columns=inbox.columns),
            "Adding the files to your library…",
        )
    except InputError as error:
        refuse(error)
        if isinstance(error, UnknownColumns):
            _column_mapper(inbox, error.headers)
        discard = partial(inbox.receive, ())
        button("Discard this upload", discard, key="predictor_discard", type="tertiary")
    else:
        inbox.files, inbox.added = (), added
        entered.apply("upload", Prediction.after_an_import, "filters")
        st.session_state[_BOX] = True
        st.session_state.pop(_IMPORT, None)


def _column_mapper(inbox: _Inbox, headers: tuple[str, ...]) -> None:
    keys = {role: f"predictor_column_{inbox.number}_{role}" for role in NEEDED + OPTIONAL}

    def apply(*chosen: str | None) -> None:
        inbox.columns = {role: header for role, header in zip(keys, chosen, strict=True) if header}

    with st.form("predictor_columns"):
        st.markdown(
            "**Which column is which?** If one cell lists a game's cards, choose only that "
            "column and the class."
        )
        with st.container(horizontal=True):
            for role, key in keys.items():
                st.selectbox(
                    _COLUMN_LABELS.get(role, role.capitalize()),
                    headers,
                    index=None,
                    key=key,
                    placeholder="Needed" if role in NEEDED else "Optional",
                    width=150,
                )
        button(
            "Read with these columns",
            apply,
            key="predictor_read",
            fields=keys.values(),
            widget=st.form_submit_button,
            type="primary",
        )


def _imports(library: Library, imports: Sequence[Import], inbox: _Inbox) -> None:
    if inbox.added and not inbox.added.id:
        skipped = counted(inbox.added.seen_before, "file")
        st.info(
            f"Nothing new: your library already has {skipped} of those.", icon=":material/info:"
        )
        _notes(inbox.added)
    labels = _labels(imports)
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        key = st.selectbox("Import", labels, format_func=labels.__getitem__, key=_IMPORT)
        shown = next(each for each in imports if each.id == key)
        with st.popover("Remove", key=f"predictor_removing_{key}"):
            st.markdown(f"Delete the games and lists of “{plain(shown.name)}” for good?")
            remove = partial(library.remove, shown.id)
            button("Yes, remove it", remove, key=f"predictor_remove_{key}", place=TOP)
    st.markdown(_summary(shown))
    files, alt = shown.report.file_table(), "What each file gave, and what was left out."
    if len(files) > _MOST_WRAPPED:
        table(files, "import-report", alt)
    else:
        counts_written = files.map(lambda cell: cell if isinstance(cell, str) else f"{cell:,}")
        wrapped_table(counts_written, "import-report", alt, files)
    _notes(shown)


def _labels(imports: Sequence[Import]) -> dict[str, str]:
    """The latest first. A select box tells options apart by their labels, so each has a number."""
    numbered = reversed(list(enumerate(imports, start=1)))
    return {each.id: f"{number}. {each.name}" for number, each in numbered}


def _summary(added: Import) -> str:
    parts = [f"**{counted(added.games, 'game')}**"] if added.games else []
    parts += [f"**{counted(added.lists, 'deck list')}**"] if added.lists else []
    sentences = [f"{listed(parts)}, added on {added.added:%d %b %Y}."] if added.added else []
    if added.new_games < added.games:
        sentences.append(f"Games that you had already: {added.games - added.new_games:,}.")
    if added.seen_before:
        sentences.append(f"Files skipped, as seen before: {added.seen_before:,}.")
    return " ".join([*sentences, "Player names are not kept."])


def _notes(added: Import) -> None:
    if notes := added.report.notes:
        st.info("\n\n".join(map(plain, notes)), icon=":material/info:")


def _filters(entered: Linked[Prediction], imports: Sequence[Import], chosen: Selection) -> None:
    """Only those that can make a difference."""

    def choose(label: str, name: str, options: dict[str, str]) -> None:
        if len(options) > 1:
            control(
                st.multiselect,
                label,
                options,
                key=f"predictor_{name}_{digest(options)}",
                shows=list(getattr(chosen, name)),
                edit=lambda picked: entered.apply(
                    label, lambda now: now.having(name, tuple(picked)), "filters"
                ),
                format_func=options.__getitem__,
                placeholder="All",
                select_all=False,
                width=260,
            )

    with st.container(horizontal=True):
        for facet in ("format", "mode"):
            names = {name: "Unknown" if name == UNTOLD else name for name in counts(imports, facet)}
            choose(facet.capitalize(), facet, names)
        choose("Only these imports", "source", _labels(imports))
        if days := span(imports):
            _dates(entered, chosen, days)


def _dates(entered: Linked[Prediction], chosen: Selection, days: tuple[date, date]) -> None:
    with st.container(horizontal=True, width=260, wrap=False):
        for label, name, edge in (
            ("Games from", "first_day", days[0]),
            ("To", "last_day", days[1]),
        ):
            control(
                st.date_input,
                label,
                key=f"predictor_{name}",
                shows=getattr(chosen, name) or edge,
                edit=partial(_set_day, entered, name, edge),
                min_value=date.min,
                max_value=date.max,
            )


def _set_day(entered: Linked[Prediction], name: str, edge: date, day: date | None) -> None:
    entered.apply("dates", lambda now: now.with_day(name, day, edge), "filters")
