"""Where in a download the class is, and which platform made it."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from grader.core.message import Message
from grader.intake.folders import limits, names
from grader.intake.folders.limits import Refused
from grader.intake.folders.part import Format, Part, inside
from grader.intake.folders.sought import Sought
from grader.intake.folders.tree import Node
from grader.intake.folders.work import is_course_file
from grader.teacher.downloads import plain

_MOST_OTHER_TRIES = 2


@dataclass
class Layout:
    name: str
    parts: list[Part]
    problems: list[Message] = field(default_factory=list)


@dataclass(frozen=True)
class Layouts:
    formats: Sequence[Format]
    sought: Sought

    def recognise(self, nodes: Sequence[Node], parent: str, depth: int = 0) -> Layout:
        """The layout of `nodes`, which are what the folder or zip `parent` holds."""
        if depth > limits.WRAPPERS:
            raise Refused("wrappers", limit=limits.WRAPPERS)
        entries, problems = self._sorted_out(nodes)
        layout = (
            self._platform(entries, parent)
            or self._unwrapped(entries, parent, depth)
            or Layout("plain", plain.parts(entries, self.sought.stem))
        )
        if layout.name == "plain" and self._are_classes(entries):
            raise Refused("classes")
        layout.problems += problems
        return layout

    def _sorted_out(self, nodes: Sequence[Node]) -> tuple[list[Node], list[Message]]:
        """What can be a student's, and a word on the rest."""
        nodes = [node for node in nodes if node.refusal == "outside" or not self._is_clutter(node)]
        entries, problems = [], []
        for node in nodes:
            if node.refusal == "outside":
                problems.append(Refused(node.refusal).about(node.name))
            elif names.is_solutions_folder(node.name) and len(nodes) > 1 and not self._is_claimed(node):
                problems.append(Message("download.passed_over", path=node.name))
            elif node.is_folder or not names.is_paperwork(node.name) or self._is_claimed(node):
                entries.append(node)
        return entries, problems

    def _is_clutter(self, node: Node) -> bool:
        """In a flat download, a checkpoint still shows that its student handed something in."""
        return names.is_clutter(node.name) and (node.name.startswith(("._", ".~", "~$")) or not self._is_claimed(node))

    def _is_claimed(self, node: Node) -> bool:
        return any(platform.parts(node, "") for platform in self.formats)

    def _platform(self, entries: Sequence[Node], parent: str) -> Layout | None:
        """It takes most of the entries, so that no student's file names can decide it."""
        for platform in self.formats:
            if len(entries) == 1 and not platform.fits_alone(parent, entries[0].name):
                continue
            claims = [platform.parts(node, parent) for node in entries]
            parts = [part for claim in claims for part in claim]
            people = {(part.owner.key, part.owner.name) for part in parts}
            keys = {key for key, _ in people}
            # One id with two names is no id: these are plain names that happen to hold numbers.
            if (
                parts
                and len(keys) == len(people)
                and (platform.is_unmistakable or 2 * sum(map(bool, claims)) > len(entries))
            ):
                added = plain.parts(
                    [node for node, claim in zip(entries, claims, strict=True) if not claim], self.sought.stem
                )
                return Layout(platform.name, _with_additions(parts, added))
        return None

    def _unwrapped(self, entries: Sequence[Node], parent: str, depth: int) -> Layout | None:
        """The class inside one folder or zip, or inside platforms' downloads with late additions beside them."""
        wrappers = [node for node in entries if node.is_folder or node.is_archive]
        loose = [node for node in entries if not node.is_folder and not node.is_archive]
        if len(wrappers) == 1:
            return self._sole(wrappers[0], loose, parent, depth)
        found = {wrapper: layout for wrapper in wrappers if (layout := self._platform_in(wrapper))}
        added = [wrapper for wrapper in wrappers if wrapper not in found]
        # Most students by far must come from the downloads: one student's folder can look like a small one.
        with_ids = {part.owner.key for layout in found.values() for part in layout.parts if part.owner.ids}
        if not found or (added and len(with_ids) <= 2 * len(added)):
            return None
        return self._joined([(wrapper.name, layout) for wrapper, layout in found.items()], [*added, *loose])

    def _platform_in(self, wrapper: Node) -> Layout | None:
        """This may be a student's folder, so only a single line of wrappers is followed."""
        with suppress(Refused):
            for _ in range(limits.WRAPPERS):
                entries, problems = self._sorted_out(wrapper.children())
                if layout := self._platform(entries, wrapper.name):
                    return replace(layout, problems=problems)
                if len(entries) != 1:
                    break
                wrapper = entries[0]
        return None

    def _sole(self, wrapper: Node, loose: Sequence[Node], parent: str, depth: int) -> Layout | None:
        try:
            layout = self.recognise(wrapper.children(), wrapper.name, depth + 1)
        except Refused:
            if loose:
                return None
            raise
        if layout.name == "plain":
            is_zipped_folder = names.stem(parent) == wrapper.name and not self._is_student(wrapper)
            has_classmate = any(
                self.sought.is_code(node.name) and not self.sought.is_named(node.name) for node in loose
            )
            if has_classmate or not (is_zipped_folder or self._is_class(layout.parts)):
                return None
        return self._joined([("", layout)], loose)

    def _is_student(self, folder: Node) -> bool:
        return any(self.sought.is_named(node.name) for node in inside(folder))

    def _are_classes(self, entries: Sequence[Node]) -> bool:
        """Each holds several students' folders. Students' own subfolders would have much the same names."""
        inner: list[str] = []
        for entry in entries:
            own = [] if self._is_student(entry) else [node.name for node in inside(entry) if self._is_student(node)]
            if sum(map(self._is_named_for_someone, own)) <= _MOST_OTHER_TRIES:
                return False
            inner += own
        return len(entries) > 1 and 4 * len(set(inner)) > 3 * len(inner)

    def _is_class(self, parts: Sequence[Part]) -> bool:
        """Whether these are several students, rather than the files of one."""
        nodes = [
            (part.owner.key, part.node) for part in parts if part.node and not names.is_project_folder(part.node.name)
        ]
        if any(self.sought.is_named(node.name) for _, node in nodes):
            # That is the hand-out, or one student's file beside a few other tries.
            files = {
                key
                for key, node in nodes
                if self._is_named_for_someone(node.name) and is_course_file(node, self.sought)
            }
            return sum(self._is_student(node) for _, node in nodes) > 1 or len(files) > _MOST_OTHER_TRIES
        return (
            len({key for key, node in nodes if node.is_folder or node.is_archive or is_course_file(node, self.sought)})
            > 1
        )

    def _is_named_for_someone(self, name: str) -> bool:
        return not (self.sought.is_named(name) or names.is_draft(name) or any(self.sought.version(name)))

    def _joined(self, layouts: Sequence[tuple[str, Layout]], loose: Sequence[Node]) -> Layout:
        """A student who is in several downloads has the files of all, each under its download's name."""
        seen_in = Counter(key for _, layout in layouts for key in {part.owner.key for part in layout.parts})
        parts = [
            replace(part, path=f"{wrapper}/{part.path}".rstrip("/")) if seen_in[part.owner.key] > 1 else part
            for wrapper, layout in layouts
            for part in layout.parts
        ]
        parts = _with_additions(parts, plain.parts(loose, self.sought.stem))
        return Layout(layouts[0][1].name, parts, [problem for _, layout in layouts for problem in layout.problems])


def _with_additions(parts: Sequence[Part], added: Sequence[Part]) -> list[Part]:
    """What lies beside a platform's folders stays apart here, even under the name of someone in them."""
    keys = {part.owner.key for part in parts}
    apart = (replace(p, owner=replace(p.owner, key=f"{p.owner.key}+")) if p.owner.key in keys else p for p in added)
    return [*parts, *apart]
