"""The C of a table of public calls, for programs that run each under a condition of their own."""

from pairsmith.toolchain.calls import driver_source


def write_calls(folder, calls, into):
    """calls.h defines `set_up_inputs`, and the functions `calls` in the order that is given."""
    lines = [driver_source("toolchain/inputs.h.j2", folder, calls), "volatile uintptr_t sink;"]
    for call in calls:
        result = "sink = (uintptr_t)" * call.returns
        arguments = ", ".join(call.arguments)
        lines.append(f"static void {call.label}(void) {{ {result}{call.function}({arguments}); }}")
    lines.append(f"void (*const calls[])(void) = {{{', '.join(call.label for call in calls)}}};")
    (into / "calls.h").write_text("\n".join(lines))
