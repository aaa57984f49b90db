"""From one student's files to their submission."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from pathlib import Path

from grader.core.formats.decoding import text_of
from grader.core.message import Message
from grader.course.loading import Course
from grader.intake.folders import limits, names
from grader.intake.folders.attachments import attachments, prose
from grader.intake.folders.choosing import Candidate, best, rivals
from grader.intake.folders.files import File, StudentFiles
from grader.intake.folders.model import Submission
from grader.intake.folders.part import Owner, Part
from grader.intake.folders.sought import Sought
from grader.intake.folders.tree import OnDisk
from grader.intake.folders.web_text import typed_text
from grader.intake.proofs import may_hold_proofs, named_like_proofs, read_proofs, split_proofs
from grader.intake.source import program_from

_LISTED = 100


def read_submission(folder: Path, course: Course) -> Submission:
    """One student's folder, with the file to grade chosen as in a download."""
    node = OnDisk(folder.resolve(), ())
    return submission_of([Part(Owner(node.name, node.name), node)], Sought.of(course))


def submission_of(parts: Sequence[Part], sought: Sought, choice: str = "", copies: Path | None = None) -> Submission:
    """`choice` is the path of the file that the teacher wants graded. Attachments are copied to `copies`."""
    files = StudentFiles(parts, sought)
    candidates, proofs = _read(files, sought)
    wanted = _named(choice, candidates)
    chosen = wanted or best(candidates)
    open_rivals = [] if wanted else rivals(chosen, candidates)
    owner = parts[0].owner
    others = [path for path, file in files.by_path.items() if not file.part.spare and path != _path(chosen)]
    unread = [file for file in map(files.by_path.__getitem__, others) if not _is_text(file, sought)]
    unheaded = [file for file, found in proofs.items() if not found and _may_be_prose(file, candidates, sought)]
    texts = (
        one for file in unheaded[: limits.STUDENT_ATTACHMENTS] for one in prose(file.path, _text(files, file), copies)
    )
    attached = (*attachments(files, unread, copies), *texts)
    problems = [*files.problems, *_doubts(owner.key, chosen, open_rivals)]
    if choice and not wanted:
        problems.append(Message("download.no_such_choice", path=choice, files=_listed(map(_path, candidates))))
    if not chosen and not problems:
        problems.append(Message("download.no_code", files=_listed(others)) if others else Message("download.empty"))
    if not wanted:
        problems += _unreadable(candidate for candidate in candidates if candidate is not chosen)
    return Submission(
        key=owner.key,
        student=owner.name,
        program=chosen.program if chosen else None,
        ids=owner.ids,
        folder=owner.folder,
        team=owner.team,
        late=chosen.file.part.late if chosen else any(part.late for part in parts),
        proofs=_answers(proofs, chosen),
        other_files=tuple(others[:_LISTED]),
        rivals=tuple(map(_path, open_rivals)),
        problems=tuple(problems),
        attachments=attached,
        origin=owner.origin,
    )


def _is_text(file: File, sought: Sought) -> bool:
    return sought.is_code(file.name) or may_hold_proofs(file.name) or file.is_web_text


def _may_be_prose(file: File, candidates: Sequence[Candidate], sought: Sought) -> bool:
    is_code = any(candidate.file is file for candidate in candidates)
    return not (
        is_code or file.part.spare or named_like_proofs(file.name, sought.course.texts if sought.course else None)
    )


def _text(files: StudentFiles, file: File) -> str:
    return (typed_text if file.is_web_text else text_of)(files.read(file) or b"")


def _read(files: StudentFiles, sought: Sought) -> tuple[list[Candidate], dict[File, dict[str, str]]]:
    """Every program, and the proofs in every file. A notebook's bytes are let go before the next is read."""
    readable = [file for file in files.by_path.values() if _is_text(file, sought)]
    readable.sort(key=lambda file: (bool(file.part.spare), file.path.count("/"), sought.stem not in file.name.lower()))
    sizes = accumulate(0 if names.is_notebook(file.name) else file.node.readable_size for file in readable)
    most = min(sum(size <= limits.STUDENT_TEXT_BYTES for size in sizes), limits.STUDENT_CODE_FILES)
    if len(readable) > most:
        files.problems.append(Message("download.many_files", limit=most))
        del readable[most:]
    texts = {file: files.read(file) for file in readable if not names.is_notebook(file.name)}
    candidates, proofs = [], {}
    for file in readable:
        data = texts[file] if file in texts else files.read(file)
        if data is None:
            continue
        if file.is_web_text:
            data = typed_text(data).encode()
        if sought.is_code(file.name) or file.is_web_text:
            candidate = Candidate(file, program_from(file.path, data, _siblings(file, texts), sought.course), sought)
            if not file.is_web_text or candidate.work.adds:
                candidates.append(candidate)
                proofs[file] = split_proofs(candidate.program.source)[1]
        if names.is_notebook(file.name) or not sought.is_code(file.name):
            name = f"{file.path}.txt" if file.is_web_text else file.path
            proofs[file] = proofs.get(file, {}) | read_proofs(
                name, data, sought.course.texts if sought.course else None
            )
    return candidates, proofs


def _siblings(main: File, texts: Mapping[File, bytes | None]) -> dict[str, bytes]:
    """What `main` can import. Of two uploads under one name, the later counts."""
    folder = main.folder
    found = {}
    for file in sorted(texts, key=lambda file: (file.part.upload, names.copy_number(file.path))):
        data = texts[file]
        if data is not None and file is not main and file.path.startswith(folder) and names.is_code(file.name):
            found[file.saved_path.removeprefix(folder)] = data
    return found


def _named(choice: str, candidates: Sequence[Candidate]) -> Candidate | None:
    exact = [candidate for candidate in candidates if _path(candidate) == choice]
    typed = names.folded(choice.replace("\\", "/"))
    fitting = exact or [candidate for candidate in candidates if names.folded(_path(candidate)) == typed]
    return fitting[0] if len(fitting) == 1 else None


def _doubts(key: str, chosen: Candidate | None, open_rivals: Sequence[Candidate]) -> list[Message]:
    if not open_rivals:
        return []
    setting = Message("download.setting", key=key, path=_path(open_rivals[0]))
    equals = [_path(rival) for rival in open_rivals if not rival.objection]
    doubts = (
        [Message("download.rivals", chosen=_path(chosen), others=_listed(equals), setting=setting)] if equals else []
    )
    for rival in [rival for rival in open_rivals if rival.objection][-2:]:
        setting = Message("download.setting", key=key, path=_path(rival))
        doubts.append(Message("download.not_graded", path=_path(rival), why=rival.objection, setting=setting))
    return doubts


def _unreadable(candidates: Iterable[Candidate]) -> list[Message]:
    """A damaged notebook beside an untouched skeleton may be all of the student's work."""
    damaged = [c for c in candidates if c.program.notes and not c.program.source and not c.objection]
    return [Message("download.not_read", path=_path(c), why=c.program.notes[0]) for c in damaged[:3]]


def _answers(proofs: Mapping[File, Mapping[str, str]], chosen: Candidate | None) -> dict[str, str]:
    """Where two files answer one proof differently, the teacher gets both, each under its file's name."""
    answers: dict[str, dict[str, str]] = {}
    for file, found in proofs.items():
        is_aside = file.part.spare or names.is_model_solution(file.path)
        if not is_aside or (chosen and file.part is chosen.file.part and file.part.spare):
            for proof, text in found.items():
                if text.strip():
                    answers.setdefault(proof, {}).setdefault(text, file.path)
    return {
        proof: "\n\n".join(f"[{path}]\n{text}" if len(texts) > 1 else text for text, path in texts.items())
        for proof, texts in answers.items()
    }


def _path(candidate: Candidate | None) -> str:
    return candidate.file.path if candidate else ""


def _listed(paths: Iterable[str]) -> str:
    return ", ".join(paths) or "-"
