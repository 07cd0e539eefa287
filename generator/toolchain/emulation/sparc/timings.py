"""The cycle model: a LEON-2 with one load delay cycle, a 32 by 16 multiplier and warm caches.

Whatever is not named here takes one cycle, and so does an annulled delay slot.
"""

WINDOWS = 8

_DOUBLE_LOAD, _DOUBLE_STORE, _TRAP = 2, 3, 4
_REST_OF_A_HANDLER = 16
"""An estimate: to turn the mask of windows, to change windows, and to return."""

CYCLES = {
    # An instruction waits so long for a register that the one before it loads.
    "LOAD_DELAY": 1,
    "STORE": 2,
    "DOUBLE_LOAD": _DOUBLE_LOAD,
    "DOUBLE_STORE": _DOUBLE_STORE,
    "JUMP": 2,
    "MULTIPLY": 2,
    "DIVIDE": 35,
    # A multiply-accumulate issues in one cycle. For so many more it holds up only what needs the
    # multiplier or the accumulator.
    "HIDDEN": 1,
    # A window's trap moves 16 registers. Its handler adds cycles, but no instructions to the count.
    "OVERFLOW": _TRAP + 8 * _DOUBLE_STORE + _REST_OF_A_HANDLER,
    "UNDERFLOW": _TRAP + 8 * _DOUBLE_LOAD + _REST_OF_A_HANDLER,
}
