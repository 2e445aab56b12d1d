import io
from datetime import date

import pytest

from benchmarks.predictor_accuracy import TEST_FROM
from benchmarks.predictor_decks import calibration_error, judged, simulate
from engine import InputError, predictor
from engine.predictor.command import backtest_command
from scripts.build_sample_replays import sample_csv
from tests.support import FIXTURES, real_file


@pytest.mark.slow
def test_hit_rates_match_predictions_made_one_at_a_time():
    replays, day = predictor.read_replays(io.BytesIO(sample_csv(300))), date(2017, 2, 22)
    result = predictor.backtest(replays, test_from=day)
    later = replays.sides["date"].dt.date >= day
    model, outcomes = predictor.fit(replays.where(~later)), []
    for side, row in (
        replays.sides[later].query("player == 'opponent' and last_turn > 4").iterrows()
    ):
        plays = replays.plays[replays.plays["side"] == side].to_numpy()
        seen = [replays.cards[card].name for _, turn, card in plays if turn <= 4]
        pick, stated, _ = model.predict(row["hero_class"], seen, 4).iloc[0]
        outcomes.append((pick in {replays.cards[card].name for *_, card in plays}, stated))
    means = [sum(column) / len(outcomes) for column in zip(*outcomes, strict=True)]
    mixture = result.at_turn(4).loc["Mixture"]
    assert mixture[["games", "top_card", "stated"]].tolist() == pytest.approx(
        [len(outcomes), *means], rel=1e-5
    )
    assert mixture["lead"] == pytest.approx(means[0] - result.at_turn(4)["top_card"]["Pairs"])
    assert mixture["top_card_margin"] == pytest.approx(0.98 / len(outcomes) ** 0.5, rel=0.1)
    assert result.too_few_games


def test_without_dates_the_split_is_random(replays_of):
    result = predictor.backtest(replays_of([["Wisp", "Fireball", "Blizzard"]] * 20))
    assert (result.training_games, result.test_games, result.test_from) == (16, 4, None)
    assert result.headline_turn == 2
    assert result.at_turn(2)["top_card"].tolist() == [1, 1, 1, 1]
    assert (result.at_turn(2)["top_card_margin"] > 0.2).all()


@pytest.mark.parametrize("games", [[["Wisp", "Fireball"]], [["Wisp"]] * 9])
def test_nothing_to_test_on(replays_of, games):
    with pytest.raises(InputError, match="too few games"):
        predictor.backtest(replays_of(games))


@pytest.mark.slow
def test_the_mixture_beats_the_article_on_real_games():
    replays = predictor.read_replays(real_file("replays/ranked_games.csv.gz"))
    result = predictor.backtest(replays, test_from=TEST_FROM)
    at_four = result.at_turn(4)
    # Both baselines were measured beforehand by separate code.
    assert at_four["top_card"][["Pairs", "Popularity"]].tolist() == pytest.approx(
        [0.39, 0.37], abs=0.005
    )
    assert at_four["lead"]["Mixture"] >= 0.09
    assert result.by_turn.query("model == 'Mixture' and 2 <= turn <= 8")["lead"].min() >= 0
    assert result.calibration_error("Mixture") < 0.02


@pytest.mark.slow
def test_in_deck_chances_are_calibrated_on_games_from_real_lists():
    real_file("replays/hsreplay_decks_2017.csv.gz")
    replays, truth = simulate("frozen_throne_ranked_standard_aug19_to_aug12", 3_000)
    tested = replays.sides["date"] > "2018-01-25"
    model = predictor.fit(replays.where(~tested))
    picks = judged(model, replays.where(tested), truth, range(3, 6), top=30)
    assert calibration_error(picks[picks["copy"] == 1]) < 0.03


@pytest.mark.slow
def test_the_command(tmp_path, capsys):
    file = tmp_path / "games.csv"
    file.write_bytes(sample_csv(60).replace(b",card\n", b",Karte\n"))
    assert backtest_command([str(file)]) == 1
    assert "--column" in capsys.readouterr().err
    assert backtest_command([str(file), "--column", "card=Karte"]) == 0
    printed = capsys.readouterr().out
    for words in ("Games: 60.", "Triples", "By rank, at turn 4", "Warning: too few games"):
        assert words in printed
    assert backtest_command([str(tmp_path / "absent.csv")]) == 1
    assert "Cannot open" in capsys.readouterr().err


@pytest.mark.slow
def test_the_command_has_a_row_for_each_file(tmp_path, capsys):
    (tmp_path / "games.csv").write_bytes(sample_csv(60))
    files = [tmp_path / "games.csv", FIXTURES / "replays" / "firestone-arena.xml"]
    assert backtest_command([*map(str, files)]) == 0
    rows = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    header = rows.index("File Games Plays Left out")
    assert rows[header + 1].startswith("firestone-arena.xml 0 0 Every game in this file was left")
    assert rows[header + 2].startswith("games.csv 60 ")
