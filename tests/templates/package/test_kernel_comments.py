"""What the comments of the assembly tell someone who edits it."""

import re

import pytest

from tests.support.packages import sources

pytestmark = pytest.mark.slow

REGISTERS = {
    "x86_64": r"\br(?:[a-d]x|[sd]i|bp|\d+)\b",
    "aarch64": r"\bx\d+\b",
    "riscv32": r"\b[ast]\d+\b",
    "sparcv8": r"\b(?!g0)[goli]\d\b",
}
PRIVATE = re.compile(
    r"Takes ([^.]*)\.(?: Destroys ([^.]*)\.)? \*/\n(?:BEGIN|BEGIN_HOT|begin|begin_hot)[ (](\w+)"
    r"(.*?)^(?:END|finish)",
    re.MULTILINE | re.DOTALL,
)


@pytest.mark.parametrize("target", REGISTERS)
def test_a_private_routine_lists_the_registers_that_it_destroys(target, small, small_code):
    def registers(text):
        return set(re.findall(REGISTERS[target], text))

    folder = small_code(target) if target in ("riscv32", "sparcv8") else small(target)
    # A routine on residues keeps nothing across a call but its pointers.
    for source in (each for each in sources(folder, "*.S") if "_residue_" not in each.read_text()):
        destroyed = {}
        routines = PRIVATE.findall(source.read_text().replace("\n * ", " "))
        assert len(routines) > 5
        for takes, destroys, name, body in routines:
            code = re.sub(r"/\*.*?\*/", "", body)
            destroyed[name] = registers(destroys)
            assert registers(code) - registers(takes) <= destroyed[name], name
            for callee in re.findall(r"(?:call |bl |CALL\()(\w+)", code):
                assert destroyed[callee] <= destroyed[name], name
            assert not registers(" ".join(re.findall(r"(\S+) in ", takes))), name
