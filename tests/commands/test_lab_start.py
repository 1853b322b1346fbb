"""`eigenkit lab` opens the course, whatever it finds from earlier days."""

import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from eigenkit_tools.course import copies
from tests.support import browsing

pytestmark = pytest.mark.slow
OLD_SETTINGS = """
c.ServerApp.kernel_spec_manager_class = "old_addon.Kernels"
c.IdentityProvider.token = ""
"""


def test_old_settings_and_an_emptied_lesson_do_not_stop_the_course(tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/jupyter_server_config.py").write_text(OLD_SETTINGS)
    checkpoint = tmp_path / "course/.ipynb_checkpoints/00-start-here-checkpoint.ipynb"
    copies.write(checkpoint, copies.read(copies.FIRST_LESSON))
    (tmp_path / "course" / copies.FIRST_LESSON).write_text("")
    with browsing.serving(tmp_path, "lab", "course") as address:
        assert browsing.status_without_token(address, "/api/contents") == 403
        parts = urlsplit(address)
        connection = HTTPConnection("127.0.0.1", parts.port)
        connection.request("GET", f"/api/contents/{copies.FIRST_LESSON}?{parts.query}")
        assert json.load(connection.getresponse())["content"]["cells"]
        connection.close()
    said = " ".join((tmp_path / "server.log").read_text("utf-8").split())
    assert f"{copies.FIRST_LESSON} was empty or damaged" in said
    assert "Revert Notebook to Checkpoint" in said


@pytest.mark.parametrize(("options", "is_talkative"), [([], False), (["--debug"], True)])
def test_the_servers_routine_news_is_printed_only_on_request(tmp_path, options, is_talkative):
    with browsing.serving(tmp_path, "lab", "course", *options):
        said = (tmp_path / "server.log").read_text("utf-8")
    assert "press Ctrl+C twice" in said
    assert ("extension was successfully loaded" in said) == is_talkative
