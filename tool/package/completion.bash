# shellcheck shell=bash
# Bash completion for cuda-tidy. Options and checks come from the program itself.

_cuda_tidy_options() {
  "$1" --help 2>/dev/null | grep -oE '^ +--?[a-z][a-z-]*' | tr -d ' '
}

_cuda_tidy_checks() {
  "$1" --list-checks --checks='*' 2>/dev/null | awk '/^ / { print $1 }'
}

_cuda_tidy() {
  local program=$1 word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices=()
  # Bash splits --option=value into three words.
  if [[ $word == = ]]; then
    word=
  elif [[ $option == = ]]; then
    option=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  case $option in
  --format) choices=(-W 'text concise json sarif github gitlab') ;;
  --explain) choices=(-W "$(_cuda_tidy_checks "$program")") ;;
  --checks)
    # Only the last glob of the list, after any minus, is completed.
    [[ $word =~ ^((.*,)?-?)(.*)$ ]]
    local before=${BASH_REMATCH[1]}
    word=${BASH_REMATCH[3]}
    choices=(-P "$before" -W "$(_cuda_tidy_checks "$program")")
    ;;
  *) [[ $word != -* ]] || choices=(-W "$(_cuda_tidy_options "$program")") ;;
  esac

  # With no reply, Bash completes file names.
  COMPREPLY=()
  if ((${#choices[@]})); then
    mapfile -t COMPREPLY < <(compgen "${choices[@]}" -- "$word")
  fi
}

complete -o default -F _cuda_tidy cuda-tidy
