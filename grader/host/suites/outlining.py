"""A course's tests are tried when it is first loaded, and again only if something has changed."""

from functools import partial

from grader.core.digest import digest, digest_of_files
from grader.core.install.package import PACKAGE
from grader.core.limits import Limits
from grader.course.tested.suites import Material, Outline
from grader.host.cache import recall, remember
from grader.sandbox.protocol import Instance, Sandbox


def outline(material: Material) -> Outline:
    folders = ("course", "sandbox", "judge/suites")
    key = digest(material, digest_of_files(path for name in folders for path in (PACKAGE / name).rglob("*.py")))
    if isinstance(known := recall("cases", key), Outline):
        return known
    from grader.judge.suites.trial import tried

    found = tried(material, Sandbox(partial(_instance, material), Limits(), "", "", material.data))
    remember("cases", key, found)
    return found


def _instance(material: Material) -> Instance:
    from grader.host.wasm.instance import WasmInstance

    return WasmInstance(material.guest, Limits().memory_mb)
