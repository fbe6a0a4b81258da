# shellcheck shell=bash disable=SC2154
# Builds conda environments for ./lab, which sets `cache` and `checkout`, and gives `say` and `fail`.
# It may run on a machine with no Python, sed or awk.

# shellcheck source=app/impish_lab/setup/channel.sh
. "$checkout/app/impish_lab/setup/channel.sh"

find_conda() {
  # An installer may leave only a shell function, which a script can't see, and one of these variables.
  for tool in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    if [ -n "$tool" ] && command -v -- "$tool"; then return; fi
  done
  fail "set-up needs micromamba, mamba or conda, and found none of them. Install one, then run ./lab again." \
    "micromamba is the smallest: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
}

# Holds a lock until this shell ends, however it ends. macOS has no flock command, but has perl.
lock() {
  exec 9>>"$cache/environment.lock"
  if command -v flock >/dev/null; then
    flock -n 9 || { say "Waiting for another ./lab to finish its set-up."; flock 9; }
  elif command -v perl >/dev/null; then
    perl -e 'flock(STDIN, 6) or do { warn "lab: Waiting for another ./lab to finish its set-up.\n"; flock(STDIN, 2) or die }' <&9
  else
    fail "set-up needs flock or perl, and found neither on the PATH."
  fi || fail "the file $cache/environment.lock can't be locked. Choose a folder on another disk with IMPISH_CACHE."
}

# The conda packages that a file lists or, with "pip", those that follow its `pip:` line.
packages_in() {
  local dash package kind=conda
  while read -r dash package _ || [ -n "$dash" ]; do
    case $dash$package in
      -conda-forge) ;;
      -pip:) kind=pip ;;
      -*) [ "$kind" != "${2:-conda}" ] || printf '%s\n' "$package" ;;
    esac
  done <"$1"
}

# The packages that a file names in a comment `# if offered: NAME=VERSION`.
offers_in() {
  local line
  while read -r line; do
    case $line in '# if offered: '*) printf '%s\n' "${line#*: }" ;; esac
  done <"$1"
}

# Whether an environment has the packages, each written as `name` or `name=version`. Any other form counts as missing.
has_all() {
  local prefix=$1 package
  for package in $2; do
    case $package in
      *=*) compgen -G "$prefix/conda-meta/${package%%=*}-${package#*=}[.-]*.json" ;;
      *) compgen -G "$prefix/conda-meta/$package-[0-9]*.json" ;;
    esac >/dev/null || return 1
  done
}

folder_for() {
  local sum
  sum=$(cksum <"$1")
  printf '%s\n' "$cache/env-${sum%% *}"
}

environment_with() {
  local prefix
  for prefix in "$cache"/env-*; do
    if [ -e "$prefix/.ready" ] && has_all "$prefix" "$1"; then printf '%s\n' "$prefix"; return; fi
  done
  return 1
}

# Prints the environment that was built from a file, or else one that has all that the file asks for.
ready_environment() {
  local prefix
  prefix=$(folder_for "$1")
  if [ -e "$prefix/.ready" ]; then printf '%s\n' "$prefix"; else environment_with "$(packages_in "$1"; packages_in "$1" pip)"; fi
}

megabytes_in() {
  local size
  size=$(du -sk "$1" 2>/dev/null) || true
  size=${size%%[!0-9]*}
  echo $((${size:-0} / 1000))
}

require_disk() {
  local needed free
  # What an interrupted set-up has downloaded needs no room again.
  needed=$(($1 - $(megabytes_in "$cache/packages")))
  free=$(df -Pk "$cache" 2>/dev/null | { read -r _ && read -r _ _ _ free _ && echo $((free / 1000)); }) || return 0
  [ "$free" -ge "$needed" ] || fail "set-up needs $needed MB of disk in $cache, which has $free MB free." \
    "Make room, or choose another folder with IMPISH_CACHE."
}

# Reports how far the downloads have grown toward their usual size, until it is stopped or ./lab has gone.
show_progress() {
  local usual=$1 before grown share left text bar=####################--------------------
  before=$(megabytes_in "$cache/packages") SECONDS=0 last_line=0
  while sleep 1 && kill -0 $$ 2>/dev/null; do
    grown=$(($(megabytes_in "$cache/packages") - before))
    share=$((grown < 0 ? 0 : grown < usual ? 100 * grown / usual : 99))
    # The usual pace, a minute in all, counts as a tenth of the work.
    left=$(((SECONDS + 6) * (100 - share) / (share + 10) + 1))
    if [ $left -ge 90 ]; then text="$share%, about $(((left + 30) / 60)) min left"; else text="$share%, about $left s left"; fi
    # Past the usual size, nothing tells how much is left.
    [ $share -lt 99 ] || text="still working after $SECONDS s"
    if [ -t 2 ] && [ "${TERM:-}" != dumb ]; then
      printf '\r\033[K     [%s] %s' "${bar:20 - share / 5:20}" "$text" >&2
    elif [ $((SECONDS - last_line)) -ge 20 ]; then
      last_line=$SECONDS
      say "  $text"
    fi
  done
}

link_all() {
  local from=$1 into=$2 entry
  for entry in "$from"/* "$from"/.[!.]*; do
    if [ -e "$entry" ] && [ ! -e "$into/${entry##*/}" ]; then ln -s "$entry" "$into/"; fi
  done
}

# mamba always adds an environment to a list in the home folder. So it gets a home of its own, with links to all else,
# where it finds the user's proxy, mirror, certificates and log-ins wherever they are kept.
borrow_settings() {
  local root settings
  rm -rf -- "${cache:?}/home" "$cache/mamba"
  mkdir -p "$cache/home/.conda/condarc.d" "$cache/mamba"
  touch "$cache/home/.conda/environments.txt"
  link_all "$HOME/.conda/condarc.d" "$cache/home/.conda/condarc.d"
  link_all "$HOME/.conda" "$cache/home/.conda"
  link_all "$HOME" "$cache/home"
  for root in "${MAMBA_ROOT_PREFIX:-}" "$HOME/micromamba" "${XDG_DATA_HOME:-$HOME/.local/share}/mamba" "${1%/*}/.."; do
    for settings in .condarc condarc condarc.d .mambarc; do
      if [ -n "$root" ] && [ -e "$root/$settings" ] && [ ! -e "$cache/mamba/$settings" ]; then
        ln -s "$root/$settings" "$cache/mamba/"
      fi
    done
  done
  export HOME=$cache/home CONDA_PKGS_DIRS=$cache/packages MAMBA_ROOT_PREFIX=$cache/mamba XDG_CACHE_HOME=$cache/downloads
  export CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true CONDA_REGISTER_ENVS=false PIP_NO_CACHE_DIR=1
}

# With "create", builds a new environment from a file. With "install", adds the file's packages to one.
# It names the packages one by one, because `env create`, which takes a file, contacts all of the user's channels.
# shellcheck disable=SC2046,SC2086
run_conda() {
  local tool=$1 action=$2 prefix=$3 file=$4 offers=$6 from_pip
  set -- "$tool" "$action" --prefix "$prefix" --override-channels --channel "$5"
  # With --quiet, mamba would keep even the cause of a failure to itself.
  case ${tool##*/} in conda*) set -- "$@" --quiet ;; esac
  if [ "$action" = install ]; then
    set -- "$@" $(packages_in "$checkout/environment.yml") $(packages_in "$file")
    # It may have to swap a library, so an environment that it leaves half done is built again.
    "$@" --download-only && rm "$prefix/.ready" && "$@" && touch "$prefix/.ready"
    return
  fi
  # An interrupted build starts again, but from the packages that it had downloaded.
  rm -rf -- "$prefix"
  # Python compiles what it uses, when it does.
  case ${tool##*/} in micromamba*) set -- "$@" --no-pyc ;; esac
  "$@" $(packages_in "$file") $offers || return
  from_pip=$(packages_in "$file" pip)
  [ -z "$from_pip" ] || "$prefix/bin/python" -I -m pip install --quiet $from_pip
}

download() (
  action=$1 prefix=$2 file=$3 title=$4 megabytes=$5 megabytes_later=$6
  tool=$(find_conda) || exit
  require_disk $((megabytes + megabytes_later))
  say "$title, with ${tool##*/}, in $cache."
  show_progress "$megabytes" 9>&- >/dev/null &
  trap 'kill $! 2>/dev/null; rm -rf -- "$cache/home"; [ ! -t 2 ] || printf "\r\033[K" >&2' EXIT
  # The tools note where each package came from, at times with the password.
  umask 077
  chmod go-rwx "$cache/packages" "$prefix" 2>/dev/null || true
  borrow_settings "$tool"
  channel=${IMPISH_CONDA_MIRROR:-conda-forge} offers=$(offers_in "$file")
  until said=$(run_conda "$tool" "$action" "$prefix" "$file" "$(name_for "$channel")" "$offers" 2>&1); do
    cause=$(cause_of "$said") said=$(masked "$said")
    if [ "$cause" = token ] && [[ $channel = */t/* ]]; then
      # micromamba 2.9 masks a token even in its own requests, unless the "t" before it is written as %74.
      channel=${channel%%/t/*}/%74/${channel#*/t/}
    elif [ -n "$offers" ]; then
      # The channel may lack them, or have them only for another Rust, or they may fail to install.
      offers=''
    else
      fail "${tool##*/} failed. It said:"$'\n'"${said:${#said} > 2000 ? ${#said} - 2000 : 0}"$'\n'"$(advice_for "$cause" "$channel") Run ./lab again to go on."
    fi
  done
  # The packages are unpacked by now, and the list of all that there are goes out of date.
  rm -rf -- "$cache"/packages/*.conda "$cache"/packages/*.tar.bz2 "$cache/packages/cache"
)

# Prints the folder of the environment for a file, after building it if need be.
environment_for() (
  file=$1
  ready_environment "$file" && exit
  lock
  ready_environment "$file" && exit
  prefix=$(folder_for "$file")
  download create "$prefix" "$@" || exit
  touch "$prefix/.ready"
  printf '%s\n' "$prefix"
)

add_packages() (
  prefix=$1 wanted=$(packages_in "$2")
  has_all "$prefix" "$wanted" && exit
  lock
  has_all "$prefix" "$wanted" || download install "$@" 0
)
