"""Cases for lesson 07."""

from collections.abc import Sequence

import numpy as np

from eigenkit.exercises.cases import (
    Case,
    Step,
    equal,
    exercise,
    numbers,
    unit,
)
from eigenkit.exercises.small_faces import SmallFaces
from eigenkit.faces import Texts
from eigenkit.numerics import neighbours
from eigenkit.pca import Floats
from eigenkit.practice.pictures import bundled_faces


@exercise
def nearest(faces: SmallFaces) -> Case:
    # One list is long, because `argpartition` happens to sort a short one.
    size, count = [(40, 3), (3000, 700), (9, 9)][faces.seed]
    W = faces.random.standard_normal((6, size))
    probe = faces.random.standard_normal(6)
    differences = W - probe[:, None]
    right = np.argsort(np.linalg.norm(differences, axis=0))[:count]
    wrong_axis = "You measured along the wrong axis: there should be one distance for each column."
    skipped = "You skipped the first one. The probe is not in the gallery."
    not_positions = "These are distances. Return the photos' positions."
    unsorted = "The order is wrong. The nearest should come first."

    def working(step: Step) -> object:
        distances = np.linalg.norm(differences, axis=step(0, {wrong_axis: 1}))
        order = np.argsort(step(distances, {"These are the farthest photos.": -distances}))
        chosen = step(order[:count], {skipped: order[1 : count + 1]})
        chosen = step(chosen, {unsorted: chosen[::-1]})
        return step(chosen, {not_positions: distances[chosen]})

    wrong = {
        unsorted: lambda answer: sorted(answer) == sorted(right),
        not_positions: lambda answer: np.any(numbers(answer) % 1 > 0),
    }
    return Case((W, probe, count), working, wrong, same=equal)


@exercise
def hardest_person(faces: SmallFaces) -> Case:
    hardest, common, often_given, easy = np.roll(["amy", "bo", "cy", "di"], faces.seed).tolist()
    guesses_for = {
        common: [common] * 14 + [often_given] * 5 + [hardest],
        hardest: [hardest] * 3 + [often_given] * 2,
        often_given: [often_given] * 4 + [common],
        easy: [easy],
    }
    if faces.seed == 2:  # the hardest person's name is never among the guesses
        guesses_for[common][-1] = often_given
        guesses_for[hardest] = [often_given] * 5
    # The people take turns in the order of their names, so the answer's position varies.
    truth = []
    guesses = []
    for turn in range(len(guesses_for[common])):
        for person in sorted(guesses_for):
            if turn < len(guesses_for[person]):
                truth.append(person)
                guesses.append(guesses_for[person][turn])
    wrong = {
        "This person has the most mistakes, but also the most photos. Compare shares.": common,
        "This name is the one most often given wrongly. Group by the true name.": (
            lambda answer: answer == often_given
        ),
        "This person is always named rightly, and just has few photos. Compare shares.": (
            lambda answer: answer == easy
        ),
    }
    return Case((np.array(guesses), np.array(truth)), hardest, wrong, same=equal)


def _directions(step: Step, A: Floats, B: Floats, k: int) -> Floats:
    """Find `k` eigenfaces of the gallery `A`. The probes `B` should take no part."""
    unfair = (
        "The probes took part in the fit, which makes the test unfair. Learn from `train` alone."
    )
    smallest = "These names come from the smallest eigenvalues, which `eigh` puts first."
    by_row = "You took rows of V. The eigenvectors are its columns."
    not_unit = "Your eigenfaces are not of unit length, so the first few decide every distance."
    if step(False, {unfair: True}, {unfair: True}):
        A = np.hstack([A, B])
    if step(False, {unfair: True}):
        A = A - A.mean(axis=1, keepdims=True)
    # The weakest direction is rounding error, so it depends on the divisor.
    divisor = step(1, {}, {smallest: A.shape[1] - 1})
    V = np.linalg.eigh(A.T @ A / divisor).eigenvectors
    chosen = step(
        V[:, -k:],
        {smallest: V[:, :k], by_row: V[::-1][:k].T},
        {smallest: V[:, :k], by_row: V[:, ::-1][:k].T},
        {by_row: V[:k, ::-1][::-1].T},
    )
    U = A @ chosen
    return step(unit(U), {not_unit: U})


def _recognised(step: Step, X: Floats, labels: Texts, Y: Floats, k: int) -> Texts:
    never = "The photos were never centred. The accuracy is similar, but the answers differ."
    mean = step(X.mean(axis=1, keepdims=True), {never: 0})
    slips = {
        "The gallery was centred, but the probes were not.": 0,
        "The probes were centred on their own mean. Use the gallery's.": Y.mean(axis=1)[:, None],
    }
    known = X - mean
    asked = Y - step(mean, slips)
    if step(True, {"You compared every pixel, or used every eigenface, and not k of them.": False}):
        U = _directions(step, known, Y - mean, k)
        known, asked = U.T @ known, U.T @ asked
    positions, _ = neighbours.nearest_rows(asked.T, known.T)
    backwards = "You find the right photos, but read their labels in reverse order."
    names = step(labels, {backwards: labels[::-1]})[positions[:, 0]]
    return step(names, {"You give the probes' names in reverse order.": names[::-1]})


def _recognition_case(seed: int) -> Case:
    """Two cases have few eigenfaces, so that mistakes show. The third is the lesson's own test."""
    faces = bundled_faces()
    if seed == 2:
        gallery, probes = faces.split(5)
    else:
        gallery, probes = faces[:200].split(3, seed + 1)
        probes = probes[:70]
    k = (5, 8, 50)[seed]
    # The first case has small photos. On whole ones, a missing `.T` would take minutes to fail.
    every = (4, 1, 1)[seed]
    known = gallery.pixels[:, ::every, ::every].astype(float)
    asked = probes.pixels[:, ::every, ::every].astype(float)
    X = known.reshape(len(known), -1).T
    Y = asked.reshape(len(asked), -1).T

    def are_positions(answer: Sequence[str]) -> bool:
        return np.asarray(answer).dtype.kind in "iu" and len(answer) == len(probes)

    def accuracy(answer: Sequence[str]) -> str:
        right = int(np.sum(np.array(list(answer)) == probes.labels))
        return f"On the real faces, with k = {k}, it names {right} of {len(probes)} rightly."

    wrong = {
        "These are positions in the gallery. Return the labels.": are_positions,
        "Some names differ from those that eigenfaces give. Build it from the functions that have "
        "passed their checks, one step at a time.": lambda answer: (
            np.shape(answer) == (len(probes),)
        ),
    }
    return Case(
        (known, gallery.labels, asked, k),
        lambda step: _recognised(step, X, gallery.labels, Y, k),
        wrong,
        same=lambda answer, other: equal(list(answer), other),
        score=accuracy,
        by_hand=True,
    )


@exercise
def recognise(faces: SmallFaces) -> Case:
    return _recognition_case(faces.seed)
