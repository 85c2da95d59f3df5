# shellcheck shell=bash disable=SC2034
# What ./run, ./run-tests and .ci/run share: finding packages and building. The caller sets $root.
# All messages go to standard error, and standard input is left for the program.

# isl links with GMP, but from Debian 13 on its package does not bring GMP's.
build_packages=(gcc libc6-dev cmake ninja-build pkg-config libisl-dev libgmp-dev libjansson-dev
	libpng-dev libxxhash-dev)
test_packages=("${build_packages[@]}" libcmocka-dev python3 g++ make git cvc5 parallel dpkg-dev
	file lintian default-jdk-headless rustc golang-go nodejs esbuild python3-sortedcontainers)
lint_packages=(clang-format clang-tidy black flake8 mypy shellcheck shfmt)
fuzz_packages=(clang libclang-rt-dev)

say() {
	echo "zermelo: $*" >&2
}

has_command() {
	command -v "$1" >/dev/null
}

# Takes a Debian package's name. What it provides counts, however that was installed.
is_present() {
	[[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]] && return
	case $1 in
	gcc) has_command "${CC:-cc}" ;;
	libc6-dev) "${CC:-cc}" -E - <<<'#include <stdio.h>' &>/dev/null ;;
	default-jdk-headless) has_command javac ;;
	xz-utils) has_command xz ;;
	golang-go) has_command go ;;
	nodejs) has_command node ;;
	python3-*) python3 -c "import ${1#*-}" 2>/dev/null ;;
	ninja-build) has_command ninja ;;
	dpkg-dev) ! has_command dpkg ;;
	lintian) ! has_command dpkg || has_command lintian ;;
	libpng-dev | libxxhash-dev) pkg-config --exists "${1%-dev}" 2>/dev/null ;;
	lib*-dev) pkg-config --exists "${1:3:-4}" 2>/dev/null ;;
	*) has_command "$1" ;;
	esac
}

need_packages() {
	local package missing=() as_root=()
	for package; do
		is_present "$package" || missing+=("$package")
	done
	((${#missing[@]})) || return 0
	((EUID == 0)) || as_root=(sudo)
	if ! has_command apt-get || ! has_command "${as_root[0]:-apt-get}"; then
		say "please install these packages (by their Debian names): ${missing[*]}"
		return 2
	fi
	say "installing missing packages with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
	{
		# One dead source must not stop the packages that the others have.
		"${as_root[@]}" apt-get update -qq || true
		"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
			apt-get install -qq -y --no-install-recommends "${missing[@]}"
	} >&2 </dev/null
}

# Usage: configure FOLDER [CMAKE OPTION...]
configure() {
	local folder=$1 generator=(-G Ninja)
	shift
	[[ -f $folder/CMakeCache.txt ]] && generator=()
	cmake -S "${root:?}" -B "$folder" "${generator[@]}" --log-level=WARNING "$@" >&2 </dev/null
}

# Usage: build FOLDER [OPTION OF cmake --build...]
build() {
	cmake --build "$1" --parallel "$(nproc)" "${@:2}" >&2 </dev/null
}
