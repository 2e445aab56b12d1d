"""A workspace as one tab has it open: every change saves itself, and others' changes come in."""

from dataclasses import replace
from datetime import datetime

from engine.errors import InputError
from engine.matches.matchups import LONGEST_NAME, Matchups
from engine.matches.workspace.document import from_parts, to_parts
from engine.matches.workspace.endings import Ending, ending
from engine.matches.workspace.merging import Conflict, merged
from engine.matches.workspace.model import Workspace, sample_workspace
from engine.storage.store import StoreError
from engine.storage.workspaces import Deleted, Outdated, Revision, SavedWorkspaces


class Editor:
    def __init__(self, saved: SavedWorkspaces) -> None:
        self.saved = saved
        # Kept, since tabs that reconnect at once after a restart may each be given their own.
        self.workspace = self._sample = sample_workspace()
        self.revision: Revision | None = None
        self.unsaved_because: InputError | None = None
        self.conflict_copy: str | None = None
        """The id of the copy that holds this tab's side of a conflict, until the next change."""
        self.ending: Ending | None = None
        """What this tab's last change did to a match that was under way."""
        self._as_saved = self.workspace

    @property
    def id(self) -> str:
        return self.revision.id if self.revision else ""

    @property
    def is_sample(self) -> bool:
        return self.revision is None and self.workspace is self._sample

    @property
    def is_saved(self) -> bool:
        return self.revision is not None and not self.unsaved_because

    @property
    def can_undo(self) -> bool:
        if self.unsaved_because:
            return self.workspace is not self._as_saved
        return self.revision is not None and self.saved.can_undo(self.revision)

    def open(self, workspace_id: str) -> None:
        """A saved workspace or, with no id, the sample."""
        revision = self.saved.latest(Revision(workspace_id)) if workspace_id else None
        self._show(from_parts(revision.parts) if revision else self._sample, revision)
        self.conflict_copy = None

    def add(self, workspace: Workspace) -> None:
        """Save a workspace beside the others, and open it."""
        self._show(workspace, None)
        self.conflict_copy = None
        self._try_saving()

    def copy(self) -> None:
        self.add(_named_as(self.workspace, "copy"))

    def change(self, workspace: Workspace) -> None:
        if workspace is self.workspace:
            return
        self.conflict_copy = None
        if self.is_sample:  # saved as it stands first, so that this change too can be undone
            name = new_name()
            if workspace.name == self.workspace.name:
                workspace = replace(workspace, name=name)
            self.add(replace(self.workspace, name=name))
        before, self.workspace = self.workspace, workspace
        self._try_saving()
        self.ending = None if self.conflict_copy else ending(before, workspace)

    def undo(self) -> None:
        """Take back the last change or, if saving has failed, all that is unsaved."""
        if self.unsaved_because:
            self._show(self._as_saved, self.revision)
        elif self.revision:
            self._take(self.saved.undo(self.revision))

    def delete(self) -> None:
        if self.revision:
            self.saved.delete(self.revision)
        self.open("")

    def refresh(self) -> bool:
        """Take in what other tabs have saved, and say whether there was any."""
        if self.revision is None or self.unsaved_because:
            return False
        known = self.revision
        try:
            self._take(self.saved.latest(known))
        except Deleted:
            self.revision = None
            self.unsaved_because = InputError(
                "This workspace has been deleted elsewhere. Change anything here to save it again."
            )
        except InputError:
            return False  # the next change reports a store that stays unusable
        return self.revision is not known

    def _try_saving(self) -> None:
        try:
            while self.revision and not self._save_after(self.revision):
                self._merge_with(self.saved.latest(self.revision))
            if not self.revision:
                self._show(self.workspace, self.saved.create(to_parts(self.workspace)))
        except Deleted:
            self.revision = None
            self._try_saving()
        except StoreError as error:
            self.unsaved_because = error

    def _save_after(self, revision: Revision) -> bool:
        """False if another tab has saved since `revision`."""
        parts = to_parts(self.workspace, (self._as_saved, revision.parts))
        try:
            self._show(self.workspace, self.saved.save(revision, parts))
        except Outdated:
            return False
        return True

    def _merge_with(self, latest: Revision) -> None:
        """Move this tab's change onto `latest` or, where they conflict, into a copy."""
        ours, theirs = self.workspace, self._read(latest)
        try:
            both = merged(self._as_saved, ours, theirs)
        except Conflict:
            self.conflict_copy = self.saved.create(to_parts(_named_as(ours, "conflict"))).id
            both = theirs
        self._show(theirs, latest)
        self.workspace = both

    def _take(self, revision: Revision) -> None:
        if revision is not self.revision:
            self._show(self._read(revision), revision)

    def _read(self, revision: Revision) -> Workspace:
        before = (self._as_saved, self.revision.parts) if self.revision else None
        return from_parts(revision.parts, before)

    def _show(self, workspace: Workspace, revision: Revision | None) -> None:
        self.workspace = self._as_saved = workspace
        self.revision, self.unsaved_because = revision, None
        self.ending = None


def add_layer(
    saved: SavedWorkspaces, workspace_id: str, name: str, table: Matchups, made_up: bool = False
) -> str:
    """Put a table into a saved workspace as the layer of this name, and give the workspace's id.

    It replaces a layer of that name and keeps the others. With no id, a workspace is started. Open
    pages follow, and can undo it. What cannot be saved raises `InputError`.
    """
    editor = Editor(saved)
    editor.open(workspace_id)
    editor.change(editor.workspace.with_loaded_table(table, name, made_up))
    if editor.unsaved_because:
        raise editor.unsaved_because
    return editor.conflict_copy or editor.id


def new_name() -> str:
    return f"Prep of {datetime.now():%d %b, %H:%M}"


def _named_as(workspace: Workspace, kind: str) -> Workspace:
    ending = f" ({kind})"
    return replace(workspace, name=workspace.name[: LONGEST_NAME - len(ending)] + ending)
