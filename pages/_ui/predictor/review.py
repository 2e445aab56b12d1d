"""The Review tab: the lethals that I missed, and each of my turns on the board page."""

import json
from functools import partial

import pandas as pd
import streamlit as st

from engine.replays.library.review import MISSED, MOST_GAMES, NOT_JUDGED, review
from pages._ui import background
from pages._ui.predictor.games import Games
from pages._ui.text import counted, plain
from pages._ui.widgets import download_frame, refusing, section

_MOST_LISTED = 30


def show(games: Games) -> None:
    turns = _reviewed(games)
    if turns.empty:
        st.info(
            "Upload Power.log, .hdtreplay or HSReplay XML files, and this lists the lethals that "
            "you missed. Other files do not hold the board.",
            icon=":material/info:",
        )
        return
    missed, game_count = turns[turns["verdict"] == MISSED], turns["game"].nunique()
    with st.container(border=True, gap="xsmall", key="predictor_review"):
        st.markdown(
            f"You missed a certain lethal on **{counted(len(missed), 'turn')}** of {len(turns):,}, "
            f"in {counted(game_count, 'game')}."
        )
        st.caption(
            "Each is proved, by today's card text. There may be more: "
            f"{(turns['verdict'] == NOT_JUDGED).sum():,} turns could not be judged, for a Secret "
            "or a card that is not modelled, and lines that need such a card were not tried."
        )
        if game_count == MOST_GAMES:
            st.caption("These are the games added last. The library's filters reach the others.")
    for _, turn in missed[::-1].head(_MOST_LISTED).iterrows():
        st.markdown(
            f"**Turn {turn['turn']}** of game {plain(_title(turn))}  \n{plain(turn['detail'])}"
        )
        _board_link(turn)
    if len(missed) > _MOST_LISTED:
        st.caption(f"These are the last {_MOST_LISTED}; the download has them all.")
    download_frame("review", lambda: turns.drop(columns="board"))
    _any_turn(turns)


def _reviewed(games: Games) -> pd.DataFrame:
    library, selection = games.material.library, games.material.selection
    if library is None:
        return pd.DataFrame()
    from engine.board.proofs import edition, proved_lethal  # only this tab needs the other tool

    work = partial(review, library, selection, proved_lethal, edition())
    return background.compute("review", games.material, work, "Going through your turns…")


def _any_turn(turns: pd.DataFrame) -> None:
    section("Open any turn")
    titles = {turn["game"]: _title(turn) for _, turn in turns.drop_duplicates("game").iterrows()}
    with st.container(horizontal=True):
        game = st.selectbox("Game", list(titles)[::-1], format_func=titles.__getitem__, width=480)
        of_game = turns[turns["game"] == game]
        number = st.selectbox("My turn", of_game["turn"].tolist(), width=120)
    turn = of_game[of_game["turn"] == number].iloc[0]
    st.caption(plain(f"{turn['verdict']}. {turn['detail']}"))
    _board_link(turn)


def _title(turn: "pd.Series[str]") -> str:
    day = "" if pd.isna(turn["date"]) else f"{turn['date']:%d %b %Y}"
    facts = f"{turn['my_class']} against {turn['their_class']}", turn["result"], day, turn["file"]
    return f"{turn['game']}: {', '.join(filter(None, facts))}"


def _board_link(turn: "pd.Series[str]") -> None:
    from engine.board import read_scenario
    from engine.board.links import write_link

    with refusing():
        goal = "lethal" if turn["verdict"] == MISSED else ""
        link = write_link(read_scenario(json.loads(turn["board"])), goal)
        st.page_link(
            "board_clear.py", label="Open this board", icon=":material/bolt:", query_params=link
        )
