"""The entries of a vector path that hold an element by its residues."""

from .....prover.residues.program import prove_routines
from .....prover.residues.weights import prove_from_weights
from .....targets.target import Path
from ....build import Build
from ....rendering import path_of, rendered
from ....stack.frames import procedure_frame
from ...code import PathCode
from .choice import Choice
from .sources import ResidueSources


def compile_residues_of(build: Build, path: Path, choice: Choice) -> PathCode:
    program = choice.program
    sources = ResidueSources(build, path, choice.engine, program)
    files = rendered(build, [*sources.hand_written, *sources.others], path=path)
    layout = build.program.layout
    prove_routines(program, sources.prepared, layout.words * layout.word_bits // 8)
    weights = files[path_of(build, sources.weights)]
    prove_from_weights(weights, f"{program.name}_from_weights", program.arrangement, layout)
    return PathCode(
        files,
        sources.stack_bytes(),
        {each.name: procedure_frame(each, {}) for each in program.procedures},
        hand_written=[path_of(build, source) for source in sources.hand_written],
        macros={f"{build.options.prefix.upper()}_FLOAT_SECRETS": "1"},
        included=sources.included,
        best_scratch=sources.best_scratch(),
    )
