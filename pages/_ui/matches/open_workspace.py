"""The workspace that the three match pages show: the one in the address, or the owner's last."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from engine import InputError
from engine.matches.workspace.bookmark import LINK, Bookmark
from engine.matches.workspace.editor import Editor
from engine.matches.workspace.model import OPINION, Workspace
from engine.matches.workspace.seat import Seat
from engine.storage.workspaces import Deleted, Quota, SavedWorkspaces
from pages._ui.state import controls, owner
from pages._ui.state.address import Linked
from pages._ui.state.messages import TOP, tell
from pages._ui.state.visit import this_visit


class OpenWorkspace(Editor):
    def __init__(self) -> None:
        quota = Quota.from_environment() if owner.is_hosted() else None
        super().__init__(SavedWorkspaces(owner.store(), quota))
        self.bookmark = Linked("matches", LINK, Bookmark())
        self._bookmarked = ""
        self._seat = Seat.of(self.workspace)

    @property
    def seat(self) -> Seat:
        """That of the player whom this tab follows. It is kept, with all that it has worked out."""
        seat = Seat.of(self.workspace, self.bookmark.value.player)
        if self._seat.workspace is not seat.workspace or self._seat.key != seat.key:
            self._seat = seat
        return self._seat

    @property
    def loaded_layer(self) -> str:
        return self.bookmark.value.load_into or self.workspace.main_layer

    @property
    def typed_layer(self) -> str:
        layers = self.workspace.layers
        return self.bookmark.value.type_into or (
            OPINION if OPINION in layers else next(iter(layers))
        )

    def seated(self, step: Callable[..., Workspace]) -> Callable[..., Workspace]:
        """A step of a seat as a step of the workspace, for the player who is now shown."""
        key = self.seat.key
        return lambda workspace, *entered: step(Seat(workspace, key), *entered)

    def action(self, step: Callable[..., Workspace]) -> Callable[..., None]:
        """For a widget: take `step` from the workspace as it is by then, with what was entered."""
        return lambda *entered: self.change(step(self.workspace, *entered))

    def control(
        self,
        widget: Callable[..., object],
        label: str,
        options: Iterable[object] | None = None,
        *,
        key: str,
        change: Callable[..., Workspace],
        **arguments: Any,
    ) -> None:
        edit = self.action(change)
        controls.control(widget, label, options, key=f"matches-{key}", edit=edit, **arguments)

    def look_at(self, **bookmarked: Any) -> None:
        self.bookmark.change(replace(self.bookmark.value, **bookmarked))

    def follow_address(self) -> None:
        if self.id != self._bookmarked:
            self.bookmark.change(self._bookmark_of_another())
        before = self.bookmark.value.w
        self.bookmark.read_address()
        wanted = self.bookmark.value.w
        if wanted != self.id and (wanted != before or self.is_sample):
            try:
                self.open(wanted)
            except InputError as error:
                tell(error, TOP)
                if isinstance(error, Deleted):  # a store that only fails may come back
                    self.look_at(w=self.id)
        if self.id and self.id != self._bookmarked:
            owner.note_opened(self.id)
        self._bookmarked = self.id
        self.bookmark.write_address()

    def _bookmark_of_another(self) -> Bookmark:
        """The layers chosen in one saved workspace mean nothing in the next."""
        kept = replace(self.bookmark.value, w=self.id)
        return replace(kept, load_into="", type_into="") if self._bookmarked else kept


def open_workspace() -> OpenWorkspace:
    visit = this_visit()
    editor = visit.keep("workspace", OpenWorkspace)
    editor.follow_address()
    editor.refresh()
    visit.versions["workspace"] = editor.revision and editor.revision.number
    visit.changed_elsewhere = editor.refresh
    return editor
