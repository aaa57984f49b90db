"""Makes the files of a results folder follow its marks."""

import json
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.core.digest import digest
from grader.core.errors import UsageError
from grader.host.files import write_atomically
from grader.teacher.gradebook.model import HandIn
from grader.teacher.gradebook.stored import folder, graded, record
from grader.teacher.results import exports
from grader.teacher.results.exports import Exports
from grader.teacher.results.folder_contents import FolderContents, as_attention, signature
from grader.teacher.results.release import release, stamp_of

_QUIET_SECONDS = 1
_STATES = Path(record.FOLDER, "pages.json")


class Publisher:
    def __init__(self, contents: FolderContents) -> None:
        self._contents, self._out = contents, contents.out
        self._reports_are_right_for: tuple[Exports, object] | None = None
        self._sheet_is_right_for: Exports | None = None

    def content(self, name: str) -> bytes:
        """A table or an upload with the marks as they are now. It uses the pages on disk that are still right."""
        now = self._contents.current()
        outdated = self._outdated(self._states(now)) if name.endswith(".zip") else None
        return now.content(name) if outdated is None else now.content(name, [self._out], outdated)

    def publish(self) -> None:
        """Brings the sheet, the pages, the tables and the uploads up to date."""
        with folder.locked(self._out, "publishing.lock"):
            self._publish_reports()
            self._publish_sheet()
            self._publish_reports()  # with what there is to say about the sheet
            with self._contents.marks_locked():
                now, last = self._contents.current(), self._reports_are_right_for
                if last and last[0] is now and not now.book.is_out_of_date:
                    (self._out / folder.OUT_OF_DATE).unlink(missing_ok=True)

    @contextmanager
    def in_background(self, is_busy: Callable[[], object]) -> Iterator[None]:
        """Publishes once a change has been followed by a pause, and at the end. It waits while a run `is_busy`."""
        ending = threading.Event()

        def keep_up() -> None:
            seen, pause = None, float(_QUIET_SECONDS)
            while not ending.wait(pause):
                started = time.monotonic()
                with suppress(UsageError):  # the page shows what is wrong with the settings
                    if self._contents.is_graded and seen is (seen := self._contents.current()) and not is_busy():
                        self._try_to_publish()
                pause = max(_QUIET_SECONDS, time.monotonic() - started)  # leaves the page most of the time

        thread = threading.Thread(target=keep_up, daemon=True)
        thread.start()
        try:
            yield
        finally:
            ending.set()
            thread.join()
            if self._contents.has_results:
                self.publish()

    def _try_to_publish(self) -> None:
        try:
            self._contents.notices.pop("publishing", None)
            self.publish()
        except UsageError as error:
            self._contents.notices["publishing"] = [as_attention(error)]

    def _publish_reports(self) -> None:
        if edited := list(folder.rescue_edited_tables(self._out, exports.NAMES)):
            self._contents.notices["tables"] = edited
        now, last = self._contents.current(), self._reports_are_right_for
        if not edited and last and last[0] is now and last[1] == self._on_disk():
            return
        states = self._states(now)
        outdated = self._outdated(states)
        remarks = [(now.words.say(item.message), item.students) for item in now.book.attention]
        shown = digest(states, remarks, signature(self._out / graded.FILE))
        if outdated != set() or self._written().get("reports") != digest(shown, self._on_disk()):
            (self._out / _STATES).unlink(missing_ok=True)  # should the writing break off
            now.write(self._out, self._out, outdated)
            written = {"students": states, "reports": digest(shown, self._on_disk())}
            write_atomically(self._out / _STATES, json.dumps(written))
        self._reports_are_right_for = now, self._on_disk()

    def _on_disk(self) -> object:
        return [signature(self._out / name) for name in (*folder.PAGES, *exports.NAMES)]

    def _written(self) -> dict[str, Any]:
        try:
            return dict(json.loads((self._out / _STATES).read_bytes()))
        except (OSError, ValueError):
            return {}

    def _states(self, now: Exports) -> dict[str, str]:
        """For each student, a digest of all that their pages show."""
        settings = replace(now.totals.settings, path=Path())  # each run may spell the path in its own way
        code = release(), stamp_of(*now.words.course.texts)
        names = [(entry.student.name, entry.student.ids.get("login")) for entry in now.book.entries]  # to be covered
        basis = names, now.book.is_out_of_date, settings, now.totals.plan, now.words.lang, code
        common, states = digest(basis), {}
        remarks: dict[str, list[str]] = defaultdict(list)
        for item in now.book.attention:
            for key in item.students:
                remarks[key].append(now.words.say(item.message))
        hand_ins: dict[str, list[HandIn]] = defaultdict(list)
        for one in now.book.hand_ins:
            hand_ins[one.owner].append(replace(one, drops=()))  # that it came again is on no page of theirs
        for entry in now.book.entries:
            marks = [(score.mark.version, score.shared.version, score.mark.changed) for score in entry.scores.values()]
            key = entry.student.key
            own = now.totals.graded.stamps[key], hand_ins[entry.student.team_key or key]
            states[key] = digest(common, own, marks, entry.overall.version, entry.provisional, remarks[key])
        return states

    def _outdated(self, states: Mapping[str, str]) -> set[str] | None:
        """Whose pages on disk are out of date. None for everyone's."""
        written = self._written().get("students", {})
        students = (entry.student for entry in self._contents.current().book.entries)
        on_disk = {f"{name}/{path.name}" for name in folder.OWN_PAGES for path in self._out.glob(f"{name}/*")}
        outdated = {s.key for s in students if written.get(s.key) != states.get(s.key) or {s.page, s.review} - on_disk}
        return outdated if len(outdated) < len(states) else None

    def _publish_sheet(self) -> None:
        """This is slow in a large class, so marking goes on meanwhile."""
        contents = self._contents
        with contents.marks_locked():
            now, sheet = contents.current(), contents.sheet
        if sheet is None or self._sheet_is_right_for is now:
            return
        if contents.notices.get("sheet") == (sign := sheet.sign_of_editing()) and sign:
            return
        edits, stamped = sheet.edits(now.marks, now.book.entries, now.words)
        said = sign if edits else []
        if not said:
            with contents.marks_locked():
                store = contents.current().marks.copy()
                for slot, seen in stamped.items():
                    store[slot] = replace(store[slot], seen={**store[slot].seen, **seen})
                contents.save(store)
            said = sheet.write(edits, now.words)
        if said or any(item.message.key != "marks.taken_in" for item in contents.notices.get("sheet", ())):
            contents.notices["sheet"] = said
        self._sheet_is_right_for = now if not edits or (said and said[0].message.key == "marks.not_editable") else None
