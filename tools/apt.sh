#!/bin/sh
# usage: apt.sh PACKAGE...   installs Debian packages. This is all that ever runs as root.

# One broken source fails the update, and the others may still serve.
apt-get update -qq

# A package that this release does not have would stop all the others.
for package; do
    shift
    if apt-cache show "$package" >/dev/null 2>&1; then set -- "$@" "$package"; else echo "No package $package." >&2; fi
done

export DEBIAN_FRONTEND=noninteractive
exec apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "$@"
