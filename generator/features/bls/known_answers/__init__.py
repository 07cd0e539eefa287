"""The known answers of `bls`. This loads Sage."""

from ....curves.reference.signatures import VARIANTS, Signatures
from ...answers import Answers, Case, Setting, Tables, Values
from . import derivation, threshold
from .signatures import Call, cases

_TEXTS = ("msgs", "dst")


def add_to(answers: Answers, setting: Setting) -> None:
    signatures = {
        variant: cases(setting.reference, setting.hashers, variant, setting.stream(variant))
        for variant in VARIANTS
    }
    answers.add("bls/signatures", [f"bls {variant}" for variant in VARIANTS], signatures=signatures)
    schemes = {name: Signatures(setting.reference, setting.hashers, name) for name in VARIANTS}
    answers.add(
        "bls/derivation",
        ["bls derivation"],
        master_keys=derivation.masters(schemes["minpk"], setting.stream("master keys")),
        child_keys=derivation.children(schemes["minpk"], setting.stream("child keys")),
    )
    sharings = threshold.cases(schemes, setting.stream("threshold"))
    answers.add("bls/threshold", ["bls threshold"], sharings=sharings)


def export(known: Values) -> Tables:
    for variant, calls in known["signatures"].items():
        tables: dict[str, list[Case]] = {}
        for call in (each for each in calls if each.key_counts is None):
            texts = {
                key: text.encode()
                for key, text in vars(call).items()
                if key in _TEXTS and text is not None
            }
            case = vars(call) | texts | {"function": None, "on_points": None}
            case["output"] = call.output or None
            names = _parameter_names(call)
            renamed = {names.get(key, key): value for key, value in case.items()}
            tables.setdefault(f"bls_{variant}_{call.function}", []).append(renamed)
        yield from tables.items()


def _parameter_names(call: Call) -> dict[str, str]:
    """The runner has one struct for all functions. The header names their parameters apart."""
    if call.function.startswith("key_gen"):
        return {"secret": "ikm", "msgs": "key_info", "dst": "salt"}
    names = {"secret": "sk"}
    if call.msg_lens is None:
        names["msgs"] = "msg"
    if call.n is None:
        names["pks"] = "pk"
    if call.function not in ("aggregate", "batch_verify"):
        names["sigs"] = "proof" if call.function == "pop_verify" else "sig"
    return names
