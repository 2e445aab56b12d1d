"""All that Oddsmith needs from Streamlit's private modules. Each use has a test."""

from typing import Literal

from streamlit.delta_generator import DeltaGenerator
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

Place = DeltaGenerator
"""A container, a column or a tab."""


def came_by_back_or_forward() -> bool:
    """Otherwise, an earlier address only means that the browser is still catching up."""
    context = get_script_run_ctx()
    return context is not None and context.is_history_navigation


def asks_to_run(request: bytes) -> Literal["page", "timer"] | None:
    """What a message from the browser asks for, if it asks for a run."""
    message = BackMsg.FromString(request)
    if not message.HasField("rerun_script"):
        return None
    return "timer" if message.rerun_script.is_auto_rerun else "page"


def release_upload(file_id: str) -> None:
    """Streamlit would otherwise hold every upload until the visitor leaves."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)
