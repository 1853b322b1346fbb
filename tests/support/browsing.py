"""Start the kit's servers on loopback, and drive them with the system's Chromium."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSERS = "chromium", "chromium-browser", "google-chrome", "chrome"
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
QUIET = "background-networking", "component-update", "sync", "quic"
PANEL = ".jp-NotebookPanel:not(.lm-mod-hidden)"
KERNEL_IDLE = "jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
FAKE_CAMERA = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
# For a test file's `pytestmark`.
IN_A_BROWSER = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="no Chromium or Chrome on the PATH"),
]

expect.set_options(timeout=60_000)


@contextmanager
def serving(folder, *arguments, program=(sys.executable, "-m", "eigenkit"), browser=None):
    """Run `eigenkit` with fresh Jupyter settings, and yield the address that it prints."""
    settings = folder / "settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text(json.dumps({"windowingMode": "none"}))
    places = {
        "JUPYTER_CONFIG_DIR": folder / "config",
        "JUPYTER_RUNTIME_DIR": folder / "runtime",
        "JUPYTERLAB_SETTINGS_DIR": folder / "settings",
        "JUPYTERLAB_WORKSPACES_DIR": folder / "workspaces",
    }
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [*program, *arguments, f"--port={port}"]
    if browser is None:
        command.append("--no-browser")
    if arguments[0] == "lab":
        command.append("--expose-app-in-browser")
    environment = os.environ | {name: str(path) for name, path in places.items()}
    if browser:
        environment |= {"BROWSER": str(browser), "HOME": str(folder)}
    log = folder / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=output, stderr=output
        )
    try:
        yield _address(server, log, port)
    finally:
        server.terminate()
        server.wait(30)


def _address(server, log, port):
    for _ in range(6000):
        found = re.search(
            r"http://(localhost|127\.0\.0\.1):\S+token=\w+", log.read_text("utf-8", "replace")
        )
        with socket.socket() as probe:
            if found and probe.connect_ex(("127.0.0.1", port)) == 0:
                return found[0]
        if server.poll() is not None:
            break
        time.sleep(0.1)
    raise RuntimeError(log.read_text("utf-8", "replace"))


@contextmanager
def browser_page(*more_flags):
    with sync_playwright() as playwright:
        flags = [f"--disable-{feature}" for feature in QUIET]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*flags, *more_flags])
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(120_000)
        yield page
        browser.close()


@contextmanager
def staying_local(page):
    """Fail at the end if the page has asked another computer for anything."""
    requests = []
    page.on("request", lambda request: requests.append(request))
    yield
    sent = [request for request in requests if request.failure != "csp"]
    assert {urlsplit(request.url).hostname for request in sent} <= {"localhost", "127.0.0.1", None}


def status_without_token(address, path):
    with closing(HTTPConnection("127.0.0.1", urlsplit(address).port)) as connection:
        connection.request("GET", path)
        return connection.getresponse().status


def command(page, name, **arguments):
    page.evaluate(
        "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
    )


def enter_lab(page, address):
    page.goto(address)
    page.wait_for_function("window.jupyterapp")
    page.evaluate("async () => { await jupyterapp.restored }")
    page.wait_for_function(KERNEL_IDLE)


def open_notebook(page, name):
    command(page, "docmanager:open", path=name)
    path = "jupyterapp.shell.currentWidget?.context?.path"
    page.wait_for_function(f"{path} == {json.dumps(name)} && {KERNEL_IDLE}")


def close_notebook(page):
    for name in (
        "docmanager:save",
        "kernelmenu:shutdown",
        "docmanager:save",
        "application:close-all",
    ):
        command(page, name)


def run_all(page):
    command(page, "notebook:run-all-cells")
    page.wait_for_function(KERNEL_IDLE)


def wait_for_new_picture(page, image, action):
    """Do `action`, and wait until the panel's image has loaded another picture."""
    expect(image).to_have_class("widget-image")  # its script has taken over
    before = image.get_attribute("src")
    action()
    loaded = "([image, before]) => image.getAttribute('src') != before && image.complete"
    page.wait_for_function(loaded, arg=[image.element_handle(), before])
