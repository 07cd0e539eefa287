"""The known answers of `groups`. This loads Sage."""

from collections.abc import Sequence
from itertools import cycle, islice

from ....curves.reference.cofactors import CofactorMap
from ....curves.reference.encodings import byte_length
from ...answers import Answers, Case, Setting, Tables, Values, as_dicts, with_second_operands
from . import encodings, groups, gt, scalar_lists, scalar_powers, scalars

HELPERS = ("groups/test-values.h", "groups/values.c")
"""C that reads and compares values, for these tests and for those of the features above."""


def add_to(answers: Answers, setting: Setting) -> None:
    reference, stream, count = setting.reference, setting.stream, setting.count
    r, each, refusals = reference.curve.r, reference.groups.items(), answers.values["refusals"]
    fields = {"fp": reference.fp, answers.values["twist_field"]: reference.twist_field}
    edges = groups.edge_scalars(reference.curve, stream("edges"), count)
    answers.files += HELPERS
    answers.add(
        "groups/roots",
        ["square roots"],
        roots={
            name: scalars.roots(f, stream(f"roots {name}"), count) for name, f in fields.items()
        },
    )
    answers.add(
        "groups/scalars",
        ["scalars"],
        scalar_cases=scalars.arithmetic(r, setting.word_bits, stream("scalars"), count),
        scalar_inputs=scalars.inputs(r, stream("scalar inputs")),
    )
    answers.add(
        "groups/scalar-powers",
        ["scalar powers"],
        scalar_powers=scalar_powers.cases(r, stream("scalar powers"), count),
    )
    answers.add(
        "groups/scalar-lists",
        ["scalar lists"],
        scalar_lists=scalar_lists.ListCases(r, stream("scalar lists")),
    )
    answers.add(
        "groups/groups",
        [f"{name} {topic}" for name, _ in each for topic in ("sums", "multiples", "cofactor")],
        sums={name: groups.sums(g, stream(f"sums {name}"), count) for name, g in each},
        multiples={name: groups.multiples(g, edges, stream(f"mul {name}")) for name, g in each},
        clearings={
            name: groups.clearings(g, CofactorMap(reference, name), refusals[name])
            for name, g in each
        },
    )
    msms = {name: groups.linear_combinations(g, stream(f"msm {name}")) for name, g in each}
    answers.add(
        "groups/msm",
        [f"{name} {topic}" for name, _ in each for topic in ("msm", "tables")],
        msms=msms,
        plain_sums={name: groups.plain_sums(g, msms[name]) for name, g in each},
        fixed_base_sums={
            name: groups.fixed_base_sums(g, msms[name], stream(f"table {name}")) for name, g in each
        },
    )
    encoded = {
        name: encodings.cases(g, refusals[name], stream(f"bytes {name}"), count) for name, g in each
    }
    answers.add(
        "groups/encodings",
        [f"{name} encodings" for name, _ in each],
        encodings=encoded,
        decoding_batches={name: encodings.batch(encoded[name]["decompress"]) for name, _ in each},
    )
    answers.add(
        "groups/gt", ["gt encodings", "gt powers"], gt=gt.cases(reference, edges, stream("gt"))
    )


def export(known: Values) -> Tables:
    r: int = known["curve"].r

    def scalar(k: int) -> bytes:
        return (k % r).to_bytes(byte_length(r))

    def powers(base: object, cases: Sequence[object]) -> list[Case]:
        return [case | {"base": base, "k": scalar(*case["k"])} for case in as_dicts(cases)]

    yield "scalar", with_second_operands(known["scalar_cases"])
    yield "scalar_from_bytes", as_dicts(known["scalar_inputs"])
    for group, sums in known["sums"].items():
        multiples, msm = known["multiples"][group], known["msms"][group]
        yield group, with_second_operands(sums)
        yield f"{group}_mul", powers(multiples.base, multiples.cases)
        yield f"{group}_clear_cofactor", as_dicts(known["clearings"][group])
        combinations = [
            {
                "label": case.label,
                "points": [msm.points[int(digit)] for digit in islice(cycle(case.pattern), case.n)],
                "scalars": [scalar(case.first[0] * case.ratio[0] ** i) for i in range(case.n)],
                "sum": case.sum,
            }
            for case in msm.cases
        ]
        yield f"{group}_msm", combinations
        for decoder, cases in known["encodings"][group].items():
            yield f"{group}_{decoder}", as_dicts(cases)
    yield "gt_from_bytes", as_dicts(known["gt"].full, a="input")
    if "gt_compress" in known["api"]:
        yield "gt_decompress", as_dicts(known["gt"].compressed, kept="input")
    yield "gt_pow", powers(known["gt"].base, known["gt"].powers)
