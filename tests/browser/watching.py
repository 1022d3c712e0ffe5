"""Serve a folder as a host would, and note what goes wrong on a page."""

import re
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

SUB_PATH = "/courses/perceptron/"
OUTSIDE = re.compile(r"^https?://(?!127\.0\.0\.1[:/])")


class UnderSubPath(SimpleHTTPRequestHandler):
    def send_head(self):
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        self.path = "/" + self.path.removeprefix(SUB_PATH)
        return super().send_head()

    def log_message(self, *_):
        pass


@contextmanager
def serve(folder):
    """The folder's URL on loopback, under a sub-path and ending in a slash."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(UnderSubPath, directory=folder)) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


def watch(context):
    """A list that gains each console error and outside request. Those requests are not sent."""
    faults = []

    def note_error(message):
        if message.type == "error":
            faults.append(f"console error: {message.text} ({message.location['url']})")

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    context.on("console", note_error)
    context.on("weberror", lambda thrown: faults.append(f"console error: {thrown.error}"))
    context.route(OUTSIDE, refuse)
    return faults
