"""These fail when Streamlit moves or changes what `streamlit_internals` relies on."""

from streamlit.testing.v1 import AppTest


def test_a_container_is_a_place_and_a_plain_run_came_by_no_history():
    def page():
        import streamlit as st

        from pages._ui.state.streamlit_internals import Place, came_by_back_or_forward

        st.text([isinstance(st.container(), Place), came_by_back_or_forward()])

    assert AppTest.from_function(page).run().text[0].value == "[True, False]"


def test_a_released_upload_is_no_longer_held():
    def page():
        import streamlit as st
        from streamlit.runtime.scriptrunner import get_script_run_ctx

        from pages._ui.state.streamlit_internals import release_upload

        if upload := st.file_uploader("A file"):
            context = get_script_run_ctx()
            for _ in range(2):
                st.text(
                    len(context.uploaded_file_mgr.get_files(context.session_id, [upload.file_id]))
                )
                release_upload(upload.file_id)

    app = AppTest.from_function(page).run()
    app.file_uploader[0].upload("table.csv", b"1,2").run()
    assert [text.value for text in app.text] == ["1", "0"]
