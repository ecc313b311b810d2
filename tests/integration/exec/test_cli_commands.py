"""vitrine exec, run and shell, as a person at a terminal or a script uses them."""
import fcntl
import os
import select
import signal
import struct
import subprocess
import termios


def launch(engine, *arguments, **options):
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, **options}
    return subprocess.Popen([engine.programs / "vitrine", *arguments], env=engine.env, **options)


def box_ids(engine):
    return {box["id"] for box in engine.call("GET", "/v1/boxes")["boxes"]}


def test_exec_streams_both_ways(engine, box):
    with launch(engine, "exec", "-i", box.id, "echo first; read line; echo $line; exit 9") as cli:
        assert cli.stdout.readline() == b"first\n"
        assert cli.communicate(b"second\n")[0] == b"second\n" and cli.returncode == 9


def test_any_bytes_pass_whole_and_the_streams_stay_apart(engine, box):
    data = os.urandom(20 << 20)
    result = engine.cli("exec", "-i", box.id, "cat; seq 20000 >&2", input=data, text=False)
    assert result.stdout == data and result.stderr.split() == [b"%d" % number for number in range(1, 20001)]
    assert engine.cli("exec", "-i", box.id, "true", input=data, text=False).returncode == 0


def test_a_standard_input_that_never_closes_does_not_hang(engine, box):
    for arguments in ([box.id, "cat"], ["-i", box.id, "true"]):
        with launch(engine, "exec", *arguments) as cli:
            assert cli.wait(60) == 0


def test_ctrl_c_goes_to_the_command_and_a_second_stops_it(engine, box):
    with launch(engine, "exec", box.id, "echo up; exec sleep 600") as cli:
        cli.stdout.readline()
        cli.send_signal(signal.SIGINT)
        assert cli.wait(60) == 130
    with launch(engine, "exec", box.id, "trap 'echo caught' INT; echo up; while :; do sleep 600 & wait; done") as cli:
        cli.stdout.readline()
        cli.send_signal(signal.SIGINT)
        assert cli.stdout.readline() == b"caught\n"
        cli.send_signal(signal.SIGINT)
        assert cli.wait(60) == 143
    assert box.exec("pgrep -x sleep")["exitCode"] == 1


def test_a_reader_that_leaves_ends_the_command(engine, box):
    with launch(engine, "exec", box.id, "yes") as cli:
        assert cli.stdout.readline() == b"y\n"
        cli.stdout.close()
        assert cli.wait(60) == 141
    assert box.exec("pgrep -x yes")["exitCode"] == 1


def test_output_that_cannot_be_written_ends_the_command(engine, box):
    with open("/dev/full", "w") as full, launch(engine, "exec", box.id, "echo a; sleep 600", stdout=full) as cli:
        assert cli.wait(60) == 125
    assert box.exec("pgrep -x sleep")["exitCode"] == 1


def test_without_a_terminal_or_input(engine, box):
    assert engine.cli("exec", box.id, "readlink /proc/self/fd/0").stdout == "/dev/null\n"
    assert engine.cli("shell", box.id, input="echo hi\n").stdout == "hi\n"


def test_exec_goes_on_through_a_restart_of_the_engine(own_engine):
    box = own_engine.start().box()
    with launch(own_engine, "exec", box.id, "echo before; until [ -e go ]; do sleep .02; done; echo after") as cli:
        assert cli.stdout.readline() == b"before\n"
        for _ in range(4):
            own_engine.stop(signal.SIGKILL)
            own_engine.start()  # which fails if the command line has started one of its own
        box.output("touch go")
        assert cli.stdout.read() == b"after\n" and cli.wait(60) == 0


def test_run_uses_a_box_once(engine):
    before = box_ids(engine)
    result = engine.cli("run", "--image", "stdlib", "--memory-mb", "99", "--", "sh", "-c",
                        "echo $SBX_MEMORY_MB; exit 3")
    assert (result.stdout, result.stderr, result.returncode) == ("99\n", "", 3)
    assert engine.cli("run", "--image", "stdlib", "--cwd", "missing", "--", "true").returncode == 125
    with launch(engine, "run", "--image", "stdlib", "echo up; exec sleep 600") as cli:
        cli.stdout.readline()
        cli.send_signal(signal.SIGINT)
        assert cli.wait(60) == 130
    assert box_ids(engine) == before


def test_shell_is_a_real_terminal(engine, box):
    ours, theirs = os.openpty()
    seen = b""

    def expect(text):
        nonlocal seen
        while text not in seen:
            assert select.select([ours], [], [], 60)[0], seen
            seen += os.read(ours, 4096)

    def resize(rows, cols):
        fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("4H", rows, cols, 0, 0))

    resize(33, 111)
    modes = termios.tcgetattr(theirs)
    with launch(engine, "shell", box.id, stdin=theirs, stdout=theirs, stderr=theirs) as cli:
        expect(b"root@box:/work")
        os.write(ours, b"stty size; echo $((6 * 7))\xc3\xa9\r")
        expect(b"33 111\r\n42\xc3\xa9\r\n")
        resize(44, 122)
        cli.send_signal(signal.SIGWINCH)
        os.write(ours, b"until [ \"$(stty size)\" = '44 122' ]; do :; done; sh -c 'echo re\\sized; exec sleep 600'\r")
        expect(b"resized")
        os.write(ours, b"\x03")
        expect(b"^C")
        os.write(ours, b"exit 6\r")
        assert cli.wait(60) == 6
    assert termios.tcgetattr(theirs) == modes
    os.close(ours)
    os.close(theirs)
