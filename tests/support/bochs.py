"""Runs x86-64 code with AVX-512 on any host, as the only program of a PC that Bochs emulates."""

from tests.support.builds import PROGRAMS, attempt, run

_SCRIPT = """
SECTIONS {
    . = 0x100000;
    .text : { *(.rom) *(.text*) *(.rodata*) *(.data*) *(.got*) *(.bss*) }
    /DISCARD/ : { *(.note*) *(.eh_frame*) }
}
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


def run_known_answers(inputs, model, folder):
    """What run_known_answers prints on a model of processor. `inputs` go to the linker."""
    (folder / "link.ld").write_text(_SCRIPT)
    linking = "-nostdlib", "-static", "-no-pie", "-Wl,--build-id=none,-T,link.ld,-e,0"
    run("cc", *linking, PROGRAMS / "bare_pc.S", *inputs, "-o", "program.elf", cwd=folder)
    run("objcopy", "--output-target=binary", "program.elf", "program.bin", cwd=folder)
    (folder / "rom.bin").write_bytes((folder / "program.bin").read_bytes()[: 1 << 16])
    (folder / "bochsrc").write_text(_CONFIGURATION.format(model=model))
    # Debian's build starts in its debugger, which is told to continue and then to quit.
    options = {"cwd": folder, "input": "c\nq\n", "env": {"TERM": "dumb", "PATH": "/usr/bin:/bin"}}
    return attempt("bochs", "-q", "-f", "bochsrc", errors="replace", **options).stdout
