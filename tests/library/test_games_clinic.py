"""The clinic: each case has one answer, which other means reach too; and misses come back."""

import json
import math
import re
from collections import Counter

import pytest

from overfit_lessons.browser.games import clinic
from overfit_lessons.browser.games.clinic import cases
from overfit_lessons.browser.games.clinic.diagnosis import benefit, cures
from overfit_lessons.browser.games.clinic.faults import FAULTS
from overfit_lessons.browser.games.clinic.patient import Patient, menus
from overfit_lessons.browser.games.clinic.remedies import LEAVE, REMEDIES, Outcome
from overfit_lessons.browser.games.clinic.stories import STORIES

from game_simulations import UNTUNED, read_the_notes, treat_with_scikit_learn

SEEDS = range(UNTUNED, UNTUNED + 4)
each_fault = pytest.mark.parametrize("fault", FAULTS)


@pytest.fixture(scope="module")
def dealt():
    return {fault: [cases.find(seed, fault) for seed in SEEDS] for fault in FAULTS}


@pytest.fixture(scope="module")
def written(dealt):
    return {fault: [cases.write_up(1, found) for found in dealt[fault]] for fault in FAULTS}


@each_fault
def test_the_evidence_on_show_leads_to_the_answer(written, fault):
    for case in written[fault]:
        assert read_the_notes(case) == {fault} and case["fault"] == fault in case["faults"]
        assert sum(each["cures"] for each in case["prescriptions"]) == 1
        assert len(case["prescriptions"]) == len(case["faults"]) >= 5
        json.dumps(case, allow_nan=False)


@pytest.mark.slow
def test_the_first_cases_of_a_career_each_point_to_one_answer():
    history = []
    for number in range(1, 38):
        case = clinic.deal(history)
        assert read_the_notes(case) == {case["fault"]}, number
        history.append({"number": number, "fault": case["fault"], "right": True})


def test_the_best_possible_error_is_the_noises_own(dealt):
    for world in (found.patient.world for each in dealt.values() for found in each):
        if not world.story.classes:
            exact = world.story.spread * world.noise * (2 / math.pi) ** 0.5
            assert world.floor == pytest.approx(exact, rel=0.03)


@pytest.mark.slow
def test_scikit_learn_finds_the_same_cure_on_other_rows(dealt):
    """Its forests and its future rows are drawn afresh, so a narrow case may go the other way."""
    pairs = [(f, treat_with_scikit_learn(found.patient)) for f in FAULTS for found in dealt[f]]
    agreed = [fault for fault, cured in pairs if cured == fault]
    assert set(agreed) == set(FAULTS)
    assert sum(cured not in (fault, None) for fault, cured in pairs) <= 1


def test_every_family_comes_to_the_clinic(dealt):
    seen = {found.patient.menu.family.title for each in dealt.values() for found in each}
    assert seen == {menu.family.title for menu in menus(classifies=False)}


@pytest.mark.parametrize(
    ("gains", "answer"),
    [
        ({"bias": 0.3, "leak": 0.05}, {"bias"}),
        ({"bias": 0.3, "leak": 0.3}, set()),
        ({"bias": 0.5, "leak": 0.1}, set()),
        ({"bias": 0.15}, set()),
        ({"bias": 0.05, "leak": -0.4}, {"floor"}),
    ],
)
def test_an_arguable_case_has_no_answer(dealt, gains, answer):
    patient = dealt["bias"][0].patient
    errors, outcomes = patient.errors, {}
    for remedy in REMEDIES:
        left = errors.in_use * (1 - gains.get(remedy.treats, 0))
        outcomes[remedy] = Outcome("", errors._replace(in_use=left))
    assert {remedy.treats for remedy in cures(patient, outcomes)} == answer


def test_a_worse_validation_score_is_a_cure_only_if_it_comes_from_a_new_test(dealt):
    patient = dealt["time"][0].patient
    honest = patient.errors._replace(validation=patient.errors.in_use)
    assert benefit(patient, Outcome("", honest)) == 0
    assert benefit(patient, Outcome("", honest, retested=True)) > 0.25


def test_the_answer_is_found_and_not_taken_on_trust(dealt, monkeypatch):
    """Ask for a leak, be handed only healthy patients, and hide the signs."""
    healthy = dealt["floor"][0]
    assert healthy.cure == LEAVE
    monkeypatch.setattr(Patient, "make", lambda *_: healthy.patient)
    monkeypatch.setattr(cases, "is_plain", lambda *_: True)
    monkeypatch.setattr(cases, "MOST_TRIES", 2)
    with pytest.raises(RuntimeError, match="no clear case of leak"):
        cases.find(SEEDS[0], "leak")


def test_a_story_does_not_give_the_fault_away(written):
    for fault in FAULTS:
        told = {cases.story_for(seed, fault) for seed in range(len(STORIES))}
        assert len(told) == len(STORIES) // (2 if fault in ("rare", "time") else 1)
    tellings = {
        (case["title"], re.sub(r"use .* to predict|\d+", "", case["story"]), *case["faults"])
        for each in written.values()
        for case in each
    }
    assert set(Counter(title for title, *_ in tellings).values()) == {1}


def career(misses, length):
    """The faults that a player meets, who gets the cases numbered in `misses` wrong."""
    history = []
    for number in range(1, length + 1):
        fault = clinic.next_fault(number, history)
        history.append({"number": number, "fault": fault, "right": number not in misses})
    return [visit["fault"] for visit in history]


def test_every_fault_is_met_early_and_goes_on_coming():
    met = career((), 120)
    assert set(met[:6]) == set(FAULTS)
    assert min(Counter(met).values()) >= 10


@pytest.mark.parametrize("missed", range(1, 13))
def test_a_miss_comes_back_soon_but_does_not_change_the_next_case(missed):
    met, usual = career({missed}, missed + 4), career((), missed + 4)
    assert met[missed - 1] in met[missed:]
    assert met[: missed + 2] == usual[: missed + 2]


def test_a_player_who_always_misses_still_meets_every_fault():
    assert set(career(range(99), 10)) == set(FAULTS)


def test_a_return_is_a_fresh_case_and_a_deal_can_be_repeated():
    first = cases.write_up(3, cases.find(3, "bias"))
    missed = [
        {"number": 3, "fault": "bias", "right": False},
        {"number": 5, "fault": "leak", "right": True},
    ]
    again = json.loads(clinic.respond(json.dumps(missed)))
    assert (again["fault"], again["number"]) == ("bias", 6)
    assert again["story"] != first["story"]
    assert clinic.respond(json.dumps(missed[::-1])) == json.dumps(again)
