"""All that Oddsmith needs from Streamlit's private modules. Each use has a test."""

from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

Place = DeltaGenerator
"""A container, a column or a tab."""


def came_by_back_or_forward() -> bool:
    """Otherwise, an earlier address only means that the browser is still catching up."""
    context = get_script_run_ctx()
    return context is not None and context.is_history_navigation


def release_upload(file_id: str) -> None:
    """Streamlit would otherwise hold every upload until the visitor leaves."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)
