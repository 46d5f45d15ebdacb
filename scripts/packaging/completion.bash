# Bash completion for portalvj. Options and names come from the program itself.
_portalvj() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command=${COMP_WORDS[1]} words=
  if [ "$COMP_CWORD" -eq 1 ]; then
    words="play render shader check list doctor watch export new pack --help --version"
  elif [[ $current == -* ]]; then
    words=$(portalvj "$command" --help 2>/dev/null | grep -oE -- '--[a-z-]+')
  else
    case $previous in
      list) words="monitors midi audio video parameters mappings sets shaders looks" ;;
      export) words="touchosc schema reference" ;;
      --monitor) words=$(portalvj list monitors 2>/dev/null | awk '{print $2}') ;;
      --mapping) words=$(portalvj list mappings) ;;
      --set) words=$(portalvj list parameters | awk '/^\/[^<]*  / && $1 !~ /</ {print $1 "="}') ;;
      play | render | pack | touchosc | parameters) words=$(portalvj list sets) ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _portalvj portalvj
