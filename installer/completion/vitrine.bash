# shellcheck shell=bash
# Completion for vitrine, which names the candidates itself. Where it has none, file names are offered.
_vitrine() {
    mapfile -t COMPREPLY < <("$1" complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _vitrine vitrine
