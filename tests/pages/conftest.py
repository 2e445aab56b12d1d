import json

import plotly.graph_objects as go
import pytest

from pages._ui import charts


@pytest.fixture(autouse=True)
def layouts_are_checked(monkeypatch):
    """The pages skip Plotly's check, so each layout must be one that it would pass unchanged."""
    show = charts.show

    def checking(chart, *arguments, **named):
        layout = json.loads(chart.to_json())["layout"]
        assert json.loads(go.Layout(layout).to_json()) == layout
        show(chart, *arguments, **named)

    monkeypatch.setattr(charts, "show", checking)
