# shellcheck shell=bash
# What the scripts share. It prints to standard error only, and leaves the working directory alone.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

say() { echo "boltzcheck: $*" >&2; }

# packages GROUP...
packages() {
    local group
    for group; do sed -n "s/^$group //p" "$root/scripts/packages.txt"; done | tr ' ' '\n'
}

# Whether apt should provide the browser. Ubuntu's package only fetches a snap, which fails in a container.
wants_chromium() {
    if command -v chromium >/dev/null; then return 1; fi
    if grep -qsE '^ID(_LIKE)?=.*ubuntu' /etc/os-release; then
        say "the browser test needs Chromium, which on Ubuntu is a snap: sudo snap install chromium"
        return 1
    fi
}

# FLINT 3 has Arb within it, and a system with FLINT 3 has no package for Arb.
wants_arb() { [[ $(apt-cache show --no-all-versions libflint-dev 2>/dev/null) != *$'\nVersion: '[3-9]* ]]; }

# missing_packages GROUP...
missing_packages() {
    local wanted installed package
    mapfile -t wanted < <(packages "$@")
    # dpkg-query fails if it has never heard of one of them, and still lists the others.
    installed=$(dpkg-query --show --showformat '${db:Status-Status}:${Package} ' "${wanted[@]}" 2>/dev/null) || true
    for package in "${wanted[@]}"; do
        if [[ " $installed" == *" installed:$package "* ]]; then continue; fi
        if [[ $package == chromium ]] && ! wants_chromium; then continue; fi
        if [[ $package == libflint-arb-dev ]] && ! wants_arb; then continue; fi
        echo "$package"
    done
}

# install_packages GROUP...
install_packages() {
    if ! command -v apt-get >/dev/null; then
        # The user may well have them under other names, so the build goes ahead.
        if [[ $* != build || ! -x $root/build/boltzcheck ]]; then
            say "there is no apt here; this needs your system's equivalents of: $(packages "$@" | xargs)"
        fi
        return
    fi

    local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
    mapfile -t missing < <(missing_packages "$@")
    if ((${#missing[@]} == 0)); then return; fi
    if [[ $(id -u) != 0 ]]; then
        if ! command -v sudo >/dev/null; then
            say "there is no sudo here; as root, run: apt-get install ${missing[*]}"
            return 1
        fi
        apt=(sudo "${apt[@]}")
    fi
    say "installing ${missing[*]}"
    # One unreachable source fails the update, though the others may have all that is needed.
    "${apt[@]}" update >&2 </dev/null || say "apt-get update failed; trying the package lists at hand"
    mapfile -t missing < <(missing_packages "$@" 2>/dev/null)  # Only now may apt know which FLINT there is.
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# configure FOLDER [MESON_OPTION...]
configure() {
    local folder=$1
    shift
    if [[ ! -f $folder/build.ninja ]]; then
        meson setup "$folder" "$root" "$@"
    elif (($# > 0)); then
        meson configure "$folder" "$@"
    fi >&2 </dev/null
}

# compile FOLDER TARGET...   Silent if there is nothing to do.
compile() {
    local folder=$1
    shift
    if [[ $(ninja -C "$folder" -n "$@" 2>&1) == *"no work to do"* ]]; then return; fi
    ninja -C "$folder" -j "$(nproc)" "$@" >&2 </dev/null
}
