# Sourced by the other scripts. Sets $root, and defines use_environment.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)

fail() {
    printf '%s\n' "$@" >&2
    exit 2
}

find_python() {
    for candidate in ${PYTHON:-python3 python3.11 python3.12 python3.13 python3.14}; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    fail "pairsmith needs Python 3.11 or later." "Install it, or name it in PYTHON."
}

# use_environment [EXTRA]: put a virtual environment on the PATH that holds this checkout, with
# that extra of setup.cfg. It installs only on the first call, and after setup.cfg has changed.
use_environment() {
    for tool in make "${CC:-cc}"; do
        command -v "${tool%% *}" >/dev/null || fail "pairsmith's packages need $tool; install it."
    done

    venv=${PAIRSMITH_VENV:-$root/.venv}
    if ! "$venv/bin/python" -c 'import pip' 2>/dev/null; then
        python=$(find_python)
        "$python" -m venv "$venv" ||
            fail "Could not create $venv." "On Debian and Ubuntu, install python3-venv."
    fi

    stamp=$venv/.installed-${1:-base}
    wanted="$root $(cksum <"$root/setup.cfg")"
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing pairsmith into $venv. With SageMath, that takes 2 GB and some minutes." >&2
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
            --editable "$root${1:+[$1]}"
        echo "$wanted" >"$stamp"
    fi
    PATH=$venv/bin:$PATH
    export PATH
}
