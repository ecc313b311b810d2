"""A command's output: its bytes, its tails and the link to all of it."""
import pytest

from harness import Refused


def test_bytes_arrive_as_printed(box):
    assert box.output(r"printf 'a\n\nb\n\n\nc'") == "a\n\nb\n\n\nc"
    assert box.output(r"printf '\xe2'; sleep .1; printf '\x89'; sleep .1; printf '\xa4'") == "≤"
    assert box.output(r"printf 'caf\xe9 \e[1m\r\n'") == "caf\ufffd \x1b[1m\r\n"
    assert box.exec("echo by name > /dev/stderr")["stderr"] == "by name\n"


def test_long_output_keeps_its_end_and_links_to_all_of_it(engine, box):
    whole = "".join(f"{number}\n" for number in range(1, 100001))
    result = box.exec("seq 100000; echo short >&2")
    assert (result["stdout"], result["stderr"]) == (whole[-16384:], "short\n")
    assert (result["truncated"], result["outputBytes"]) == (True, len(whole) + 6)
    assert f"last 16384 of {len(whole)} bytes" in result["outputNote"]
    box.call("DELETE")
    assert engine.download(result["outputUrl"]).decode() == whole + "short\n"


@pytest.mark.parametrize("tail_bytes, expected", [(3, ""), (4, "🙂"), (6, "🙂"), (7, "≤🙂"), (8, "a≤🙂")])
def test_a_tail_never_splits_a_character(box, tail_bytes, expected):
    result = box.exec("printf 'a≤🙂'", tailBytes=tail_bytes)
    assert (result["stdout"], result["truncated"]) == (expected, tail_bytes < 8)


def test_binary_output_is_only_behind_the_link(engine, box):
    result = box.exec("head -c 3000 /dev/zero; echo text >&2")
    assert result["stdout"].startswith("[binary output: 3000 bytes, not shown") and result["stderr"] == "text\n"
    assert engine.download(result["outputUrl"]).count(0) == 3000
    assert box.output(r"printf 'one\0two\0\0\0three and more'") == "one␀two[3 NUL bytes]three and more"


def test_a_command_that_prints_too_much_is_ended(engine, box):
    result = box.exec("yes", maxOutputBytes=100000)
    assert (result["endReason"], result["outputBytes"], result["timedOut"]) == ("output_limit", 100000, False)
    assert engine.download(result["outputUrl"]) == b"y\n" * 50000
    assert "endReason" not in box.exec("printf 12345", maxOutputBytes=5)


def test_a_link_opens_only_its_own_file(engine, box):
    first, second = (box.exec(f"echo {word}", tailBytes=1)["outputUrl"] for word in ("first", "second"))
    assert engine.download(first) == b"first\n"
    path, query = first.split("?")
    for forged in (path, second.split("?")[0] + "?" + query, first.replace("expires=", "expires=1"),
                   f"/v1/downloads/..%2Fagent.token?{query}"):
        with pytest.raises(Refused, match="403"):
            engine.call("GET", forged, role=None)


def test_both_streams_are_kept_in_the_order_printed(engine, box):
    command = "for i in 1 2 3; do echo out $i; echo err $i >&2; echo more $i >&2; printf %9000s | tr ' ' x; done"
    expected = "".join(f"out {i}\nerr {i}\nmore {i}\n" + "x" * 9000 for i in (1, 2, 3))
    assert engine.download(box.exec(command)["outputUrl"]).decode() == expected
    job = box.exec(command, background=True)
    box.call("POST", "/procs", {"action": "wait", "bgId": job["bgId"]})
    assert box.output(f"head -c 16000 {job['logPath']}") == expected[:16000]


def test_settings_in_the_env_file_are_masked_unless_they_are_addresses(box):
    box.output(
        "mkdir .sbx; printf '%s\\r\\n' 'export DB_URL=\"postgres://a b\"' DB_HOST=db.internal SHORT=true > .sbx/env")
    assert box.output("cat .sbx/env").split() == ["export", 'DB_URL="****"', "DB_HOST=db.internal", "SHORT=true"]
