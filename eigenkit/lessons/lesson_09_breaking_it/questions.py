"""Questions on lesson 09: disturbances, two repairs, and large galleries."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.random import Generator

from eigenkit.lessons.shared import wording
from eigenkit.lessons.shared.options import Option, with_both_verdicts
from eigenkit.lessons.shared.sketches import draw_faces
from eigenkit.practice import (
    Calculation,
    Choice,
    Part,
    Picture,
    TrueOrFalse,
    carried_error,
    kind,
    pick,
    tex,
)
from eigenkit.practice.pictures import bundled_faces

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@kind("Read what a disturbance changed")
def reading_a_disturbance(rng: Generator) -> Choice:
    looks = {
        "The light became weaker.": "blue everywhere, and most where the photo is bright",
        "The light became stronger.": "red everywhere, and most where the photo is bright",
        "The light moved to the left.": "red in the left half, and blue in the right half",
        "The light moved to the right.": "blue in the left half, and red in the right half",
        "The head moved sideways.": "red and blue in narrow bands, at upright edges",
        "The head moved downwards.": "red and blue in narrow bands, at level edges",
    }
    right = pick(rng, list(looks))
    number = rng.integers(400)

    def draw(figure: "Figure") -> None:
        photo = bundled_faces()[number]
        height, width = photo.shape
        ramp = np.linspace(-0.4, 0.4, width)
        disturbed = [  # in the order of `looks`
            0.7 * photo,
            1.3 * photo,
            (1 - ramp) * photo,
            (1 + ramp) * photo,
            photo[:, np.maximum(np.arange(width) - 3, 0)],
            photo[np.maximum(np.arange(height) - 3, 0)],
        ]
        change = dict(zip(looks, disturbed))[right] - photo
        draw_faces(figure, {"before": photo, "after − before": change}, signed="after − before")

    return Choice(
        prompt="A photo was disturbed. The second picture is the disturbed photo minus the "
        "original. Red is above zero, and blue is below. What happened?",
        picture=Picture(draw, f"A photo, and a difference that is {looks[right]}.", (4, 2.7)),
        right=right,
        wrong={
            option: f"The difference would then be {look}."
            for option, look in looks.items()
            if option != right
        },
        solution=f"The difference is {looks[right]}. Red pixels became brighter, and blue pixels "
        "became darker. A change of light alters large areas. A small movement alters a pixel only "
        "if an edge crosses it. Both add to the distance, although the person is the same.",
    )


@kind("Normalise a photo by hand")
def normalising_by_hand(rng: Generator) -> Calculation:
    # Each pattern has the mean 0 and the standard deviation that follows it.
    pattern, spread = pick(
        rng, [((-7, -1, 1, 7), 5), ((-3, -1, 0, 1, 3), 2), ((-3, -1, -1, 0, 2, 3), 2)]
    )
    step = pick(rng, [-4, -3, -2, 2, 3, 4])
    differences = step * rng.permutation(pattern)
    brightness = 10 * int(rng.integers(4, 13))
    contrast = abs(step) * spread
    photo = brightness + differences
    p = len(photo)
    total = differences @ differences
    first = differences[0]
    normalised = 128 + 50 * first / contrast
    return Calculation(
        prompt=f"A photo has {p} pixels: ${tex.vector(photo)}$. Normalising gives it the mean 128 "
        "and the standard deviation 50. For a photo's own standard deviation, divide by the "
        "number of pixels $p$, as numpy's `std` does.",
        given={"photo": photo},
        parts=[
            Part(
                "The photo's own standard deviation, before normalising",
                contrast,
                slips={
                    "That is the variance. Take its square root.": contrast**2,
                    "Divide by $p$ here, and not by $p - 1$.": np.sqrt(total / (p - 1)),
                    "Divide the sum of the squares by $p$ before the root.": np.sqrt(total),
                },
            ),
            Part(
                "Its first pixel after normalising",
                normalised,
                slips={
                    "Now multiply by 50, and add 128.": first / contrast,
                    "Now add the new mean, 128.": normalised - 128,
                    "That corrects only the brightness. Correct the contrast too.": 128 + first,
                    "Divide by the standard deviation, and not by the variance.": (
                        128 + 50 * first / contrast**2
                    ),
                },
            ),
        ],
        solution=rf"""
            The photo's mean is {brightness}, and its differences from that are
            ${tex.vector(differences)}$. Their squares add up to
            ${wording.squares(differences)} = {total}$. So the standard deviation is
            $\sqrt{{{total} / {p}}} = {contrast}$.

            The first pixel becomes
            $128 + 50 \cdot {tex.factor(first)} / {contrast} = {tex.decimal(normalised)}$.
            """,
        part_marks=[2, 1],
        minutes=4,
    )


@kind("What normalising repairs")
def what_normalising_repairs(rng: Generator) -> TrueOrFalse:
    uniform = Option(
        "every pixel changes by the same rule, $ax + b$.",
        "One factor $a$ and one number $b$ must describe the change at every place in the photo.",
    )
    local = Option(
        "the change depends on the place in the photo.",
        "Read the change again. It treats every pixel in the same way.",
    )
    mean_face = Option(
        "normalising only subtracts the gallery's mean face.",
        "That is centring. Normalising uses the photo's own mean and standard deviation.",
    )
    factor = pick(rng, [0.4, 0.5, 0.6, 0.7, 0.8])
    added = 5 * int(rng.integers(2, 9))
    change, effect = pick(
        rng,
        [
            (f"multiplied by {factor}", "Dividing by the standard deviation removes the factor."),
            (f"raised by {added}", "Subtracting the photo's own mean removes what was added."),
            (
                f"multiplied by {factor}, and then raised by {added}",
                "Subtracting the photo's own mean removes what was added. Dividing by its "
                "standard deviation removes the factor.",
            ),
        ],
    )
    if rng.random() < 0.5:
        where = pick(rng, ["the whole photo", "both the face and the wall"])
        right = uniform
        solution = f"{effect} So both photos give the same result."
    else:
        where = pick(rng, ["the left half", "the right half", "the wall", "the face alone"])
        right = local
        solution = "Normalising applies one factor and one added number to the whole photo. It "
        solution += f"cannot undo the change in {where} and leave the other pixels as they are."
    claim = pick(rng, ["the same", "still different"])
    return with_both_verdicts(
        f"In a copy of a photo, the grey levels of {where} are {change}. Nothing is rounded or cut "
        f"off. After normalising, the copy and the original are {claim}.",
        (claim == "the same") == (right == uniform),
        [uniform, local, mean_face],
        right,
        solution,
    )


@kind("Dropping the first three eigenfaces")
def dropping_three(rng: Generator) -> TrueOrFalse:
    light = Option(
        "these three eigenfaces mostly describe the light.",
        "Eigenfaces describe what varies in the gallery, and its light hardly varies. The probes "
        "have no part in the fit.",
    )
    people = Option(
        "these three eigenfaces mostly describe how the people differ.",
        "The first eigenfaces have the most variance. In this gallery, the lamp changes the "
        "pixels more than the person does.",
    )
    count = int(rng.integers(20, 61))
    if rng.random() < 0.5:
        gallery = "a lamp that is moved far between photos, so that half of a face is often dark"
        probes = "in the same ways"
        right = light
        solution = "The first eigenfaces follow the largest variance in the gallery. Here that "
        solution += "comes from the lamp, which says nothing about who is in the photo. So "
        solution += "dropping them is likely to help. Measure it, to be sure."
    else:
        gallery = "a lamp that stays in the same place for every photo"
        probes = pick(rng, ["in the same way", "a little more from one side"])
        right = people
        solution = "The light hardly varies in this gallery, so its first eigenfaces describe "
        solution += "hair, outline and other differences between people. Dropping them loses that "
        solution += "information. The light of the probes cannot change the eigenfaces."
    advice = pick(rng, ["drop", "keep"])
    return with_both_verdicts(
        f"A gallery of {count} people is lit by {gallery}. The probes are lit {probes}. For the "
        f"best accuracy, it is probably better to {advice} the first three eigenfaces.",
        (advice == "drop") == (right == light),
        [light, people],
        right,
        solution,
    )


@kind("False matches in a larger gallery")
def false_matches(rng: Generator) -> Calculation:
    percent = pick(rng, [5, 10, 10, 20, 25, 30])
    people = pick(rng, [2, 3] if percent in (5, 25) else [2, 3, 4])
    strangers = pick(rng, [200, 400, 500, 1000, 2000])
    rate = percent / 100
    nobody = (1 - rate) ** people
    chance = 1 - nobody
    adds = "Adding the chances counts twice a stranger who matches two people."
    return Calculation(
        prompt=f"A stranger is falsely matched with any one enrolled person with the chance "
        f"{percent}%, independently for each person. The gallery has {people} people.",
        given={"rate": rate, "people": people, "strangers": strangers},
        parts=[
            Part(
                "The chance that a stranger is matched with at least one of them",
                chance,
                slips={
                    adds: people * rate,
                    "That is the chance of no match. Subtract it from 1.": nobody,
                    "That is the chance of matching all of them.": rate**people,
                    "Each enrolled person is another chance of a false match.": rate,
                },
            ),
            Part(
                f"The expected number who get a name, among {strangers:,} strangers",
                strangers * chance,
                leeway=carried_error(lambda found: strangers * found, chance),
                slips={
                    adds: strangers * people * rate,
                    "That is the number with only one enrolled person.": strangers * rate,
                },
            ),
        ],
        solution=rf"""
            A stranger matches nobody with the chance ${1 - rate:g}^{people} = {nobody:g}$. So the
            chance of at least one match is $1 - {nobody:g} = {chance:g}$.

            The expected number is ${strangers} \cdot {chance:g} = {strangers * chance:g}$. With
            one enrolled person, it would be {strangers * rate:g}.
            """,
        marks=2,
        minutes=3,
    )
