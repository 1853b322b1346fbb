"""Run a homework with its solutions: the kit's, or a teacher's own."""

from __future__ import annotations

import ast
import contextlib
import io
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from eigenkit.errors import InputError
from eigenkit.exercises.authoring import collected_questions
from eigenkit.exercises.own_exercises import Exercise
from eigenkit.files.paths import NOTEBOOKS
from eigenkit_tools.course import copies
from eigenkit_tools.course.cores import map_on_cores, setting
from eigenkit_tools.course.solutions import is_solution, solution_code, solutions_in, tags_of
from eigenkit_tools.course.statements import Statement, statements

if TYPE_CHECKING:
    from nbformat import NotebookNode

REPORT_TAG = "homework-report"
REPORTS_FOR_A_PROCESS = 4  # starting a process takes about as long as this many reports
ID_NAME = "STUDENT_ID"
PROGRESS_SETTING = "EIGENKIT_PROGRESS"


@dataclass
class Solved:
    """What running a homework with its solutions leaves behind."""

    names: dict[str, object]
    program: list[Statement]
    questions: list[tuple[Statement, Exercise]]  # each with the statement that declared it
    printed: dict[int, str] = field(default_factory=lambda: defaultdict(str))  # by cell


@dataclass
class Homework:
    path: Path
    notebook: NotebookNode

    @classmethod
    def at(cls, path: Path | None) -> Homework:
        """Read the homework at `path`, or the kit's first homework if that is None."""
        path = path or NOTEBOOKS / copies.HOMEWORK
        if not path.is_file():
            raise InputError(f"{path} does not exist, or is a folder. Give your homework notebook.")
        notebook = copies.read_file(path)
        if not solutions_in(notebook):
            raise InputError(
                f"{path} has no solutions, so it may be the students' copy. Give your own copy, "
                "such as the one that `eigenkit homework FILE` writes."
            )
        return cls(path, notebook)

    def solve(self, student_id: str | None = None) -> Solved:
        """Run everything but the report, with the solutions, and for this ID if one is given."""
        solved = Solved({"display": print}, self._program(report=False), [])
        if student_id is not None:
            solved.program = with_id(solved.program, student_id)
            solved.names[ID_NAME] = student_id
        with self.in_its_folder() as printed:
            for statement in solved.program:
                start = printed.tell()
                with collected_questions() as declared:
                    self._run(statement, solved.names)
                solved.questions += [(statement, exercise) for exercise in declared]
                solved.printed[statement.cell] += printed.getvalue()[start:]
        return solved

    def report(self, student_id: str) -> str:
        """Return what the report prints for a student with this ID whose answers are right."""
        program = self._program(report=True)
        if not program:
            raise InputError(
                f"{self.path} has no cell with the tag `{REPORT_TAG}`. Give that tag to the cell "
                "that prints the students' results."
            )
        names = self.solve(student_id).names
        with self.in_its_folder() as printed:
            for statement in program:
                self._run(statement, names)
        return printed.getvalue()

    def reports(self, student_ids: list[str]) -> Iterator[str]:
        """Yield the report for each ID, in order. A long list is shared between the cores."""
        return map_on_cores(self.report, student_ids, len(student_ids) // REPORTS_FOR_A_PROCESS)

    @contextlib.contextmanager
    def in_its_folder(self) -> Iterator[io.StringIO]:
        """Work in the notebook's folder, as Jupyter does, and collect what is printed."""
        with (
            setting("MPLBACKEND", "agg"),  # a window would wait to be closed
            setting(PROGRESS_SETTING, "off"),  # the homework's checks are not the teacher's work
            contextlib.chdir(self.path.parent),
            contextlib.redirect_stdout(io.StringIO()) as printed,
        ):
            yield printed

    def _program(self, report: bool) -> list[Statement]:
        """Return the statements of the report, or of everything else."""
        cells = self.notebook.cells
        # A homework from 0.1.0 has its solutions in folds, and not in code cells.
        has_solution_cells = any(cell.cell_type == "code" and is_solution(cell) for cell in cells)
        program: list[Statement] = []
        for number, cell in enumerate(cells, start=1):
            if (REPORT_TAG in tags_of(cell)) != report:
                continue
            if cell.cell_type == "code":
                program += statements(cell.source, number)
            elif not has_solution_cells:
                program += statements("\n".join(solution_code(cell)), number)
        return [statement for statement in program if "get_ipython" not in statement.reads]

    def _run(self, statement: Statement, names: dict[str, object]) -> None:
        place = f"{self.path}, cell {statement.cell},"
        if statement.fault:
            raise InputError(f"{place} has a syntax error: {' '.join(statement.fault.split())}")
        try:
            exec(statement.code, names)
        except Exception as error:
            raise InputError(f"{place} stops with {type(error).__name__}: {error}") from None


def sets_id(statement: Statement) -> bool:
    return isinstance(statement.tree, ast.Assign | ast.AnnAssign) and statement.binds == {ID_NAME}


def with_id(program: list[Statement], student_id: str) -> list[Statement]:
    """Return the program with this ID in place of the one that it sets."""
    changed: list[Statement] = []
    for statement in program:
        if sets_id(statement):
            changed += statements(f"{ID_NAME} = {student_id!r}", statement.cell)
        else:
            changed.append(statement)
    return changed
