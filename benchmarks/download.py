"""Downloading in the window, directly and through a proxy, beside curl. One local server plays both parts.

python -m benchmarks.download [--quick]
"""

import hashlib
import os
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from multiprocessing import get_context

from benchmarks import harness
from benchmarks.harness import duration, print_header, print_row
from lexitool.download import download

MEGABYTE = bytes(range(256)) * 4096


class Megabytes(BaseHTTPRequestHandler):
    """The last part of the address says how many."""

    def do_GET(self):
        count = int(self.path.rpartition("/")[2])
        self.send_response(200)
        self.send_header("Content-Length", str(count * len(MEGABYTE)))
        self.end_headers()
        for _ in range(count):
            self.wfile.write(MEGABYTE)

    def log_message(self, *_):
        pass


def serve(parent):
    server = HTTPServer(("127.0.0.1", 0), Megabytes)
    parent.send(server.server_port)
    server.serve_forever()


def measure(address, megabytes, proxied, folder):
    from lexitool.gui.widgets.activity import Activity

    os.environ.update(http_proxy=address, no_proxy="" if proxied else "127.0.0.1")
    url, digest, saved = f"{address}/{megabytes}", hashlib.sha256(), []
    for _ in range(megabytes):
        digest.update(MEGABYTE)
    peer = harness.run_command("sh", "-c", 'curl -s "$0" -o "$1" && sha256sum "$1"', url, folder / "curl")
    fetch = partial(download, url, folder / "own", checksum=f"sha256:{digest.hexdigest()}")
    activity = Activity()
    wait = harness.watch_window(lambda: activity.start(fetch, saved.append), lambda: saved)
    way = "Through a proxy" if proxied else "Directly"
    print_row(f"{megabytes:,} MB", way, *map(duration, (wait.seconds, wait.longest_block, peer.seconds)))


def main():
    quick = harness.options(__doc__).quick
    harness.application()
    context = get_context("spawn")
    here, there = context.Pipe()
    context.Process(target=serve, args=(there,), daemon=True).start()
    address = f"http://127.0.0.1:{here.recv()}"
    print_header("File", "Way", "Fetch and check", "Longest block", "curl and sha256sum")
    for megabytes in (10,) if quick else (10, 2_000):
        for proxied in (False, True):
            with harness.scratch() as folder:
                measure(address, megabytes, proxied, folder)


if __name__ == "__main__":
    main()
