"""The `mexcheck` program that the wheel installs, and the z3 inside it."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import mexcheck

SPECS = Path(__file__).parents[2] / "specs"


def run(*arguments, text=""):
    return subprocess.run(["mexcheck", *map(str, arguments)], input=text, text=True, capture_output=True, check=False)


@pytest.mark.parametrize(("file", "claim"), [("delete_nim.game", "formula"), ("euclid.game", "nivasch")])
def test_the_shell_and_the_module_give_the_same_proof(file, claim):
    ran = run("check", SPECS / file, "--claim", claim, "--json")
    assert ran.returncode == 0, ran.stderr
    printed = [(own["verdict"], own["engine"]) for own in json.loads(ran.stdout)["results"]]
    outcomes = mexcheck.load(SPECS / file).check(claim)
    assert [(own.verdict, json.loads(own.json)["engine"]) for own in outcomes] == printed
    assert printed[0][0] == "proved"


def test_exit_statuses_come_through():
    assert run("check", "-", text="claim c: 1 == 2").returncode == 1
    assert run("check", "-", text="claim c: x").returncode == 2
    assert run("nonsense").returncode == 2
    assert run("--version").stdout.startswith(f"mexcheck {mexcheck.__version__} (z3 ")


def test_ctrl_c_leaves_the_results_and_no_traceback():
    text = "claim first: true  claim slow for n in 1..: len(divisors(n)) >= 1"
    command = ["mexcheck", "check", "-", "--upto", "10^11", "--effort", "1e9", "--engine", "search"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        process.stdin.write(text)
        process.stdin.close()
        assert "first" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert "slow" in process.stdout.read()
        assert process.stderr.read() == ""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_only_z3_that_is_loaded_is_the_wheel_s():
    loaded = {Path(line.split()[-1]) for line in Path("/proc/self/maps").read_text().splitlines() if "libz3" in line}
    assert [library.parent for library in loaded] == [
        Path(mexcheck.__file__).resolve().parent.with_name("mexcheck.libs")
    ]
