"""The sandbox's back end on a desktop: CPython inside wasmtime.

wasmtime is imported late, since a class whose results are all known needs no sandbox.
"""

from functools import partial

from grader.core.limits import Limits
from grader.course.loading import Course
from grader.sandbox.protocol import Instance, Sandbox


def build_image(course: Course) -> None:
    from grader.host.wasm.image import image

    image(course.guest)


def is_image_built(course: Course) -> bool:
    from grader.host.wasm.image import image_path

    return image_path(course.guest).exists()


def new_instance(course: Course, limits: Limits) -> Instance:
    from grader.host.wasm.instance import WasmInstance

    return WasmInstance(course.guest, limits.memory_mb)


def sandbox_for(course: Course) -> Sandbox:
    """With the usual limits."""
    return Sandbox(
        partial(new_instance, course, Limits()), Limits(), course.file, course.subject.class_name, course.data()
    )
