"""`grader open`: the teacher's pages with inputs, served on this computer alone."""

import argparse
import logging
import os
import socket
import webbrowser
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Thread
from urllib.parse import quote

from waitress.server import BaseWSGIServer, create_server

from grader.cli.options import add_options
from grader.core.errors import UsageError
from grader.core.message import Message
from grader.core.texts import LANGUAGES, Texts
from grader.teacher.server.address import Address, keep_address, last_address
from grader.teacher.server.app import make_app
from grader.teacher.server.closing import finished_when_closed
from grader.teacher.server.guard import HOST
from grader.teacher.server.served_folder import ServedFolder, looks_like_a_download

_LARGEST_DROP_BYTES = 8 * 1024**3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("results", type=Path, nargs="?", metavar="RESULTS")
    parser.add_argument("--no-browser", action="store_true")
    add_options(parser, "lang", "jobs")


def run(args: argparse.Namespace) -> int:
    root: Path = args.results or Path.home() / "Laby"
    if root.is_file() or (args.results and looks_like_a_download(root)):
        raise UsageError(Message("open.not_a_folder", path=str(root)))
    with finished_when_closed(), ServedFolder(root, args.lang, args.jobs) as served, suppress(KeyboardInterrupt):
        server, address = listening(served)
        for lang in [args.lang] if args.lang else LANGUAGES:
            print(Texts(lang)("open.started"))
        print(f"\n    {address}\n", flush=True)
        if not args.no_browser:
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.run()
    if not served.jobs.are_idle:
        os._exit(0)  # Python would wait for the whole class. The next run goes on from what is finished.
    return 0


def listening(served: ServedFolder) -> tuple[BaseWSGIServer, str]:
    """A server where it last was, or else on a free port, and the address of its first page."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    last = last_address(served.root)
    try:
        place = socket.create_server((HOST, last.port))
    except OSError:
        last, place = Address(), socket.create_server((HOST, 0))
    keep_address(served.root, replace(last, port=place.getsockname()[1]))
    secret = last.secret
    server = create_server(make_app(served, secret), sockets=[place], max_request_body_size=_LARGEST_DROP_BYTES)
    assert isinstance(server, BaseWSGIServer)
    first = f"{quote(served.root.name)}/index.html" if served.is_single else ""
    return server, f"http://{HOST}:{server.getsockname()[1]}/{secret}/{first}"
