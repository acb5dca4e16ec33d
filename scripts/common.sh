# Shared by the scripts beside this one, which run from the project's root.

# Installs those of these Debian packages that are missing. Elsewhere, or without the right to, it does nothing.
debian_packages() {
    command -v apt-get >/dev/null || return 0
    local missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" != 0 ]; then
        echo "Installing ${missing[*]} with sudo; it is safe to decline." >&2
        sudo -v || return 0
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get -qq update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null
}

# Installs the project, with any extras such as "[dev]" and any further requirements, into .venv, and activates that.
install_project() {
    [ -x .venv/bin/uv ] || { python3 -m venv .venv && .venv/bin/pip install --quiet uv; }
    source .venv/bin/activate
    uv pip install --quiet --compile-bytecode ${PIP_FIND_LINKS:+--find-links "$PIP_FIND_LINKS"} --editable ".${1:-}" "${@:2}"
}

# Puts a folder of a Debian package at example/NAME, unless it is there. It needs apt, but no root.
# Arguments: NAME, the package or one that depends on it, and the folder's pattern below usr/share/doc.
example_documents() {
    [ -d "example/$1" ] && return 0
    command -v apt-get >/dev/null || return 0
    rm -rf example/download
    mkdir -p example/download/{lists/partial,cache}
    (
        cd example/download
        own=(-o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache" -o "APT::Sandbox::User=$(id -un)")
        apt-get -qq "${own[@]}" update
        versioned=$(apt-cache "${own[@]}" depends "$2" | grep -om1 "$2-[0-9][0-9]*" || true)
        apt-get -qq "${own[@]}" download "${versioned:-$2}"
        dpkg -x ./*.deb .
        mv usr/share/doc/$3 "../$1"
    )
    rm -rf example/download
}
