# shellcheck shell=bash
# Fetches the tools and sources that the site is built from, into $folder. The caller sets that and
# $root, and has read scripts/setup.sh.

source_packages=(isl jansson libpng1.6 zlib xxhash)

# Usage: need_conda NAME PACKAGE
need_conda() {
	[[ -e ${folder:?}/$1/complete ]] && return
	if ! has_command micromamba; then
		say "please install micromamba, which fetches Emscripten from conda-forge"
		return 2
	fi
	say "installing $2 from conda-forge into $folder/$1"
	rm -rf "${folder:?}/$1"
	micromamba create --yes --quiet --prefix "$folder/$1" --override-channels -c conda-forge "$2" >&2
	touch "$folder/$1/complete"
}

# Its package brings a Binaryen that is too old to lower 64-bit memory.
need_emscripten() {
	need_conda emscripten emscripten=4.0.9
	need_conda binaryen binaryen=121
	export PATH=$folder/emscripten/bin:$PATH EM_BINARYEN_ROOT=$folder/binaryen
}

# From the distribution's own archive, through a private list that leaves the system's alone.
need_sources() {
	local sources=${folder:?}/sources package codename
	[[ -e $sources/complete ]] && return
	say "fetching the sources of ${source_packages[*]}"
	rm -rf "$sources"
	mkdir -p "$sources"/{lists/partial,none}
	codename=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
	# shellcheck disable=SC2016
	apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' \
		"Release: $codename" 'Component: main' 'Identifier: Packages' | head -n 1 >"$sources/list"
	local apt=(apt-get -qq -o "Dir::Etc::SourceList=$sources/list" -o APT::Sandbox::User="$(id -un)"
	-o "Dir::Etc::SourceParts=$sources/none" -o "Dir::State::Lists=$sources/lists"
	-o "Dir::Cache=$sources/none")
	"${apt[@]}" update >&2
	(cd "$sources" && "${apt[@]}" source --tar-only "${source_packages[@]}") >&2
	for package in "${source_packages[@]}"; do
		mkdir "$sources/$package"
		tar -xf "$sources/$package"_*.orig.tar.*z* -C "$sources/$package" --strip-components 1
	done
	touch "$sources/complete"
}

need_node_modules() {
	[[ ${root:?}/web/node_modules/.package-lock.json -nt $root/web/package-lock.json ]] ||
		npm ci --prefix "$root/web" --no-audit --no-fund --silent >&2
}
