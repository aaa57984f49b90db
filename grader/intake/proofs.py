"""A student's proofs, from the proofs file or the notebook."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path, PurePosixPath

from grader.core.formats.decoding import text_of
from grader.core.texts import LANGUAGES, Texts
from grader.intake.notebooks.cells import UnreadableNotebook, read_cells

LESSON_MARK = "<!-- lesson -->"
"""Starts the lesson, and each of its cells in the notebook. It ends the proof above it."""

_MOST_WORDS_OF_A_NAME = 8  # "Name: Anna Muster, class 4b" above the headings is not an answer
_ORNAMENT = r"[ \t#>*_`=]{0,20}"
_STARTS_AN_EXERCISE = re.compile(r"^(def |class |notebook\.)", re.MULTILINE)
_IN_CODE = re.compile(r"^#: (\w+)[ \t]*\n((?:#\|.*\n?)+)", re.MULTILINE)


def split_proofs(source: str) -> tuple[str, dict[str, str]]:
    """The code, and the proofs that the workbench saved in it: a line `#: NAME`, then lines that begin with `#|`."""
    proofs: dict[str, str] = {}
    for name, block in _IN_CODE.findall(source):
        text = re.sub(r"(?m)^#\| ?", "", block.removesuffix("\n"))
        proofs[name] = f"{proofs[name]}\n\n{text}" if name in proofs else text
    return _IN_CODE.sub("", source), proofs


def proof_mark(name: str) -> str:
    """Ends the piece of lesson above a proof's cell, so that a student may overwrite all that is in that cell."""
    return f"<!-- {name} -->"


def may_hold_proofs(file: str) -> bool:
    """Whether `read_proofs` can read a file of this name."""
    return file.lower().endswith((".md", ".markdown", ".txt", ".ipynb"))


def named_like_proofs(file: str, texts: tuple[Path, ...] | None = None) -> bool:
    return _reader(texts).is_named_so(file)


def read_proofs(file: str, data: bytes, texts: tuple[Path, ...] | None = None) -> dict[str, str]:
    """Each answer by its proof's name. `texts` are the course's, and by default the built-in one's."""
    return _reader(texts).read(file, data)


@cache
def _reader(texts: tuple[Path, ...] | None) -> "_Reader":
    return _Reader(texts)


class _Reader:
    def __init__(self, folders: Sequence[Path] | None) -> None:
        self._folders = folders
        self._wordings: dict[str, list[str]] = {}
        self.names = list(Texts("en", folders).entry("proofs.claim") or ())

    def is_named_so(self, file: str) -> bool:
        name = PurePosixPath(file).name.lower()
        return any(label.lower() in name for label in self._in_any_language("proofs.label"))

    def read(self, file: str, data: bytes) -> dict[str, str]:
        """A proof with nothing but its claim and placeholder is left out."""
        if not self.names or not may_hold_proofs(file):
            return {}
        is_notebook = ".ipynb" in file.lower()
        texts = self._runs_of_cells(file, data) if is_notebook else [text_of(data)]
        texts = [unicodedata.normalize("NFC", text) for text in texts if not text.lstrip().startswith(LESSON_MARK)]
        sections = [section for text in texts for section in self._sections(text)]
        if self.is_named_so(file) and not is_notebook and not any(self._answer(*section) for section in sections):
            # Nothing stands under a heading, so the teacher gets whatever else was written, for each proof.
            sections = [(name, self._without_template(text)) for text in texts for name in self.names]
            sections = [(name, text) for name, text in sections if len(text.split()) > _MOST_WORDS_OF_A_NAME]
        answers: dict[str, dict[str, None]] = {name: {} for name in self.names}  # a copied cell is shown once
        for name, text in sections:
            if answer := self._answer(name, text):
                answers[name][answer] = None
        return {name: "\n\n".join(found) for name, found in answers.items() if found}

    def _runs_of_cells(self, file: str, data: bytes) -> list[str]:
        """A proof may go on in further cells of any kind, up to the next piece of lesson or exercise."""
        try:
            cells = read_cells(file, data)
        except UnreadableNotebook:
            return []
        runs: list[list[str]] = [[]]
        for cell in cells:
            if cell.text.lstrip().startswith(LESSON_MARK) or (cell.is_code and _STARTS_AN_EXERCISE.search(cell.text)):
                # What a student has typed below the mark, in the lesson's own cell, counts too.
                marks = [(name, cell.text.partition(proof_mark(name))) for name in self.names]
                runs.append([f"{name}\n{rest}" for name, (_, mark, rest) in marks if mark])
            else:
                runs[-1].append(cell.text)
        return ["\n\n".join(run) for run in runs]

    def _sections(self, text: str) -> Iterator[tuple[str, str]]:
        """A proof starts at its heading. If that was deleted, it starts at its claim."""
        starts = []
        for number, name in enumerate(self.names, 1):
            headings = list(self._heading(number, name).finditer(text))
            claim = None if headings else self._claim(name).search(text)
            starts += [(found.start(), found.end(), name) for found in headings or filter(None, [claim])]
        starts.sort()
        for (_, start, name), (end, _, _) in pairwise([*starts, (len(text), 0, "")]):
            yield name, text[start:end]

    def _heading(self, number: int, name: str) -> re.Pattern[str]:
        """The name or "Proof 1" or both, alone on a line or before a colon. A sentence that cites it is no heading."""
        label = rf"(?:{'|'.join(self._in_any_language('proofs.label'))}) ?{number}\b"
        title = rf"(?:{label}[ :.*_`(-]*|{number}[.)][ *_`]*)?{name}\)?|{label}"
        ending = r"[ \t*_`#]*(?::[*_]*|$)"
        return re.compile(
            rf"^(?:{_ORNAMENT}(?:{title}){ending}|#+ *(?:{title})\.?)(?:\n[=-]{{3,}}$)?", re.IGNORECASE | re.MULTILINE
        )

    def _claim(self, name: str) -> re.Pattern[str]:
        label = rf"(?:{'|'.join(self._in_any_language('proofs.claim_label'))})[.:*_ ]*"
        return re.compile(rf"(?:^{_ORNAMENT}(?:{label})?)?{self._loosely(f'proofs.claim.{name}')}", re.MULTILINE)

    def _answer(self, name: str, text: str) -> str:
        claim = self._claim(name).search(text)
        if claim and not re.search(r"\w", text[: claim.start()]):  # further down, it is the student's conclusion
            text = text[claim.end() :]
        text = re.sub(rf"[*_]?{self._loosely('proofs.placeholder')}", "", text).strip()
        return text if re.search(r"\w", text) else ""

    def _without_template(self, text: str) -> str:
        for number, name in enumerate(self.names, 1):
            text = self._claim(name).sub("", self._heading(number, name).sub("", text))
        known = "|".join(self._loosely(f"proofs.{key}") for key in ("title", "introduction", "placeholder"))
        return re.sub(rf"(?:^{_ORNAMENT})?(?:{known})", "", text, flags=re.MULTILINE)

    def _loosely(self, key: str) -> str:
        """A pattern for a text of ours in any language, however an editor has wrapped it."""
        wordings = (r"\s+".join(map(re.escape, text.removesuffix(".").split())) for text in self._in_any_language(key))
        return rf"(?:{'|'.join(wordings)})\.?[*_]{{0,2}}"

    def _in_any_language(self, key: str) -> list[str]:
        if key not in self._wordings:
            self._wordings[key] = [Texts(lang, self._folders)(key) for lang in LANGUAGES]
        return self._wordings[key]
