"""Questions on lesson 01: pixels, vectors, distances and bytes."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.random import Generator

from eigenkit.lessons.shared import tidy, wording
from eigenkit.lessons.shared.faults import Line, with_one_fault
from eigenkit.lessons.shared.options import Option, with_verdicts, wrong_options
from eigenkit.lessons.shared.sketches import draw_faces
from eigenkit.practice import (
    Calculation,
    Choice,
    FaultyLine,
    Part,
    Picture,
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


@kind("From the grid to the vector, and back")
def pixel_position(rng: Generator) -> Calculation:
    width, height = rng.choice([6, 7, 8, 9, 11, 12, 15, 20], size=2, replace=False)
    row, other_row = rng.choice(np.arange(1, height), size=2, replace=False)
    column, other_column = rng.integers(1, width, size=2)
    position = row * width + column
    other = other_row * width + other_column
    from_1 = "Rows, columns and positions all count from 0."
    row_length = "The length of a row is the width, which comes first in the header."
    return Calculation(
        prompt=f"The header of a PGM file gives its size as `{width} {height}`. The image's rows "
        "are joined end to end into a vector. Rows, columns and positions all count from 0.",
        given={"size": f"{width} {height}", "row": row, "column": column, "other": other},
        parts=[
            Part(
                f"The position in the vector of the pixel in row {row}, column {column}",
                position,
                slips={
                    row_length: row * height + column,
                    "You joined the columns. Join the rows.": column * height + row,
                    f"Row {row} has {row} whole rows before it. {from_1}": position - width,
                    from_1: position + 1,
                },
            ),
            Part(
                f"The row, and then the column, of the pixel at position {other}",
                [other_row, other_column],
                slips={
                    "Give the row first.": [other_column, other_row],
                    row_length: divmod(other, height),
                    from_1: [other_row + 1, other_column + 1],
                },
            ),
        ],
        solution=rf"""
            The header gives the width first, so each row has {width} pixels.

            Before row {row} come {row} whole rows. So the position is
            ${row} \cdot {width} + {column} = {position}$.

            To go back, divide by the width and keep the remainder:
            ${other} = {other_row} \cdot {width} + {other_column}$.
            That is row {other_row}, column {other_column}.
            """,
        marks=2,
        minutes=3,
    )


@kind("The distance between two photos")
def distance_by_hand(rng: Generator) -> Calculation:
    difference = rng.integers(1, 10, size=4) * tidy.signs(rng, 4)
    b = rng.integers(10, 40, size=4)
    a = b + difference
    squared = difference @ difference
    distance = np.sqrt(squared)
    return Calculation(
        prompt=f"""
            Two photos have $p = 4$ pixels each. These are their grey levels:

            $$a = {tex.matrix(a.reshape(2, 2))} \\quad b = {tex.matrix(b.reshape(2, 2))}$$
            """,
        given={"a": a, "b": b},
        parts=[
            Part(
                r"The Euclidean distance $\|a - b\|$",
                distance,
                slips={
                    "That is the squared distance. Take its square root.": squared,
                    "Square each difference before you add.": np.abs(difference).sum(),
                    "A negative difference has a positive square, so nothing cancels.": np.sqrt(
                        abs(difference @ np.abs(difference))
                    ),
                },
            ),
            Part(
                "The RMS difference, in grey levels",
                distance / 2,
                leeway=carried_error(lambda found: found / 2, distance),
                slips={
                    r"Divide the distance by $\sqrt{p}$, and not by $p$.": distance / 4,
                    "That is the mean square. Take its square root.": squared / 4,
                    "RMS is the root of the mean of the squares. You left out the squares.": (
                        np.abs(difference).mean()
                    ),
                },
            ),
        ],
        solution=rf"""
            As a vector, $a - b = {tex.vector(difference)}$. Its squared length is
            ${wording.squares(difference)} = {squared}$.

            The distance is its square root, ${tex.number(distance)}$. The RMS is the distance
            divided by $\sqrt{{p}} = 2$.
            """,
        marks=2,
        minutes=3,
    )


@kind("Read a linear combination of two faces")
def blend_of_faces(rng: Generator) -> Choice:
    first, second = 10 * rng.choice(40, size=2, replace=False)
    looks = {
        -0.5: "photo a with more contrast, and a faint negative of photo b",
        0.25: "photo a, with a faint copy of photo b",
        0.75: "photo b, with a faint copy of photo a",
        1.5: "photo b with more contrast, and a faint negative of photo a",
    }
    t = pick(rng, list(looks))

    def combination(t: float) -> str:
        return rf"{1 - t:g}\,a + {t:g}\,b".replace("+ -", "- ")

    def option(t: float) -> Option:
        return Option(f"$t = {t:g}$", f"That gives ${combination(t)}$, which is {looks[t]}.")

    def draw(figure: "Figure") -> None:
        a = bundled_faces()[first]
        b = bundled_faces()[second]
        draw_faces(figure, {"a": a, "b": b, "(1 − t) a + t b": (1 - t) * a + t * b})

    return Choice(
        prompt=r"The third picture is $(1 - t)\,a + t\,b$. What is $t$?",
        picture=Picture(draw, f"Photos a and b, and a third picture: {looks[t]}.", (4.2, 2)),
        right=option(t).text,
        wrong=wrong_options([option(each) for each in looks], option(t)),
        solution=f"The third picture is ${combination(t)}$. It is {looks[t]}. The photo with the "
        "larger factor is the one that you recognise. A photo with a negative factor is "
        "subtracted, so its dark parts make the result brighter.",
    )


@kind("Arithmetic on bytes", gives_away=["faulty_file_reading"])
def arithmetic_on_bytes(rng: Generator) -> TrueOrFalse:
    converted = Option(
        "True, because the arithmetic is done in floats.",
        "The brackets are worked out first, in bytes. Only their result becomes a float.",
    )
    fits = Option(
        "True, because this result fits in a byte.",
        "A byte holds only the whole numbers from 0 to 255.",
    )
    too_low = Option(
        "False, because the result overflows below 0.",
        "That happens only if the arithmetic is done in bytes, and the true result is negative.",
    )
    too_high = Option(
        "False, because the result overflows above 255.",
        "That happens only if the arithmetic is done in bytes, and the true result is over 255.",
    )
    a, b = (int(value) for value in rng.integers(10, 246, size=2))
    sign, result = pick(rng, [("+", a + b), ("-", a - b)])
    code = f"(a {sign} b).astype(float)"
    if 0 <= result <= 255:
        if rng.random() < 2 / 3:  # otherwise this answer would be right too often
            raise Unsuitable
        right = fits
        solution = f"The arithmetic is done in bytes, but {result} is between 0 and 255. So "
        solution += "nothing overflows this time. With other pixels, the same code would fail."
    elif rng.random() < 1 / 3:
        code = f"a.astype(float) {sign} b.astype(float)"
        right = converted
        solution = f"Both numbers become floats first, and a float can hold ${result}$."
    else:
        right = too_low if result < 0 else too_high
        correction = "+ 256" if result < 0 else "- 256"
        solution = f"The brackets are worked out in bytes, and a byte cannot hold ${result}$. It "
        solution += f"holds ${result} {correction} = {result % 256}$. Converting that is too late."
    return with_verdicts(
        f"The arrays `a` and `b` have type `uint8`, and one pixel each. `a` holds {a}, and `b` "
        f"holds {b}. Then `{code}` holds ${result}$.",
        [converted, fits, too_low, too_high],
        right,
        solution,
    )


@kind("Find the fault in reading a file", gives_away=["pixel_position"])
def faulty_file_reading(rng: Generator) -> FaultyLine:
    program = [
        Line(
            r'parts = content.split(b"\n", 3)',
            "The header has three lines, so three splits leave all the pixels in `parts[3]`.",
            {
                r'parts = content.split(b"\n")': "A pixel can have the same value as a newline. "
                "The pixels are then cut at that place. Stop after the header's three lines.",
                r'parts = content.split(b"\n", 2)': "The header has three lines. Two splits "
                "leave its last line joined to the pixels, and there is no `parts[3]`.",
            },
        ),
        Line(
            "width, height = map(int, parts[1].split())",
            "The header's second line is `parts[1]`, and it gives the width first.",
            {
                "height, width = map(int, parts[1].split())": "The header gives the width first.",
                "width, height = map(int, parts[2].split())": "Python counts from 0, so the "
                "size is in `parts[1]`. `parts[2]` is the value that means white.",
            },
        ),
        Line(
            "x = np.frombuffer(parts[3], np.uint8)",
            "After the header, each byte is one grey level from 0 to 255.",
            {
                "x = np.frombuffer(content, np.uint8)": "This reads the header as pixels too.",
                "x = np.frombuffer(parts[3], np.uint16)": "Each pixel is one byte of 8 bits. "
                "This joins two pixels into each number.",
            },
        ),
        Line(
            "image = x.reshape(height, width)",
            "Numpy counts rows first, and the number of rows is the height.",
            {
                "image = x.reshape(width, height)": "Numpy counts rows first, and the number of "
                "rows is the height. This cuts the pixels into rows of the wrong length.",
                "image = x.reshape(width, height).T": "The shape is right, but the pixels are "
                "not. The file lists rows, and this reads them as columns.",
            },
        ),
        Line(
            "change = image.astype(float) - old",
            "One side is converted first, so numpy subtracts in floats.",
            {
                "change = (image - old).astype(float)": "The subtraction is done in bytes, so "
                "each negative difference overflows. Convert first.",
                "change = image - old": "Both images are bytes, so each negative difference "
                "overflows. Convert to floats first.",
            },
        ),
    ]
    task = "`content` holds the bytes of a PGM file. This code should read `image`, of type "
    task += "`uint8`. It should then subtract `old`, which has the same size and type."
    return with_one_fault(rng, task, program)


@pencil_exercise("Exercise 1.2: a little brighter")
def exercise_1_2() -> Calculation:
    return Calculation(
        prompt="A photo has $p = 10{,}000$ pixels. You add the same number to every pixel.",
        given={"p": 10_000, "added": 10, "distance": 5000},
        parts=[
            Part(
                "How far its point moves if you add 10",
                1000,
                slips={
                    "That is the change at one pixel. The distance counts every pixel.": 10,
                    "Square each difference, add the squares, and take the root.": 100_000,
                    "That is the squared distance. Take its square root.": 1_000_000,
                },
            ),
            Part(
                "What you must add to move it 5,000",
                50,
                slips={r"The distance is $\sqrt{p}$ times what you add, and not $p$ times.": 0.5},
            ),
        ],
        solution=r"Adding $c$ moves the point $\sqrt{10{,}000\,c^2} = 100\,c$. So adding 10 moves "
        "it 1,000, and adding 50 moves it 5,000.",
        marks=2,
    )
