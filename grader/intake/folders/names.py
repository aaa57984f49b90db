"""What the name of a file or folder says about it."""

import re
import unicodedata
from collections.abc import Mapping

_CODE = re.compile(r"(\.(pyw?|ipynb))+(\.txt|\.json)?$|py\.sec$", re.IGNORECASE)  # ILIAS makes the last
_CLUTTER = re.compile(
    r"\.(?!\.(/|$))[^/]*|~.*|.*~|__macosx|__pycache__|thumbs\.db|desktop\.ini|node_modules|site-packages|venv"
    r"|.*\.(egg-info|dist-info|pyc)|.*-checkpoint\.\w+",
    re.IGNORECASE,
)
_PAPERWORK = re.compile(
    r".*\.(csv|tsv|xlsx?|ods|toml)|(readme|license|liesmich|lesson)(\.\w+)?|index\.html", re.IGNORECASE
)
_MODEL = re.compile(r"muster.?l(ö|oe|o)sung|model.?(solution|answer)|sample.?solution|(^|/)(reference|referenz)/")
_DRAFT = re.compile(
    r"(?<![a-zäöü])(drafts?|entw(u|ü|ue)rfe?|old|alte?|backups?|bak|sicherung|tests?|conftest)(?![a-zäöü])"
    r"|(^|/)(solutions?|build)/"
)
_FINAL = re.compile(r"final|(?<![a-z])(fertig|endversion|abgabe)")
_COPY = re.compile(r" ?\((\d{1,9})\)")
_PROOFS = re.compile(r"[ _-]*(proofs?|beweise?)", re.IGNORECASE)


def is_code(name: str) -> bool:
    return bool(_CODE.search(name))


def is_notebook(name: str) -> bool:
    return ".ipynb" in name[len(stem(name)) :].lower()


def stem(name: str) -> str:
    """Without the ending, a doubled one such as `.py.txt` included."""
    return _CODE.sub("", name) if _CODE.search(name) else re.sub(r"(?<=.)(\.tar)?\.[A-Za-z0-9]{1,5}$", "", name)


def without_proofs(name: str) -> str:
    """Whose proofs `anna_proofs.md` holds."""
    return _PROOFS.sub("", stem(name)).strip(" _-")


def of_additions(student: str, ids: Mapping[str, str], handed_out: str) -> set[str]:
    """What a teacher calls a file or folder that they add for a platform's student."""
    known = {student, ids.get("login", student), *(f"{student} {id_}" for id_ in ids.values())}
    turned = " ".join(reversed(student.split()))
    return known | {f"{name} {handed_out}" for name in (*known, turned)}


def is_clutter(name: str) -> bool:
    """Left behind by a system, an editor or an installer."""
    return bool(_CLUTTER.fullmatch(name))


def is_reserved(name: str) -> bool:
    """Windows has no files of these names."""
    return bool(re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", name, re.IGNORECASE))


def is_paperwork(name: str) -> bool:
    """The teacher's or the platform's, if it lies beside the students."""
    return bool(_PAPERWORK.fullmatch(name))


def is_model_solution(path: str) -> bool:
    return bool(_MODEL.search(path.lower()))


def is_solutions_folder(name: str) -> bool:
    """The teacher's, if it lies beside the students."""
    return name.lower() == "solutions" or is_model_solution(name)


def is_handout(name: str) -> bool:
    return bool(re.fullmatch(r"(hand-?out|vorlage|template|starter|assignments)?", name.lower()))


def is_project_folder(name: str) -> bool:
    """A part of one student's project, and nobody's name."""
    return name.lower() in ("src", "code", "lib", "doc", "docs", "pictures", "bilder") or bool(
        _DRAFT.fullmatch(name.lower()) or _DRAFT.fullmatch(f"{name.lower()}/")
    )


def is_draft(path: str) -> bool:
    return bool(_DRAFT.search(path.lower()))


def version(path: str, handed_out: str) -> tuple[int, ...]:
    """The version that the student gave it: `x_v10.py` is above `x_v9.py`, and `x_final.py` above both."""
    pattern = rf"(?:(?<![a-z])v|version[ _-]?|{re.escape(handed_out)}(?:[ _-]?v|[ _]?))(\d{{1,9}}(?:[._]\d{{1,9}})*)"
    numbers = [int(number) for found in re.findall(pattern, path.lower()) for number in re.findall(r"\d+", found)]
    return (len(_FINAL.findall(stem(path.rpartition("/")[2]).lower())), *numbers)


def copy_number(path: str) -> tuple[int, ...]:
    """The number that a browser or a platform gave it, as in `x (2).py`."""
    return tuple(map(int, _COPY.findall(path)))


def folded(name: str) -> str:
    """For comparing and sorting as people do: without case, accents and outer spaces."""
    return "".join(c for c in unicodedata.normalize("NFKD", name.strip().casefold()) if not unicodedata.combining(c))
