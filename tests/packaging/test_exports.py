import os
import re

LIBRARY = os.environ.get("ANTICLUST_LIBRARY")


def test_the_library_exports_the_headers_functions_and_nothing_else(root, shell):
    header = (root / "include" / "anticlust.h").read_text()
    declared = re.findall(r"^ANTICLUST_API [\w *]*?(anticlust_\w+)\(", header, re.M)
    exported = shell(f"nm --dynamic --defined-only --just-symbols '{LIBRARY}'").split()
    assert sorted(exported) == sorted(declared)


def test_the_library_has_its_soname_and_none_of_the_commands_dependencies(shell):
    dynamic = shell(f"readelf --dynamic '{LIBRARY}'")
    assert "[libanticlust.so.1]" in dynamic
    assert not re.search(r"\[lib(mpi|gomp|csv|jansson|utf8proc)", dynamic)
