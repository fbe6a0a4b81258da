# shellcheck shell=bash disable=SC2154
# Names the one channel that set-up may contact, and explains a failed download. environment.sh includes this file.

# Prints a name for a channel. An address gets one in the borrowed home, since anyone can read a command's arguments.
name_for() {
  case $1 in *://*) ;; *) printf '%s\n' "$1"; return ;; esac
  printf 'custom_multichannels:\n  impish-mirror:\n    - "%s"\n' "$1" >"$cache/home/.conda/condarc.d/impish-mirror.yml"
  echo impish-mirror
}

masked() {
  local text=$1 secret seen
  for secret in '(//)[^/[:space:]]+(@)' '(/t/|/%74/)[^/[:space:]]+(/)'; do
    seen=''
    while [[ $text =~ $secret ]]; do
      seen=$seen${text%%"${BASH_REMATCH[0]}"*}${BASH_REMATCH[1]}'*****'${BASH_REMATCH[2]} text=${text#*"${BASH_REMATCH[0]}"}
    done
    text=$seen$text
  done
  printf '%s\n' "$text"
}

# One word for why a tool failed, from the first of these signs that its words show.
cause_of() {
  local sign status='(HTTP|[Ss]tatus|error|response|code|failed)[: (]+'
  for sign in \
    'disk No space left' \
    'token download package from [^ ]*/t/[*]{5}/[^ ]* .status 40' \
    "log-in ${status}40[137]|40[137] (Proxy|Client)" \
    'certificate SSLError|SSL (peer )?certificate|CERTIFICATE_VERIFY' \
    "network ${status}(000|50[0-9])|(not|n't) (resolve|connect)|ProxyError|Timeout was|timed out" \
    'system __(glibc|osx)' \
    "packages ${status}404|PackagesNotFound|Unsatisfiable|Could not solve|Subdir.*not loaded"; do
    if [[ $1 =~ ${sign#* } ]]; then echo "${sign%% *}"; return; fi
  done
}

advice_for() {
  local source
  source=$(masked "$2")
  case $1 in
    disk) echo "The disk is full. Make room, or choose another folder with IMPISH_CACHE." ;;
    token) echo "This version of mamba loses the token in your mirror's address." \
      "Set IMPISH_CONDA_MIRROR to the whole address of the mirror's conda-forge, token and all." ;;
    log-in) echo "The channel $source, or your proxy, refused to let you in. Check your user name and password, or your token." ;;
    certificate) echo "The server's certificate is not trusted. Set CONDA_SSL_VERIFY and MAMBA_SSL_VERIFY to the path of your school's certificate file." ;;
    network) echo "The channel $source could not be reached. Set-up needs the network once, so check it and any proxy." \
      "If your school has a mirror of conda-forge, set IMPISH_CONDA_MIRROR to its address." ;;
    system) echo "This operating system seems too old for the packages. Update it, or use another computer." ;;
    packages) echo "The channel $source does not offer the packages that impish needs." \
      "Set IMPISH_CONDA_MIRROR to the address of a complete mirror of conda-forge." ;;
    *) echo "The lines above say what went wrong." ;;
  esac
}
