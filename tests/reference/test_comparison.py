import json

import pytest
from helpers import measures, salt

import langsample
from langsample.api.models import shipped_model
from langsample.api.samples import measure
from langsample.reference.catalogue import shipped_sets
from langsample.reference.change import changes
from langsample.reference.peers import choose
from langsample.reference.table import COMPARED, Description, Peer, ReferenceSet
from langsample.transcript import Age

LINES = ["C The dog jump/ed [SI-1]."] * 12  # MLU in words 3, all grammatical


def peers_aged(*months):
    return [Peer(child, age, {}, ()) for child, age in enumerate(months)]


def reference(values, name="mlu_words", curves=None):
    curves = curves or [()] * len(values)
    peers = tuple(
        Peer(n, 60, {name: value}, curve)
        for n, (value, curve) in enumerate(zip(values, curves, strict=True))
    )
    return ReferenceSet(Description("test", ages=((54, 66),)), None, peers)


def compared(peers, lines=LINES, age="5;0", **facts):
    return measure(langsample.describe(salt(*lines), age=age, **facts), reference=peers).comparison


@pytest.mark.parametrize(("age", "number"), [("4;6", 20), ("4;5", 0), ("5;6.29", 20), ("5;7", 0)])
def test_the_window_is_whole_months_at_both_edges(age, number):
    chosen, why = choose(peers_aged(*[60] * 20), Age.from_text(age))
    assert (0 if why else len(chosen)) == number


def test_the_window_widens_only_when_it_must():
    assert len(choose(peers_aged(*[60] * 20, 48, 72), Age(60))[0]) == 20
    assert len(choose(peers_aged(*[60] * 19, 47, 48, 72, 73), Age(60))[0]) == 21
    assert "only 19 peers" in choose(peers_aged(*[60] * 19), Age(60))[1]
    assert "over six months" in choose(peers_aged(*[69] * 30), Age(60))[1]


def test_a_child_counts_once_by_the_nearest_sample():
    repeats = [Peer(99, months, {}, ()) for months in (56, 61, 64)]
    chosen, _ = choose(peers_aged(*[60] * 20) + repeats, Age(60))
    assert [peer.months for peer in chosen if peer.child == 99] == [61]


def test_ties_take_the_mid_rank():
    standing = compared(reference([2] * 4 + [3] * 2 + [4] * 14)).standings["mlu_words"]
    assert (standing.percentile, standing.mean, len(standing.peers)) == (
        25,
        3.5,
        20,
    )  # (4 + 1) / 20


def test_the_sd_score_is_capped_where_peers_hardly_vary():
    standing = compared(reference([6.0] * 19 + [6.1])).standings["mlu_words"]
    assert (standing.percentile, standing.sd_score) == (0, -3)
    assert compared(reference([6] * 20)).standings["mlu_words"].sd_score is None


def test_the_interval_narrows_with_length_and_carries_into_the_percentile():
    peers = reference([2 + n / 10 for n in range(21)])
    short, long = (
        compared(peers, ["C He ran.", "C He ran off home."] * n).standings["mlu_words"]
        for n in (6, 96)
    )
    assert short.interval[0] < long.interval[0] < 3 < long.interval[1] < short.interval[1]
    assert short.percentile_interval[0] < short.percentile == 50 < short.percentile_interval[1]
    assert long.interval[1] - 3 == pytest.approx(1.645 / 192**0.5, rel=0.15)  # the SD is 1


def test_a_short_perfect_sample_is_not_sure_to_be_perfect():
    peers = reference(list(range(80, 100)), "grammatical_percent")
    assert compared(peers).standings["grammatical_percent"].interval[0] < 90
    low, high = (
        compared(reference([1] * 20, "subordination_index"))
        .standings["subordination_index"]
        .interval
    )
    assert low < 1 < high
    assert compared(peers, LINES[:9]).withheld["grammatical_percent"] == "under 10 utterances"


def test_different_words_are_compared_at_equal_length():
    peers = reference([1] * 20, curves=[(n, 2 * n) for n in range(5, 25)])
    lines = [f"C a b c d w{n}." for n in range(40)]
    standing = compared(peers, lines).standings["different_words"]
    assert (standing.cut, standing.value, standing.peers[-1]) == (50, 14, 48)


@pytest.mark.parametrize(
    "facts", [{"dialect": "aae"}, {"dialect": "Appalachian"}, {"bilingual": True}]
)
def test_errors_of_other_varieties_are_not_compared(facts):
    comparison = compared(reference(list(range(80, 100)), "grammatical_percent"), **facts)
    assert comparison.withheld["grammatical_percent"].startswith("the child")
    assert "grammatical_percent" not in comparison.standings


def test_forms_marked_as_dialect_do_not_raise_a_percentile():
    peers = reference(list(range(80, 100)), "grammatical_percent")
    assert (
        "dialect"
        in compared(peers, [*LINES, "C He want[D:*3s] it."]).withheld["grammatical_percent"]
    )


def test_no_age_and_no_task_give_no_comparison():
    assert "age is not known" in compared(reference([3] * 20), age=None).unavailable
    assert measure(salt("+ CA: 5;7", "+ Context: Nar", *LINES)).comparison is None
    assert measure(salt("+ CA: 5;7", "+ Subgroup: ENNI", *LINES)).standings


def test_another_analysis_set_is_not_compared():
    lab = langsample.Settings(keep_incomplete=True)
    samples = (salt("+ CA: 5;0", *LINES, *more) for more in ([], ["C And then>"]))
    same, other = (measure(sample, lab, reference=reference([3] * 20)) for sample in samples)
    assert same.standings
    assert "another analysis set" in other.comparison.unavailable


def test_a_change_must_exceed_the_noise():
    before = measures(*["C He ran.", "C He ran off home."] * 20)
    slightly = measures(*["C He ran.", "C He ran off home."] * 19, "C He ran off home.")
    much = measures(*["C He ran off home.", "C He ran off to his home."] * 20)
    verdicts = [
        changes(before, after)["mlu_words"].beyond_noise
        for after in (slightly, much, measures(*LINES[:3]))
    ]
    assert verdicts == [False, True, None]


def test_the_shipped_sets_are_described_and_built_with_the_shipped_weights():
    names = {reference.about.name for reference in shipped_sets()}
    assert names == {"enni", "tnl", "frog", "conversation", "play-examiner", "play-parent"}
    for shipped in shipped_sets():
        about = shipped.about
        assert shipped.model == shipped_model().name
        assert all((about.elicitation, about.origin, about.coding, about.credit, about.ages))
        assert ("maze_word_percent" in about.not_compared) == (about.name not in ("enni", "frog"))
        assert all(set(peer.values) <= set(COMPARED) for peer in shipped.peers)


def test_a_clinic_builds_and_uses_its_own_set(run, write, tmp_path):
    for n in range(21):
        group = "SLI" if n == 20 else "TD"
        write(
            f"in/secret{n}.slt",
            f"$ Child\n+ CA: 5;0\n+ Group: {group}\n" + f"C Zebra/s{' go' * n}[EW] [SI-1].\n" * 10,
        )
    build = ("reference", "build", tmp_path / "in", "--out", tmp_path / "local.json")
    assert "--group" in run(*build).err
    assert "20 children, serving 4;6 to 5;6" in run(*build, "--group", "td").err
    assert not any(
        word in (tmp_path / "local.json").read_text().lower() for word in ("secret", "zebra")
    )
    result = run(
        "analyze",
        tmp_path / "in/secret4.slt",
        "--reference",
        tmp_path / "local.json",
        "--format",
        "json",
    )
    assert (
        json.loads(result.out)[0]["measures"]["mlu_words"]["percentile"] == 22.5
    )  # (4 + 0.5) / 20
