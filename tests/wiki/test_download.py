import hashlib
import random
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from lexitool.download import Web, download
from lexitool.errors import Cancelled, InputError
from lexitool.progress import Progress

CONTENT = random.Random(0).randbytes(600_000)
CHECKSUM = f"sha256:{hashlib.sha256(CONTENT).hexdigest()}"


@pytest.fixture
def fetch(wikimedia, tmp_path):
    wikimedia.files["/file"] = CONTENT

    def fetch(*faults, progress=None, name="/file"):
        wikimedia.faults[name] = list(faults)
        return download(wikimedia.address + name, tmp_path / "file", progress or Progress(), CHECKSUM)

    return fetch


def stopping_when(condition):
    progress = Progress(lambda fraction, message: condition(fraction, message) and progress.cancel.set())
    return progress


def test_dropped_connections_resume_where_they_stopped(fetch, wikimedia):
    assert fetch(*["drop"] * 6).read_bytes() == CONTENT
    ranges = [headers["Range"] for _, headers in wikimedia.requests]
    assert ranges[:3] == [None, "bytes=300000-", "bytes=450000-"]


def test_a_server_that_ignores_ranges_sends_the_file_afresh(fetch, wikimedia):
    assert fetch("drop", "no ranges").read_bytes() == CONTENT
    assert len(wikimedia.requests) == 2


def test_resuming_works_through_a_redirect(fetch, wikimedia):
    wikimedia.faults["/file"] = ["drop"]
    assert fetch(*[(302, {"Location": "/file"})] * 2, name="/moved").read_bytes() == CONTENT
    assert wikimedia.asked("/file")[1][1]["Range"] == "bytes=300000-"


@pytest.mark.parametrize("left", [CONTENT, CONTENT + b"more", b"another version"], ids=len)
def test_whatever_an_earlier_run_left_the_file_comes_right(fetch, tmp_path, left):
    (tmp_path / "file.partial").write_bytes(left)
    assert fetch().read_bytes() == CONTENT


def test_a_wrong_checksum_is_tried_again_once_and_then_refused(fetch, tmp_path):
    with pytest.raises(InputError, match="checksum is wrong"):
        fetch("damage", "damage")
    assert not (tmp_path / "file").exists() and not (tmp_path / "file.partial").exists()
    assert fetch("damage").read_bytes() == CONTENT


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_waited_out_and_can_be_cancelled(fetch, wikimedia, as_date):
    wait = format_datetime(datetime.now(UTC) + timedelta(seconds=600), usegmt=True) if as_date else "600"
    progress = stopping_when(lambda _, message: "429" in message and 590 < int(message.split()[-2]) <= 600)
    with pytest.raises(Cancelled):
        fetch((429, {"Retry-After": wait}), progress=progress)
    assert len(wikimedia.requests) == 1


def test_the_wait_that_hugging_face_names_is_kept(fetch):
    progress = stopping_when(lambda _, message: "429" in message and 230 < int(message.split()[-2]) <= 240)
    with pytest.raises(Cancelled):
        fetch((429, {"RateLimit": '"resolvers";r=0;t=240'}), progress=progress)


def test_a_download_goes_through_the_proxy_that_is_set(fetch, wikimedia, monkeypatch):
    monkeypatch.setenv("http_proxy", wikimedia.address)
    monkeypatch.setenv("no_proxy", "")
    assert fetch().read_bytes() == CONTENT
    # Only a proxy is asked for a whole address.
    assert [path for path, _ in wikimedia.requests] == [f"{wikimedia.address}/file"]


def test_a_proxy_setting_gives_no_traceback(monkeypatch):
    monkeypatch.setenv("all_proxy", "socks5://proxy.invalid:1080")
    with Web():
        monkeypatch.setenv("all_proxy", "gopher://proxy.invalid")
    with pytest.raises(InputError, match="proxy setting"):
        Web()


def test_a_server_that_stays_down_is_given_up_on(fetch, wikimedia):
    with pytest.raises(InputError, match="answered 503"):
        fetch(*[(503, {})] * 9)
    assert len(wikimedia.requests) == 4


def test_a_refusal_is_not_retried(fetch, wikimedia):
    with pytest.raises(InputError, match="answered 403"):
        fetch((403, {}))
    assert len(wikimedia.requests) == 1


def test_cancel_keeps_what_has_arrived(fetch, wikimedia, tmp_path):
    with pytest.raises(Cancelled):
        fetch(progress=stopping_when(lambda fraction, _: fraction > 0.2))
    assert not (tmp_path / "file").exists()
    assert fetch().read_bytes() == CONTENT
    assert wikimedia.requests[-1][1]["Range"]


def test_a_file_larger_than_the_free_space_is_refused_at_once(fetch):
    with pytest.raises(InputError, match="too full"):
        fetch((200, {"Content-Length": str(10**17)}))


def test_two_windows_download_a_file_once(fetch, wikimedia):
    with ThreadPoolExecutor(2) as pool:
        assert [path.read_bytes() for path in pool.map(lambda _: fetch(), range(2))] == [CONTENT] * 2
    assert len(wikimedia.requests) == 1
