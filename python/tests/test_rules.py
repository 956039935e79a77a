"""The Python API."""

import doctest
import os
import pickle
import signal
import threading
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import mexcheck
from mexcheck import Verdict

ROOT = Path(__file__).parents[2]
DELETE_NIM = ROOT / "specs/delete_nim.game"
TAKE = "param k in 1..3  game Take(n) { move n - t for t in 1..k }"
WYTHOFF = """game W(x, y) {
  unordered
  move (x - k, y) for k in 1..x
  move (x, y - k) for k in 1..y
  move (x - k, y - k) for k in 1..x
}"""
ENDLESS = {"upto": 10**11, "effort": 1e9}
SLOW = "claim slow for n in 1..: len(divisors(n)) >= 1"


def test_outcomes_have_their_verdicts_settings_and_counterexamples():
    outcomes = mexcheck.load(DELETE_NIM).check("formula", strategies=True)
    proved, refuted, _ = outcomes
    assert (proved.verdict, proved.settings, proved.citation) == ("proved", {"heaps": "zero_allowed"}, "Theorem 4")
    assert "induction" in proved.argument.lower()
    assert proved.strategies[0].cases
    assert (refuted.verdict, refuted.counterexample) == (Verdict.REFUTED, {"x": 1, "y": 1})
    assert outcomes.as_expected
    assert str(outcomes).endswith("1 proved, 2 refuted: all as expected")


def test_the_manual_s_example_is_true(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, attempted = doctest.testfile("docs/python.md", module_relative=False, encoding="utf-8")
    assert attempted > 0
    assert failed == 0


def test_a_false_claim_cannot_pass_for_true():
    outcomes = mexcheck.parse("claim c for n in 0..: n < 2^70").check()
    assert outcomes[0].counterexample == {"n": 2**70}
    assert not outcomes.as_expected
    assert "not as expected" in str(outcomes[0])
    for result in (outcomes, outcomes[0]):
        with pytest.raises(TypeError, match="as_expected"):
            bool(result)


def test_a_bound_is_reported_with_its_verdict():
    (outcome,) = mexcheck.parse(SLOW).check(upto=np.int64(30))
    assert (outcome.verdict, outcome.upto, outcome.cut_short) == ("checked", 30, False)
    assert "divisors" in outcome.obstacle


def test_settings_are_fixed_in_a_copy():
    rules = mexcheck.parse(TAKE)
    fixed = rules.with_settings(k=4)
    assert (rules.evaluate("grundy(9)"), fixed.evaluate("grundy(9)")) == (1, 4)
    assert fixed.extended("claim c for Take(n): grundy(n) == n mod 5").check().as_expected
    assert pickle.loads(pickle.dumps(fixed)).evaluate("k") == 4
    lists = mexcheck.parse("param S in [[1]]").with_settings(S=np.array([2, 5]))
    assert lists.evaluate("S") == [2, 5]


def test_a_copy_never_means_something_else(tmp_path, monkeypatch):
    (tmp_path / "part.game").write_text("const K = 1")
    monkeypatch.chdir(tmp_path)
    rules = mexcheck.parse('import "part.game"')
    monkeypatch.chdir(ROOT)
    pickled = pickle.dumps(rules)
    assert pickle.loads(pickled).evaluate("K") == rules.extended("const L = K").evaluate("L") == 1
    (tmp_path / "part.game").write_text("const K = 2")
    for copy in (lambda: pickle.loads(pickled), lambda: rules.extended("")):
        with pytest.raises(mexcheck.InputError, match="has changed"):
            copy()


def test_a_draw_is_no_p_position():
    rules = mexcheck.parse("game G(n) { loopy  move n + s * isqrt(n)^2 if n > 0 for s in [-1, 1] }")
    assert [n for n, is_p in rules.table("P", upto=10) if is_p] == [0, 5]


def test_a_rule_that_gives_no_move_draws_a_warning():
    rules = mexcheck.parse("game G(n) { move n - 1  move -1 - n }  claim c for G(n): grundy(n) <= gcd(n, 7) upto 100")
    with pytest.warns(mexcheck.RulesWarning, match="unused-rule"):
        rules.check()


def test_values_are_exact():
    rules = mexcheck.parse("convention c in {left}  game G(n) {}")
    value = rules.evaluate("(-3^20000, 2^63, [true], -1 / 2, phi, c, G(2))")
    assert value == (-(3**20000), 2**63, [True], Fraction(-1, 2), "(1 + sqrt(5)) / 2", "left", "G(2)")
    assert value[2][0] is True


def test_a_table_is_the_same_in_each_form():
    table = mexcheck.load(DELETE_NIM).table(game="DeleteNim", upto=20)
    expected = [[(~(x | y) & (x | y) + 1).bit_length() - 1 for y in range(21)] for x in range(21)]
    assert table.to_list() == np.asarray(table).tolist() == expected
    assert table.to_numpy().dtype == np.int64
    assert list(table)[23] == (1, 2, table[1, 2]) == (1, 2, 2)
    assert table.settings == {"heaps": "zero_allowed"}


def test_a_grid_has_every_order_and_no_value_where_there_is_no_position():
    outcomes = mexcheck.parse(WYTHOFF).table("P", upto=5)
    assert np.argwhere(outcomes.to_numpy()).tolist() == [[0, 0], [1, 2], [2, 1], [3, 5], [5, 3]]
    assert outcomes.to_list()[5][3] is outcomes[5, 3] is True
    holed = mexcheck.load(DELETE_NIM).with_settings(heaps="positive").table(game="DeleteNim", upto=1)
    assert holed.to_list() == holed.to_numpy().tolist() == [[None, None], [None, 0]]
    with pytest.raises(ValueError, match="masked"):
        np.asarray(holed)
    with pytest.raises(KeyError):
        holed[0, 1]


def test_values_that_are_no_machine_integers_survive_in_a_table():
    rules = mexcheck.parse("game G(n) { move n - 1 }  value V for G(n) = 2^(32 * n)")
    assert rules.table("V", upto=2).to_numpy().tolist() == [1, 2**32, 2**64]
    assert rules.table("genus", upto=1).to_numpy().shape == (2,)
    lists = mexcheck.parse("game H(xs: heaps) { move remove(xs, i) for i in indices(xs) }").table(upto=2)
    assert (lists[[1, 1]], lists[[2]]) == (0, 1)
    with pytest.raises(ValueError, match="has a list"):
        lists.to_list()


def test_a_guess_and_a_repair_can_be_added_to_the_rules():
    rules = mexcheck.parse(TAKE + "  claim wrong for Take(n): P(n) <=> n mod (k + 2) == 0")
    for found in (rules.guess(), rules.repair("wrong")):
        assert found[0].verdict == "proved"
        extended = rules.extended(found[0].claim)
        assert {own.verdict for own in extended.check(extended.claims[-1])} == {"proved"}
    assert rules.claims == ["wrong"]


def test_periods_and_quotients():
    kayles = mexcheck.octal("0.77")
    period = kayles.period()
    assert (period.verdict, period.period, period.preperiod, period.saltus) == ("proved", 12, 71, 0)
    assert (period.values[:6], len(period.values), period.exceptions[-1]) == ([0, 1, 2, 3, 1, 4], 83, 70)
    row = mexcheck.parse("game G(x, y) { move (x, y - t) for t in 1..x }").period(row=2)
    assert row.values == [0, 1, 2]
    quotient = mexcheck.octal("0.123").quotient()
    assert (quotient.order, len(quotient.p_portion), quotient.all_heaps) == (20, 5, True)
    assert quotient.elements["G(1)"] in quotient.generators


def test_a_plot_is_saved_in_either_format(tmp_path):
    plot = pickle.loads(pickle.dumps(mexcheck.octal("0.77").plot(upto=20)))
    for name, start in [("a.png", b"\x89PNG"), ("a.SVG", b"<svg")]:
        plot.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    with pytest.raises(ValueError, match="format"):
        plot.save(tmp_path / "a.pdf")


def test_errors_carry_their_diagnostics():
    with pytest.raises(mexcheck.InputError, match=r"a\.game:2:14") as raised:
        mexcheck.parse("const total = 1\nclaim c: φ < totl", "a.game")
    (diagnostic,) = pickle.loads(pickle.dumps(raised.value)).diagnostics
    assert (diagnostic.code, diagnostic.file, diagnostic.line, diagnostic.column) == ("name", "a.game", 2, 14)
    assert "total" in diagnostic.help
    with pytest.warns(mexcheck.RulesWarning, match="power"):
        mexcheck.parse("claim c for x in 0..3: x ^ 1 >= 0")


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda rules: rules.evaluate("v2(0)"), mexcheck.UndefinedError, "undefined"),
        (lambda rules: rules.evaluate("2^(2^30)"), mexcheck.LimitError, "limit"),
        (lambda rules: rules.table(upto=10**6, memory_bytes=10**6), mexcheck.LimitError, "memory"),
        (lambda rules: rules.table(upto=10**9), mexcheck.InputError, "positions"),
        (lambda rules: rules.table("grundi"), mexcheck.InputError, "did you mean `grundy`"),
        (lambda rules: rules.check("none"), mexcheck.InputError, "no claim `none`"),
        (lambda rules: rules.check([]), mexcheck.InputError, "no claim is named"),
        (lambda _: mexcheck.parse("param k in [2^(2^30)] claim c: k > 0").check(), mexcheck.LimitError, "limit"),
        (lambda rules: rules.with_settings(k=True), mexcheck.InputError, "bool"),
        (lambda rules: rules.check(upto=-1), mexcheck.InputError, "upto"),
        (lambda rules: rules.check(timeout=float("nan")), mexcheck.InputError, "timeout"),
        (lambda rules: rules.check(jobs=0), mexcheck.InputError, "jobs"),
        (lambda rules: rules.check(efort=2), TypeError, "efort"),
        (lambda rules: rules.period(row=1, column=1), mexcheck.InputError, "at most one"),
        (lambda _: mexcheck.load("none.game"), mexcheck.InputError, "no such file"),
        (lambda _: mexcheck.octal("0.7x"), mexcheck.InputError, "code"),
    ],
)
def test_bad_requests_name_their_cause(call, error, words):
    with pytest.raises(error, match=words):
        call(mexcheck.parse(TAKE))


def test_a_timeout_gives_what_was_established():
    (outcome,) = mexcheck.parse(SLOW).check(timeout=0.5, **ENDLESS)
    assert (outcome.verdict, outcome.cut_short) == ("checked", True)


def test_an_unsettled_claim_is_neither_met_nor_failed():
    outcomes = mexcheck.parse("claim c: 2^(2^30) > 0").check()
    assert (outcomes.as_expected, outcomes[0].unsettled) == (False, True)
    assert str(outcomes).endswith("1 unknown: none failed, but not all are settled")


def test_another_thread_runs_during_a_check_and_its_ctrl_c_stops_it():
    rules = mexcheck.parse(SLOW)
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        rules.check(**ENDLESS)
    assert rules.evaluate("1 + 1") == 2


def test_text_from_the_rules_stays_text_in_html():
    html = mexcheck.parse('claim c "<script>$1$": 1 < 0').check()._repr_html_()
    assert "&lt;script&gt;" in html
    assert "<script>" not in html
