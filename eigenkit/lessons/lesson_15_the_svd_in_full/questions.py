"""Questions on lesson 15: the SVD on paper, norms, and power iteration."""

from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np
from numpy.random import Generator

from eigenkit.lessons.shared import tidy, wording
from eigenkit.lessons.shared.faults import two_of
from eigenkit.lessons.shared.options import Option, with_verdicts
from eigenkit.lessons.shared.sketches import add_chart
from eigenkit.practice import (
    Calculation,
    Part,
    Picture,
    Proof,
    TrueOrFalse,
    Unsuitable,
    carried_error,
    kind,
    pencil_exercise,
    pick,
    tex,
)
from eigenkit.practice.pictures import bundled_faces

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@kind("What a matrix does to a face")
def singular_values_of_a_face(rng: Generator) -> Calculation:
    s = tidy.falling(rng, 2, 8)
    before, after = 15 * rng.integers(1, 12, size=2)
    M = tidy.rotation(after) @ np.diag(s) @ tidy.rotation(-before)
    photo = int(rng.integers(400))

    def draw(figure: "Figure") -> None:
        from matplotlib.patches import Circle
        from matplotlib.transforms import Affine2D

        ticks = range(-8, 9, 2)
        axes = add_chart(
            figure, "x", "y", xticks=ticks, yticks=ticks, xlim=(-8.4, 8.4), ylim=(-8.4, 8.4)
        )
        moved = Affine2D.from_values(M[0, 0], M[1, 0], M[0, 1], M[1, 1], 0, 0) + axes.transData
        face = bundled_faces()[photo][14:106]  # a square, which the unit circle fits
        image = axes.imshow(face, cmap="gray", extent=(-1, 1, -1, 1), transform=moved)
        edge = Circle((0, 0), 1, transform=moved, fill=False, linewidth=2, color="C1")
        image.set_clip_path(axes.add_patch(edge))
        for radius in range(1, 9):
            axes.add_patch(Circle((0, 0), radius, fill=False, linestyle=":", color="C0"))

    return Calculation(
        prompt="A face filled the circle of radius 1. The picture shows it after every position "
        "was multiplied by a 2×2 matrix $M$. The dotted circles have the radii 1 to 8, and the "
        "singular values are whole numbers.",
        picture=Picture(
            draw,
            f"A distorted face in a tilted ellipse around the origin. The ellipse is {2 * s[0]} "
            f"units from end to end, and {2 * s[1]} units from side to side.",
            size=(4, 3.9),
        ),
        given={"M": M},
        parts=[
            Part(
                "The singular values of $M$, largest first",
                s,
                slips={
                    "Those lengths go from end to end. Measure from the centre.": 2 * s,
                    "Those are the eigenvalues of $M^TM$. Take their square roots.": s**2,
                    "Put the largest first.": s[::-1],
                },
            ),
            Part(
                r"$|\det M|$",
                s.prod(),
                slips={
                    "An area is multiplied by both stretches. Do not add them.": s.sum(),
                    r"That is the ellipse's area. Divide by the circle's area, $\pi$.": (
                        np.pi * s.prod()
                    ),
                },
            ),
        ],
        solution=rf"""
            In $M = USV^T$, only $S$ changes the shape. It turns the circle into an ellipse whose
            half-axes are the singular values. The farthest point of this ellipse is ${s[0]}$ from
            the centre, and the nearest is ${s[1]}$.

            Areas are multiplied by $|\det M| = s_1s_2 = {s.prod()}$.
            """,
        marks=2,
    )


@kind("Could it be a covariance matrix?")
def could_be_a_covariance(rng: Generator) -> TrueOrFalse:
    possible = Option(
        "True, because it is symmetric, and no eigenvalue is negative.",
        "Compare the two entries off the diagonal. Then find the determinant, which is the "
        "product of the eigenvalues.",
    )
    diagonal = Option(
        "True, because it is enough that both variances are positive.",
        "That is not enough. The variance along every other direction must be zero or more too.",
    )
    negative = Option(
        "False, because it is symmetric, but one eigenvalue is negative.",
        "Compare the two entries off the diagonal. Then find the sign of the determinant.",
    )
    not_symmetric = Option(
        "False, because it does not equal its own transpose.",
        "The two entries off the diagonal are equal, so it does.",
    )
    right = pick(rng, [possible, negative, not_symmetric])
    # The covariance lies between the two variances, so only a calculation gives the sign.
    suitable = [
        (small, size, large)
        for small, size, large in combinations(range(1, 13), 3)
        if (large * small < size**2) == (right == negative) and abs(large * small - size**2) < 12
    ]
    small, size, large = pick(rng, suitable)
    top, bottom = rng.permutation([large, small])
    above = below = size * pick(rng, [-1, 1])
    solution = (
        f"It is symmetric. The eigenvalues add up to the trace, ${top + bottom}$. Their product is "
        rf"the determinant, ${top} \cdot {bottom} - {tex.factor(above)}^2 = "
        f"{top * bottom - size**2}$. "
    )
    if right == possible:
        solution += "So neither eigenvalue is negative, and the matrix is positive semi-definite."
    elif right == negative:
        solution += "So one eigenvalue is negative. It would be the variance along its eigenvector."
    else:
        below = pick(rng, [-above, above - np.sign(above)])
        solution = "Both entries off the diagonal would be the covariance of the two variables, "
        solution += f"so they must be equal. Here they are ${above}$ and ${below}$."
    return with_verdicts(
        f"This could be a covariance matrix:\n\n$${tex.matrix([[top, above], [below, bottom]])}$$",
        [possible, diagonal, negative, not_symmetric],
        right,
        solution,
    )


@kind("The forms of the SVD")
def shapes_of_the_svd(rng: Generator) -> Calculation:
    p, n = rng.permutation(6)[:2] + 4
    thin = min(p, n)
    rank = int(rng.integers(2, thin))
    s = np.zeros(thin, dtype=np.int64)
    s[:rank] = tidy.falling(rng, rank, 12)
    thin_form = "That is the thin form. The compact form drops the zero singular values."
    return Calculation(
        prompt=f"A matrix $M = USV^T$ has {p} rows and {n} columns. Its singular values are "
        f"{wording.listed(s)}. Give each shape as the number of rows, and then of columns.",
        given={"p": p, "n": n, "s": s},
        parts=[
            Part(
                "The shape of $U$ in the full SVD",
                [p, p],
                slips={
                    "That is the shape of $V$. $U$ has as many rows as $M$.": [n, n],
                    "That is the shape of $S$. In the full SVD, $U$ is square.": [p, n],
                    "That is the compact form. In the full SVD, $U$ is square.": [p, rank],
                },
            ),
            Part(
                "The shape of $V$ in the compact SVD",
                [n, rank],
                slips={
                    "That is the shape of $V^T$.": [rank, n],
                    thin_form: [n, thin],
                    "That is the shape of $U$. $V$ has a row for each column of $M$.": [p, rank],
                },
            ),
            Part(
                "The dimension of the null space of $M$",
                n - rank,
                slips={
                    f"That is the null space of $M^T$. In $Mz = 0$, $z$ has {n} entries.": p - rank,
                    "That is the rank. The null space is spanned by the other columns of $V$.": (
                        rank
                    ),
                },
            ),
        ],
        solution=rf"""
            The rank is the number of singular values that are not zero, so $r = {rank}$. In the
            full SVD, $U$ is ${p} \times {p}$ and $V$ is ${n} \times {n}$.

            The compact SVD keeps the first {rank} columns of each, so its $V$ is
            ${n} \times {rank}$. The rest of the full $V$ spans the null space, which has the
            dimension ${n} - {rank} = {n - rank}$.
            """,
        part_marks=[1, 2, 1],
        minutes=3,
    )


@kind("An SVD on paper", is_central=True)
def svd_by_hand(rng: Generator) -> Calculation:
    spectrum = tidy.spectrum(rng, most=14)
    rows = pick(rng, [2, 3])
    M = tidy.rows_with_products(rng, spectrum.matrix, tidy.small_vectors(rows, 4)).T
    if not M.any(axis=1).all() or np.sum((M @ spectrum.v) ** 2) > 60:
        raise Unsuitable
    eigenvalues = np.array([spectrum.first, spectrum.second])
    s = np.sqrt(eigenvalues)
    V = np.column_stack([tidy.unit(spectrum.v), tidy.unit(spectrum.other)])
    U = M @ V / s
    first_image = M @ spectrum.v
    second_image = M @ spectrum.other
    return Calculation(
        prompt=f"Find the compact SVD $M = USV^T$ of\n\n$$M = {tex.matrix(M)}$$\n\n"
        "Choose the signs so that the top row of $V$ is positive.",
        given={"M": M},
        parts=[
            Part(
                "The singular values, largest first",
                s,
                slips={
                    "Those are the eigenvalues of $M^TM$. Take their square roots.": eigenvalues,
                    "Put the largest first.": s[::-1],
                    "Those are the lengths of the columns. Solve the eigenproblem of $M^TM$.": (
                        np.sort(np.linalg.norm(M, axis=0))[::-1]
                    ),
                },
            ),
            Part(
                "$V$",
                V,
                slips={
                    "The first column belongs to the largest singular value.": V[:, ::-1],
                    "Each column must have length 1.": (
                        np.column_stack([spectrum.v, spectrum.other])
                    ),
                    "Negate the first column, so that the top row is positive.": V * [-1, 1],
                    "Negate the second column, so that the top row is positive.": V * [1, -1],
                },
            ),
            Part(
                "$U$",
                U,
                leeway=carried_error(lambda s, V: M @ V / s, s, V),
                slips={
                    "Divide each $Mv$ by its singular value.": M @ V,
                    "Divide by the singular value, and not by its square.": U / s,
                    "The sign of $u_1$ is not free. It must equal $Mv_1/s_1$.": U * [-1, 1],
                    "The sign of $u_2$ is not free. It must equal $Mv_2/s_2$.": U * [1, -1],
                },
            ),
        ],
        solution=rf"""
            $$M^TM = {tex.matrix(spectrum.matrix)}$$

            Its characteristic equation is ${spectrum.equation}$, with the roots
            {wording.listed(eigenvalues)}. So $s_1 = {wording.root_tex(spectrum.first)}$ and
            $s_2 = {wording.root_tex(spectrum.second)}$. Its unit eigenvectors are the columns of
            $V$:

            $$v_1 = {wording.unit_tex(spectrum.v)}$$

            $$v_2 = {wording.unit_tex(spectrum.other)}$$

            $M$ takes ${tex.vector(spectrum.v)}$ to ${tex.vector(first_image)}$, and
            ${tex.vector(spectrum.other)}$ to ${tex.vector(second_image)}$. So $u = Mv/s$ gives the
            columns of $U$, with their signs:

            $$u_1 = {wording.unit_tex(first_image)}$$

            $$u_2 = {wording.unit_tex(second_image)}$$

            As a check, $u_1 \cdot u_2 = 0$.
            """,
        marks=6,
        minutes=6,
    )


@kind("The norms of a symmetric matrix")
def norms_by_hand(rng: Generator) -> Calculation:
    positive = tidy.spectrum(rng, most=20)
    # Subtracting a multiple of I makes the negative eigenvalue the larger one in size.
    shift = (positive.first + positive.second) // 2 + int(rng.integers(1, 10))
    spectrum = tidy.Spectrum(positive.first - shift, positive.second - shift, positive.v)
    if spectrum.first == 0:
        raise Unsuitable
    M = spectrum.matrix
    s = np.abs([spectrum.second, spectrum.first])
    return Calculation(
        prompt=f"This matrix is symmetric:\n\n$$M = {tex.matrix(M)}$$",
        given={"M": M},
        parts=[
            Part(
                "Its singular values, largest first",
                s,
                slips={
                    "Those are the eigenvalues. A singular value is never negative.": (
                        [spectrum.first, spectrum.second]
                    ),
                    "Sort them after you remove the signs.": s[::-1],
                    "Those are the eigenvalues of $M^TM$. Take their square roots.": s**2,
                    "Take square roots for $M^TM$, but not for the eigenvalues of $M$.": np.sqrt(s),
                },
            ),
            Part(
                r"The operator norm $\|M\|_2$",
                s[0],
                slips={
                    "That is the largest eigenvalue. Use the largest singular value.": (
                        spectrum.first
                    ),
                    "That is the Frobenius norm.": np.sqrt(s @ s),
                },
            ),
            Part(
                r"The Frobenius norm $\|M\|_F$",
                np.sqrt(s @ s),
                slips={
                    "That is its square. Take the square root.": s @ s,
                    "Add the squares of the singular values, and take the root.": s.sum(),
                },
            ),
            Part(
                "The condition number",
                s[0] / s[1],
                slips={
                    "Divide the largest singular value by the smallest.": s[1] / s[0],
                    "That is the condition number of $M^TM$.": (s[0] / s[1]) ** 2,
                },
            ),
        ],
        solution=rf"""
            The characteristic equation is ${spectrum.equation}$, so the eigenvalues are
            {wording.listed([spectrum.first, spectrum.second])}. $M$ is symmetric, so the singular
            values are their sizes, in order: {wording.listed(s)}.

            Then $\|M\|_2 = s_1 = {s[0]}$, and
            $\|M\|_F = \sqrt{{{s[0]}^2 + {s[1]}^2}} = {wording.root_tex(int(s @ s))}$. The condition
            number is $s_1/s_2 = {tex.number(s[0] / s[1])}$.
            """,
        part_marks=[2, 1, 1, 1],
        minutes=4,
    )


@kind("Prove a fact about the SVD")
def prove_a_fact_about_the_svd(rng: Generator) -> Proof:
    return pick(rng, [_svd_exists, _no_negative_eigenvalue, _best_in_the_operator_norm])(rng)


def _svd_exists(rng: Generator) -> Proof:
    return Proof(
        prompt="$M$ is an invertible square matrix. Show that $M = USV^T$, where $U$ and $V$ are "
        "orthogonal matrices, and $S$ is diagonal with positive entries.",
        lines=[
            "$M^TM$ is positive definite, so it has orthonormal eigenvectors $v_i$, with "
            "eigenvalues $s_i^2 > 0$.",
            "Define $u_i = Mv_i/s_i$.",
            "The $u_i$ are orthonormal, because $u_i^Tu_j = s_j^2\\,v_i^Tv_j/(s_is_j)$.",
            "With these vectors as columns, the definition says that $MV = US$.",
            "Multiply on the right by $V^T$. This gives $M = USV^T$, with $U$ and $V$ orthogonal.",
        ],
        needs={4: [1, 2]},
        wrong=two_of(
            rng,
            {
                "$M$ is square, so it has orthonormal eigenvectors $v_i$, with eigenvalues "
                "$s_i > 0$.": (
                    "The spectral theorem needs a symmetric matrix, and $M$ need not be one."
                ),
                "Define $u_i = Mv_i/s_i^2$.": (
                    "$Mv_i$ has the length $s_i$, so this would not be a unit vector."
                ),
                "The $u_i$ are orthonormal, because every invertible matrix preserves angles.": (
                    "Most matrices change angles. These stay right angles because of how the "
                    "$v_i$ were chosen."
                ),
                "With these vectors as columns, the definition says that $VM = SU$.": (
                    "Column $i$ must be $Mv_i$ on the left, and $s_iu_i$ on the right."
                ),
            },
        ),
        solution="The proof is the method that you use on paper. Solve the eigenproblem of $M^TM$, "
        "and then use $u = Mv/s$.",
        marks=4,
        minutes=4,
    )


def _no_negative_eigenvalue(rng: Generator) -> Proof:
    return Proof(
        prompt="$M$ is any real matrix. Show that $M^TM$ has no negative eigenvalue.",
        lines=[
            r"Take an eigenvalue $\lambda$ and a unit vector $v$ with $M^TMv = \lambda v$.",
            r"Multiplying on the left by $v^T$ gives $v^TM^TMv = \lambda$.",
            r"The left side of that equation is $(Mv)^T(Mv) = \|Mv\|^2$.",
            r"A squared length is never negative, so this eigenvalue has $\lambda \ge 0$.",
        ],
        wrong=two_of(
            rng,
            {
                r"Take an eigenvalue $\lambda$ and a unit vector $v$ with $Mv = \lambda v$.": (
                    "We need an eigenvalue of $M^TM$. The matrix $M$ may not even be square."
                ),
                r"The left side of that equation is $v^Tv = 1$, because $M^TM = I$.": (
                    "That holds only if $M$ has orthonormal columns."
                ),
                r"No entry of $M^TM$ is negative, so $\lambda \ge 0$.": (
                    "Its entries are dot products of columns, which can be negative."
                ),
                r"A squared length is always positive, so this eigenvalue has $\lambda > 0$.": (
                    "$Mv$ can be the zero vector, and then the eigenvalue is 0."
                ),
            },
        ),
        solution="Each eigenvalue of $M^TM$ is a squared length. That is why it has a square root, "
        "which is a singular value of $M$.",
        marks=3,
        minutes=3,
    )


def _best_in_the_operator_norm(rng: Generator) -> Proof:
    k = int(rng.integers(3, 7))
    return Proof(
        prompt=rf"$M$ has the singular values $s_1 \ge s_2 \ge \dots$ and the right singular "
        rf"vectors $v_i$. A matrix $B$ of the same shape has rank {k}. Show that "
        rf"$\|M - B\|_2 \ge s_{k + 1}$.",
        lines=[
            rf"The span of $v_1, \dots, v_{k + 1}$ has more dimensions than the rank of $B$.",
            "So this span holds a unit vector $z$ with $Bz = 0$.",
            rf"Then $\|(M - B)z\|^2 = \sum_{{i \le {k + 1}}} s_i^2\,(v_i \cdot z)^2$.",
            rf"The squares $(v_i \cdot z)^2$ add up to 1, so that sum is at least $s_{k + 1}^2$.",
            rf"The norm is the maximum over all unit vectors, so it is at least $s_{k + 1}$.",
        ],
        wrong=two_of(
            rng,
            {
                rf"The span of $v_1, \dots, v_{k}$ has more dimensions than the rank of $B$.": (
                    f"That span has {k} dimensions, which equals the rank."
                ),
                "So every unit vector $z$ in this span has $Bz = 0$.": (
                    "$B$ may send only one direction of the span to zero."
                ),
                r"The squares $(v_i \cdot z)^2$ add up to 1, so that sum is at least $s_1^2$.": (
                    "The sum is a weighted mean of the $s_i^2$, so it is at most $s_1^2$."
                ),
                rf"The norm is the minimum over all unit vectors, so it is at least $s_{k + 1}$.": (
                    "The operator norm is the most that a matrix lengthens any vector."
                ),
            },
        ),
        solution=f"Find one unit vector that $B$ sends to zero, but that $M$ lengthens by at least "
        f"$s_{k + 1}$. One such vector is enough, because the norm is a maximum.",
        marks=4,
        minutes=5,
    )


@kind("Power iteration and deflation")
def power_iteration_by_hand(rng: Generator) -> Calculation:
    spectrum = tidy.spectrum(rng, most=9)
    C = spectrum.matrix
    v = spectrum.v
    start = np.array(pick(rng, [(1, 0), (0, 1), (1, 1), (1, -1)]))
    if start @ v == 0 or start @ spectrum.other == 0:
        raise Unsuitable
    once = C @ start
    twice = C @ once
    removed = spectrum.first * tidy.projector(v)
    rate = spectrum.second / spectrum.first
    return Calculation(
        prompt=f"Power iteration starts from $x = {tex.vector(start)}$, with\n\n"
        f"$$C = {tex.matrix(C)}$$\n\nIts direction converges to that of ${tex.vector(v)}$.",
        given={"C": C, "start": start},
        parts=[
            Part(
                "The vector after two steps, with no scaling",
                twice,
                slips={
                    "That is after one step. Multiply by $C$ again.": once,
                    "$C^2$ is a matrix product. Do not square each entry.": C**2 @ start,
                },
            ),
            Part(
                "The factor by which the error is multiplied in each step",
                rate,
                slips={
                    "The error shrinks, so the factor is below 1.": 1 / rate,
                    "That is the factor for two steps.": rate**2,
                },
            ),
            Part(
                "$C$ after the first component is removed by deflation",
                C - removed,
                slips={
                    r"In $\lambda_1u_1u_1^T$, the vector must have length 1.": (
                        C - spectrum.first * np.outer(v, v)
                    ),
                    r"Multiply $u_1u_1^T$ by $\lambda_1$.": C - tidy.projector(v),
                    r"Subtracting $\lambda_1I$ changes both eigenvalues. Subtract "
                    r"$\lambda_1u_1u_1^T$.": (C - spectrum.first * np.eye(2)),
                    "That is the part to remove. Subtract it from $C$.": removed,
                },
            ),
        ],
        solution=rf"""
            $Cx = {tex.vector(once)}$, and $C(Cx) = {tex.vector(twice)}$.

            $C$ takes ${tex.vector(v)}$ to ${tex.vector(C @ v)}$, so $\lambda_1 = {spectrum.first}$.
            The trace is ${spectrum.first + spectrum.second}$, so $\lambda_2 = {spectrum.second}$.
            Each step multiplies the error by $\lambda_2/\lambda_1 = {tex.number(rate)}$.

            Deflation subtracts $\lambda_1u_1u_1^T$, with $u_1 = {wording.unit_tex(v)}$:

            $$C - \frac{{{spectrum.first}}}{{{v @ v}}} {tex.matrix(np.outer(v, v))}
            = {tex.matrix(C - removed)}$$
            """,
        part_marks=[2, 1, 2],
        minutes=5,
    )


@pencil_exercise("Exercise 15.2: another SVD")
def exercise_15_2() -> Calculation:
    M = np.array([[2, 4], [1, 2]])
    u = tidy.unit([2, 1])
    v = tidy.unit([1, 2])
    return Calculation(
        prompt=f"Find the compact SVD of $M = {tex.matrix(M)}$. Choose the sign of $v_1$ so that "
        "its first entry is positive.",
        given={"M": M},
        parts=[
            Part("The rank", 1, slips={"Count only the singular values that are not zero.": 2}),
            Part(
                "$s_1$",
                5,
                slips={
                    "That is the eigenvalue of $M^TM$. Take its square root.": 25,
                    "That is an eigenvalue of $M$, which is not symmetric. Use $M^TM$.": 4,
                },
            ),
            Part("$v_1$", v, slips={"That is $u_1$. The $v_i$ are eigenvectors of $M^TM$.": u}),
            Part(
                "$u_1$",
                u,
                leeway=carried_error(lambda v: M @ v / 5, v),
                slips={"Divide $Mv_1$ by $s_1$.": 5 * u, "That is $v_1$.": v},
            ),
            Part(
                "A vector that spans the null space",
                [2, -1],
                free="scale",
                slips={"That spans the null space of $M^T$. Solve $Mz = 0$.": [1, -2]},
            ),
        ],
        solution=rf"""
            $M^TM = {tex.matrix(M.T @ M)}$ has the eigenvalues 25 and 0, so the rank is 1 and
            $s_1 = 5$. Then $v_1 = {wording.unit_tex([1, 2])}$, and
            $u_1 = Mv_1/5 = {wording.unit_tex([2, 1])}$. The null space is orthogonal to $v_1$, so
            $(2, -1)$ spans it.
            """,
        marks=5,
        minutes=5,
    )
