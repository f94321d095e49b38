#!/bin/sh
# Installs those of the named Debian packages that are missing; it needs root only if one is. A|B names alternatives, and
# NAME-newest stands for the NAME-N with the highest number.
set -eu

if ! command -v dpkg-query > /dev/null; then
    echo "setup: this is not Debian; install what corresponds to: $*" >&2
    exit 0
fi

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2> /dev/null | grep -qx installed
}

is_offered() {
    LC_ALL=C apt-cache policy "$1" | grep -q 'Candidate: [0-9]'
}

# Prints the first of the alternatives in $2 that passes the test $1.
first_that() {
    for package in $(echo "$2" | tr '|' ' '); do
        if "$1" "$package"; then
            echo "$package"
            return
        fi
    done
    return 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif command -v sudo > /dev/null; then
        sudo "$@"
    else
        echo "setup: there is no sudo; as root, install:$missing" >&2
        exit 1
    fi
}

resolve() {
    case $1 in
    *-newest) apt-cache pkgnames "${1%newest}" | grep -x "${1%newest}[0-9]*" | sort -V | tail -n 1 | grep . || echo "$1" ;;
    *) echo "$1" ;;
    esac
}

list_missing() {
    for choice in "$@"; do
        choice=$(resolve "$choice")
        first_that is_installed "$choice" > /dev/null || printf ' %s' "$choice"
    done
}

missing=$(list_missing "$@")
[ -n "$missing" ] || exit 0

apt_get="env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300"
as_root $apt_get update || echo "setup: some package lists could not be updated" >&2
wanted=
for choice in $(list_missing "$@"); do # the new lists may have a newer NAME-N
    if package=$(first_that is_offered "$choice"); then
        wanted="$wanted $package"
    else
        echo "setup: this system offers no $choice; whatever needs it will fail" >&2
    fi
done
[ -z "$wanted" ] || as_root $apt_get install --yes --no-install-recommends $wanted
