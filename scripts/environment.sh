# Sourced by scripts/run and scripts/test, which set $root. Makes .venv and finds a browser, each only once.

venv="$root/.venv"

fail() {
    printf '%s\n' "$@" >&2
    exit 2
}

find_python() {
    for candidate in ${PYTHON:+"$PYTHON"} python3 python python3.14 python3.13 python3.12 python3.11; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    fail "verotui needs Python 3.11 or later." "Install it, or name it: PYTHON=/path/to/python $0"
}

make_venv() {
    "$venv/bin/python" -m pip --version >/dev/null 2>&1 && return
    python=$(find_python)
    "$python" -m venv --clear "$venv" >&2 ||
        fail "Python could not make $venv." "On Debian and Ubuntu, run: sudo apt-get install python3-venv"
}

# install_project NAME EXTRAS. The stamp changes with the dependencies, and when the checkout moves.
install_project() {
    wanted="$(cksum <"$root/pyproject.toml") $root"
    [ -x "$venv/bin/python" ] && [ "$(cat "$venv/$1.stamp" 2>/dev/null)" = "$wanted" ] && return
    make_venv
    echo "Installing verotui into $venv. This takes a minute, once." >&2
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$root$2" >&2 ||
        fail "pip could not install the dependencies." "Check the network or the proxy, and run $0 again."
    # A new Playwright may want a new browser.
    rm -f "$venv/browser.stamp"
    echo "$wanted" | tee "$venv/run.stamp" >"$venv/$1.stamp"
}

install_browser() {
    [ -f "$venv/browser.stamp" ] && return
    "$venv/bin/python" -m verotui doctor --fix >&2 || fail "Do what is said above, and run $0 again."
    touch "$venv/browser.stamp"
}
