import csv
import json
import random

import lab
import numpy as np
import pytest
from helpers import salt
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from langsample.research.study import features, matching, regression
from langsample.research.study.features import AGE, Case, Design, Profile
from langsample.research.study.leave_pair_out import PENALTY, auc_test, leave_pair_out
from langsample.research.study.percentiles import Tables, children
from langsample.transcript import DEFAULT_SETTINGS, Layer


def made(table, scores=None, owners=None):
    names = [str(i) for i in range(table.shape[1])]
    scores = np.zeros(len(table)) if scores is None else scores
    owners = range(len(table)) if owners is None else owners
    cases = [Case("", str(o), None, {AGE: 60, "s": s}) for o, s in zip(owners, scores, strict=True)]
    return Design(names, names, np.ones(len(names), bool), table, []), cases


def pairs_out(table, owners=None, percentiles=False):
    design, cases = made(table, owners=owners)
    each = children(cases)
    tables = Tables(design, cases, percentiles=percentiles)
    return leave_pair_out(tables, each[: len(each) // 3], each[len(each) // 3 :])


def test_each_fold_is_scikit_learns_fit_on_the_other_children():
    table = np.random.default_rng(1).normal(size=(18, 5)) * [1, 100, 1, 1, 0]
    table[0, 4], table[1, 3] = 7, 500  # a column that only one child has, and an outlier
    result = pairs_out(table)
    for i, j in ((0, 0), (1, 5), (5, 11)):
        taught = np.delete(np.arange(18), [i, 6 + j])
        scaler = StandardScaler().fit(table[taught])
        model = LogisticRegression(C=1 / PENALTY, class_weight="balanced", tol=1e-10)
        model.fit(scaler.transform(table[taught]), taught < 6)
        wanted = model.predict_proba(scaler.transform(table[[i, 6 + j]]))[:, 1]
        assert result.chances[i, j] == pytest.approx(wanted, abs=1e-3)


@pytest.mark.parametrize("percentiles", [False, True])
def test_noise_gives_chance_though_each_child_has_twin_samples(percentiles):
    tables = [np.random.default_rng(seed).normal(size=(24, 30)) for seed in range(12)]
    aucs = [pairs_out(t.repeat(2, 0), np.arange(24).repeat(2), percentiles).auc for t in tables]
    assert np.mean(aucs) == pytest.approx(0.5, abs=0.09)
    assert min(aucs) < 0.45  # and is not flipped


def test_a_planted_effect_is_found_and_told_from_noise():
    noise = np.random.default_rng(2).normal(size=(45, 4))
    planted, chance = (
        pairs_out(noise + np.outer(np.arange(45) < 15, [3, 0, 0, 0])),
        pairs_out(noise),
    )
    assert planted.interval(1)[0] > 0.85 and min(planted.sensitivity, planted.specificity) > 0.8
    assert auc_test(planted, chance, 1) < 0.01
    assert auc_test(planted, planted, 1) == 1


def test_percentiles_are_among_training_children_of_that_age():
    design, cases = made(np.array([[1.0], [2], [3], [4], [0]]))
    cases[4].numbers[AGE] = 90
    table = Tables(design, cases, percentiles=True).without([1])
    assert table[:, 0] == pytest.approx([100 / 6, 37.5, 50, 500 / 6, 50])


def test_scores_are_predicted_from_other_children_and_importance_sums_to_r_squared():
    rng = np.random.default_rng(3)
    table = rng.normal(size=(40, 3))
    design, cases = made(table, 2 * table[:, 0] + table[:, 1])
    observed, predicted = regression.leave_one_out(design, cases, "s", False).T
    assert predicted == pytest.approx(observed)
    gains = regression.importance(design, cases, "s", False, 1)
    assert sum(gains.values()) == pytest.approx(1) and gains["0"] > gains["1"] > gains["2"]
    twins = made(
        rng.normal(size=(20, 60)).repeat(2, 0),
        rng.normal(size=20).repeat(2),
        np.arange(20).repeat(2),
    )
    assert np.corrcoef(regression.leave_one_out(*twins, "s", False).T)[0, 1] < 0.5


def test_matching_removes_the_children_who_set_the_groups_apart():
    young, mixed = np.arange(50.0, 60)[:, None], np.array([*range(50, 60), *range(90, 98)])[:, None]
    first, second = matching.matched(young, mixed)
    assert len(first) == 10 and 10 <= len(second) < 13
    assert matching.matched(young, young + 100) is None


def test_features_by_hand():
    first = salt("E <look>.", "C <(um) the> the dog/s goed[EO:went].", "C b* X no [EU].")
    cases = [Case("", "", None, {AGE: age}) for age in (50, 60)]
    profiles = [Profile.of(t, set(Layer), DEFAULT_SETTINGS) for t in (first, salt("C hi."))]
    design = features.design("salt-5", cases, profiles)
    values = dict(zip(design.names, design.table[0], strict=True))
    names = (
        "tokens, max",
        "types, mean",
        "morphemes, max",
        "overlaps the examiner, max",
        "code EU, sd",
    )
    assert [values[name] for name in names] == [5, 2.5, 5, 1, 0.5]
    assert design.left_out == ["overlapped by the examiner"]
    assert features.design("baseline", cases, profiles).left_out == ["verbal IQ"]
    uncoded = [Profile.of(first, {Layer.MAZES}, DEFAULT_SETTINGS), profiles[1]]
    assert "errors" in features.design("salt-3", cases, uncoded).left_out


@pytest.fixture
def sheet(write):
    rng, rows = random.Random(1), ["File;Age;Group;Test 1;Verbal_IQ"]
    for seed in range(14):
        rate = (0.5 if seed < 7 else 0.1) + rng.random() / 10
        write(f"kids/{seed}.slt", lab.text(seed, errors=rate))
        group = "LI" if seed < 7 else rng.choice(["TD", "td "])
        score = f"{100 - 50 * rate:.1f}".replace(".", ",")
        rows.append(f'kids\\{seed}.slt;"5;{seed % 7}";{group};{score};{90 + seed % 7}')
    return write("sheet.csv", "\r\n".join([*rows, 'kids/gone.slt;"5;0";TD;1;1']))


def test_study_groups(run, sheet, tmp_path):
    how = ("study", "groups", sheet, "--features", "baseline,salt-3", "--jobs", 1)
    result = run(*how, "--codes", "hand", "--format", "json", "--table", tmp_path / "table.csv")
    baseline, errors = json.loads(result.out)
    assert (errors["group"], errors["against"], errors["children"]) == ("LI", "TD", 7)
    assert errors["auc"] > 0.75 > baseline["auc"]
    assert "sheet.csv:16: There is no one file 'kids/gone.slt'" in result.err
    with (tmp_path / "table.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["verbal IQ"] == "90.0"
    page = run(
        *how, "--codes", "default,2-fold", "--match", "age", "--percentiles", "--format", "html"
    )
    assert "paired tests" in page.out and "ROC, 2-fold codes" in page.out
    assert "an input file" in run(*how, "--table", sheet).err
    assert "no group 'ASD' to pool" in run(*how, "--pool", "ALL=LI+ASD").err


def test_study_scores(run, sheet):
    how = (
        "study",
        "scores",
        sheet,
        "--features",
        "baseline,salt-3",
        "--codes",
        "hand",
        "--jobs",
        1,
    )
    baseline, errors = json.loads(run(*how, "--format", "json").out)
    assert (errors["score"], errors["method"]) == ("test 1", "ridge")
    assert errors["tau"] > 0.4 > baseline["tau"]
    text = " ".join(run(*how).out.split())
    assert "relative importance in salt-3" in text and "over 100 splits" in text
    assert "no column 'celf'" in run(*how, "--scores", "CELF").err
