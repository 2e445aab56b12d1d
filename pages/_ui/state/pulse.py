"""The route that an open page asks, every two seconds, whether it has fallen behind.

The answer needs no run of the page, so an idle tab costs next to nothing.
"""

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from pages._ui.state.visit import VISITS


def _is_behind(request: Request) -> JSONResponse:
    visit = VISITS.get(request.path_params["visit"])
    behind = visit is None or any(has_changed() for has_changed in visit.watching)
    return JSONResponse(behind, headers={"Cache-Control": "no-store"})


PULSE = Route("/{base:path}pulse/{visit}", _is_behind)
