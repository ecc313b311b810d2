"""Commands that run as the box's ordinary user."""


def test_tester_has_its_own_account_and_folders(box):
    output = box.output("id; echo $HOME $USER $TMPDIR $GOPATH $npm_config_cache; stat -c '%U %a' ~ $TMPDIR",
                        user="tester")
    assert output == ("uid=1000(tester) gid=1000(tester) groups=1000(tester)\n"
                      "/home/tester tester /tmp/u1000 /home/tester/go /home/tester/.npm\ntester 755\ntester 700\n")
    assert box.output("grep CapEff /proc/self/status; echo $HOME > /dev/stdout", user="tester",
                      env={"HOME": "/tmp"}) == ("CapEff:\t0000000000000000\n/tmp\n")
    assert box.exec("touch /etc/file", user="tester")["exitCode"] == 1
    assert box.output("grep -c tester /etc/passwd; id -u") == "1\n0\n"


def test_tester_takes_the_next_id_when_1000_is_in_use(box):
    box.output("useradd -u 1000 dev")
    assert box.output("id -u; echo $TMPDIR", user="tester") == "1001\n/tmp/u1001\n"


def test_only_roots_files_under_cwd_are_handed_over(box):
    box.output("mkdir -p repo/deep .sbx; touch repo/deep/file repo/others outside .sbx/own; chown 7 repo/others; "
               "ln -s /etc/passwd repo/link")
    box.output("echo changed > deep/file", user="tester", cwd="repo")
    assert box.output("stat -c %u repo repo/deep/file repo/others outside /etc/passwd").split() == [
        "1000", "1000", "7", "0", "0"
    ]
    for cwd in ("", "/", "/etc"):
        box.output("true", user="tester", cwd=cwd)
    assert box.output("stat -c %u outside .sbx/own /etc/passwd").split() == ["1000", "0", "0"]
