"""Questions on lesson 05: reading eigenfaces, and choosing how many to keep."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.random import Generator

from eigenkit import pca
from eigenkit.lessons.shared import tidy, wording
from eigenkit.lessons.shared.options import Option, with_verdicts
from eigenkit.lessons.shared.sketches import add_chart, draw_faces
from eigenkit.practice import (
    Calculation,
    Choice,
    Part,
    Picture,
    TrueOrFalse,
    Unsuitable,
    kind,
    pencil_exercise,
    pick,
    tex,
)
from eigenkit.practice.pictures import bundled_faces

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def falling_shares(rng: Generator, count: int, total: int) -> tidy.Wholes:
    """Draw different whole numbers that add up to the total, and sort them largest first."""
    cuts = np.sort(rng.choice(np.arange(1, total), size=count - 1, replace=False))
    shares = np.diff([0, *cuts, total])
    if len(set(shares)) < count:
        raise Unsuitable
    return np.sort(shares)[::-1]


@kind("Read an eigenface")
def reading_an_eigenface(rng: Generator) -> Choice:
    first_photo = rng.integers(10)
    shown, other = rng.choice(4, size=2, replace=False)
    sign = pick(rng, [1, -1])
    changes = {
        (shown, 1): "brighter than the mean face where $u$ is red, and darker where it is blue",
        (shown, -1): "darker than the mean face where $u$ is red, and brighter where it is blue",
        (other, 1): "changed in a pattern that does not follow the colours of $u$",
        (other, -1): "changed in a pattern that does not follow the colours of $u$",
    }
    moves = dict(zip(rng.permutation(list("ABCD")).tolist(), changes))
    letters = sorted(moves)
    right = next(letter for letter in letters if moves[letter] == (shown, sign))
    looks = {letter: f"Face {letter} is {changes[moves[letter]]}." for letter in letters}

    def draw(figure: "Figure") -> None:
        images = bundled_faces()[first_photo::10].images
        X = images.reshape(len(images), -1).T
        mean = pca.mean_face(X)
        eigenvalues, U = pca.principal_components(pca.centre(X, mean), k=4)
        faces = {}
        for letter in letters:
            i, direction = moves[letter]
            faces[letter] = mean + 3 * direction * np.sqrt(eigenvalues[i]) * U[:, i]
        vectors = {"eigenface u": U[:, shown], "A": faces["A"], "B": faces["B"]}
        vectors |= {"mean face m": mean, "C": faces["C"], "D": faces["D"]}
        pictures = {title: vector.reshape(images[0].shape) for title, vector in vectors.items()}
        draw_faces(figure, pictures, signed="eigenface u")

    formula = rf"m {'+' if sign > 0 else '-'} 3\sigma u"
    alt = " ".join(["An eigenface u, the mean face, and four faces.", *looks.values()])
    return Choice(
        prompt="The eigenface $u$ is red where it is positive, and blue where it is negative. "
        f"Which face is ${formula}$?",
        picture=Picture(draw, alt.replace("$", ""), (4.2, 3.8)),
        right=right,
        wrong={letter: looks[letter] for letter in letters if letter != right},
        shuffle=False,
        solution=f"${formula}$ is {changes[shown, sign]}. That is face {right}. One other face has "
        "moved the opposite way along $u$, and two have moved along another eigenface.",
    )


@kind("Move along an eigenface")
def moving_along_an_eigenface(rng: Generator) -> Calculation:
    entries, length = pick(rng, [((1, 2, 2), 3), ((2, 3, 6), 7), ((0, 3, 4), 5)])
    direction = tidy.rearranged(rng, entries)
    multiple = int(rng.integers(1, 4))
    sigma = multiple * length
    steps = pick(rng, [-3, -2, 2, 3])
    mean = 10 * rng.integers(8, 16, size=3)
    u = direction / length
    change = steps * multiple * direction
    side = "in the direction of $u$" if steps > 0 else "in the direction of $-u$"
    return Calculation(
        prompt=f"The mean face is $m = {tex.vector(mean)}$. The eigenface "
        rf"$u = {tex.vector(direction)} / {length}$ has the eigenvalue $\lambda = {sigma**2}$. "
        f"A face lies {abs(steps)} standard deviations from the mean, {side}.",
        given={"mean": mean, "u": u, "eigenvalue": sigma**2, "steps": steps},
        parts=[
            Part(
                "The face's weight on $u$",
                steps * sigma,
                slips={
                    r"$\lambda$ is the variance. One step is $\sqrt{\lambda}$.": steps * sigma**2,
                    r"Multiply the number of steps by $\sigma$.": steps,
                    "Check the sign. A step along $-u$ has a negative weight.": -steps * sigma,
                },
            ),
            Part(
                "The face",
                mean + change,
                slips={
                    "That is the change. Add it to the mean face.": change,
                    r"$\lambda$ is the variance. One step is $\sqrt{\lambda}$.": (
                        mean + sigma * change
                    ),
                    "You moved in the opposite direction.": mean - change,
                    f"Use the unit vector: you have not divided by {length}.": (
                        mean + length * change
                    ),
                },
            ),
        ],
        solution=rf"""
            One standard deviation is $\sigma = \sqrt{{{sigma**2}}} = {sigma}$, so the weight is
            $w = {steps} \cdot {sigma} = {steps * sigma}$.

            The change is $wu = {tex.vector(change)}$, so the face is
            $m + wu = {tex.vector(mean + change)}$.
            """,
        part_marks=[1, 2],
        minutes=3,
    )


@kind("Explained variance")
def explained_variance(rng: Generator) -> Calculation:
    percents = falling_shares(rng, count=5, total=100)
    eigenvalues = percents * pick(rng, [2, 3, 4, 5])
    total = eigenvalues.sum()
    k = pick(rng, [2, 3])
    target = pick(rng, [70, 75, 80, 85, 90, 95])
    kept = np.cumsum(percents)
    needed = int(np.sum(kept < target)) + 1
    share = kept[k - 1] / 100
    return Calculation(
        prompt=f"A set of photos has five eigenfaces, with the eigenvalues "
        f"{wording.joined(eigenvalues)}.",
        given={"eigenvalues": eigenvalues, "k": k, "target": target / 100},
        parts=[
            Part(
                f"The share of the variance that the first {k} eigenfaces keep",
                share,
                slips={
                    f"That is eigenface {k} alone. Add the earlier ones.": percents[k - 1] / 100,
                    "That is the share that they leave out.": 1 - share,
                    "The eigenvalues are variances already. Do not square them.": (
                        np.sum(eigenvalues[:k] ** 2) / np.sum(eigenvalues**2)
                    ),
                    "Divide by the sum of all the eigenvalues.": eigenvalues[:k].sum(),
                },
            ),
            Part(
                f"The fewest eigenfaces that keep at least {target}% of the variance",
                needed,
                slips={
                    f"That many keep less than {target}%.": needed - 1,
                    f"Fewer than that already keep at least {target}%.": needed + 1,
                },
            ),
        ],
        solution=f"""
            The running sums of the eigenvalues are {wording.joined(np.cumsum(eigenvalues))}. Divide
            each by the total, {total}, to get the shares
            {wording.joined(f"{each}%" for each in kept)}.

            So the first {k} keep {kept[k - 1]}%. The first share that reaches {target}% is at
            $k = {needed}$.
            """,
        part_marks=[1, 2],
        minutes=4,
    )


@kind("Read a scree plot")
def reading_a_scree_plot(rng: Generator) -> Choice:
    eigenvalues = falling_shares(rng, count=6, total=50)
    kept = 2 * np.cumsum(eigenvalues)  # in per cent
    needed = int(rng.integers(2, 6))
    targets = [each for each in range(50, 100, 5) if kept[needed - 2] < each < kept[needed - 1]]
    if not targets:
        raise Unsuitable
    target = pick(rng, targets)

    def draw(figure: "Figure") -> None:
        axes = add_chart(figure, "eigenface", "eigenvalue", ylim=(0, 1.15 * eigenvalues[0]))
        axes.bar_label(axes.bar(range(1, 7), eigenvalues), size=11)

    def message(k: int) -> str:
        if k < needed:
            return f"The first {k} bars make only {kept[k - 1]}% of the sum of all six."
        return f"The first {k} bars make {kept[k - 1]}% of the sum, but fewer are enough."

    return Choice(
        prompt="The scree plot shows all the eigenvalues of a set of photos. What is the smallest "
        f"number of eigenfaces that keeps at least {target}% of the variance?",
        picture=Picture(draw, f"Six bars, with the heights {wording.joined(eigenvalues)}."),
        right=str(needed),
        wrong={str(k): message(k) for k in range(2, 6) if k != needed},
        shuffle=False,
        solution=f"The bars add up to 50, and {target}% of that is {target / 2:g}. Their running "
        f"sums are {wording.joined(kept // 2)}. The first sum that is large enough is at "
        f"$k = {needed}$.",
        minutes=3,
    )


@kind("Change every photo in the same way")
def changing_every_photo(rng: Generator) -> TrueOrFalse:
    c = int(rng.integers(2, 10))
    same_A = Option(
        "True, because the centred photos stay the same.",
        f"The photos and their mean are both multiplied by {c}, so the differences are too.",
    )
    same_factor = Option(
        "True, because all the centred photos grow by one factor.",
        "Find the new $A$. Does it grow? If so, does this quantity depend on its size?",
    )
    linear = Option(
        f"False, because it is multiplied by {c}.",
        "Find the new $A$ first, and then the new $C$. A variance is a mean of squares.",
    )
    squared = Option(
        f"False, because it is multiplied by {c**2}.",
        "Find the new $A$ first. If it has changed, ask whether this quantity is a variance.",
    )
    eigenvalue = "the first eigenvalue"
    sigma = r"the standard deviation $\sigma$ along the first eigenface"
    share = "the share of the variance that the first eigenface keeps"
    line = "the line of the first eigenface"
    right = pick(rng, [same_A, same_factor, linear, squared])
    change = f"multiply every pixel of every photo by {c}"
    solution = f"$A$ is multiplied by {c}, so $C$ and all its eigenvalues are multiplied by {c**2}."
    if right == same_A:
        change = f"add {c} to every pixel of every photo"
        quantity = pick(rng, [eigenvalue, sigma, share, line])
        solution = f"The mean face rises by {c} too. So $A$ stays the same, and so does $C$."
    elif right == same_factor:
        quantity = pick(rng, [share, line])
        solution += " The eigenvectors stay the same, and the factor cancels in each share."
    elif right == linear:
        quantity = sigma
        solution += rf" So $\sigma = \sqrt{{\lambda}}$ is multiplied by {c}."
    else:
        quantity = pick(rng, [eigenvalue, "the sum of the eigenvalues"])
    return with_verdicts(
        f"You {change}, in floats, and fit again. Then {quantity} stays the same.",
        [same_A, same_factor, linear, squared],
        right,
        solution,
    )


@pencil_exercise("Exercise 5.4: brighter photos")
def exercise_5_4() -> Calculation:
    return Calculation(
        prompt="Try your answer on numbers. One pixel of the mean face is 100, the same pixel of "
        "the first eigenface is 0.5, and the first eigenvalue is 9. Give the new values of these "
        "three numbers, in that order. Keep the eigenface's sign.",
        given={"mean": 100, "loading": 0.5, "eigenvalue": 9},
        parts=[
            Part(
                "(a) After you add 20 to every pixel of every photo",
                [120, 0.5, 9],
                slips={
                    "The mean rises with the photos.": [100, 0.5, 9],
                    "Centring removes the 20, so $A$ does not change.": [120, 0.5, 29],
                },
            ),
            Part(
                "(b) After you double every pixel of the original photos",
                [200, 0.5, 36],
                slips={
                    "$C$ holds products of two entries of $A$, and both double.": [200, 0.5, 18],
                    "An eigenface always has length 1.": [200, 1, 36],
                    "An eigenface has length 1, and an eigenvalue is a variance.": [200, 1, 18],
                    "The differences from the mean double too.": [200, 0.5, 9],
                },
            ),
        ],
        solution="(a) The mean rises to 120 and $A$ stays the same, so nothing else changes. "
        "(b) The mean doubles to 200. $A$ doubles, so $C$ is four times as large. The eigenfaces "
        "stay the same, and the eigenvalue becomes 36.",
        marks=4,
        minutes=4,
    )
