"""Runs x86-64 code with AVX-512 on any host, as the only program of a PC that Bochs emulates."""

from tests.support.builds import PROGRAMS, attempt, run

PROCESSORS = {"avx512": "tigerlake", "avx512f": "corei7_skylake_x"}
"""For each path, a model of Bochs on which the library takes it unasked."""
FLAGS = ("-O2", "-ffreestanding", "-fno-stack-protector", "-fno-pie")

_SCRIPT = """
SECTIONS { . = 0x100000; .text : { *(.rom) *(.text*) *(.rodata*) *(.data*) *(.bss*) } /DISCARD/ : { *(*) } }
"""
_CONFIGURATION = """
cpu: model={model}, reset_on_triple_fault=0
megs: 32
romimage: file=rom.bin
optramimage1: file=program.bin, address=0x100000
vga: extension=none
display_library: term
port_e9_hack: enabled=1
speaker: enabled=0
log: bochs.log
panic: action=fatal
"""


def run_known_answers(objects, model, folder):
    """What the objects' run_known_answers prints."""
    (folder / "link.ld").write_text(_SCRIPT)
    linking = "-nostdlib", "-static", "-no-pie", "-Wl,--oformat=binary,-T,link.ld,-e,0"
    run("cc", *linking, PROGRAMS / "bare_pc.S", *objects, "-o", "program.bin", cwd=folder)
    (folder / "rom.bin").write_bytes((folder / "program.bin").read_bytes()[: 1 << 16])
    (folder / "bochsrc").write_text(_CONFIGURATION.format(model=model))
    # Debian's build starts in its debugger, which is told to continue and then to quit.
    options = {"cwd": folder, "input": "c\nq\n", "env": {"TERM": "dumb", "PATH": "/usr/bin:/bin"}}
    return attempt("bochs", "-q", "-f", "bochsrc", errors="replace", **options).stdout
