# Completion for clef, in bash (and in zsh, after `autoload bashcompinit; bashcompinit`). The words come from --help.
_clef() {
    local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]} words= subcommands
    if [[ $word == = ]]; then
        word= flag+==
    elif [[ $flag == = ]]; then
        flag=${COMP_WORDS[COMP_CWORD - 2]}=
    fi
    subcommands=$("$1" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
    case $flag in
    -cl-std=) words='CL1.0 CL1.1 CL1.2 CL2.0 CL3.0 CL3.1' ;;
    -std=) words='c89 c99 c11 c17 gnu89 gnu99 gnu11 gnu17' ;;
    -fdiagnostics-format=) words='text json sarif' ;;
    --dump-ast= | --dump-tokens=) words='text json' ;;
    -mfloat-abi=) words='hard softfp soft' ;;
    -flanes=) words='auto always never' ;;
    -ffp-contract=) words='on off fast' ;;
    -fvisibility=) words='default hidden protected' ;;
    --check | --check=) words='bounds races uninitialized barriers none' ;;
    -x) words='cl c c++ cpp-output ir assembler assembler-with-cpp none' ;;
    --target= | -target | -triple)
        words=$(echo spir spir64 spirv32 spirv64 x86_64-linux-gnu {armv7-linux-gnu,arm-none-,armv7-none-}eabi{,hf} \
            thumbv{6m,7m,8m.base}-none-eabi thumbv{7em,8m.main,8.1m.main}-none-eabi{,hf}) ;;
    *)
        if [[ $word == -* ]]; then
            words=$("$1" --help)
            if grep -qxF -- "${COMP_WORDS[1]}" <<< "$subcommands"; then
                words+=$("$1" "${COMP_WORDS[1]}" --help)
            fi
            # The help abbreviates two forms of -fstack-protector as -strong and -all.
            words=$(sed -E 's/ -(strong|all)/ -fstack-protector-\1/g' <<< "$words" |
                grep -oE -- ' --?[a-zA-Z][a-zA-Z0-9-]*=?' | grep -v '[A-Z]\{4\}')
        elif ((COMP_CWORD == 1)); then
            words="$subcommands"
        fi ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word" | sort -u)
    if ((COMP_CWORD == 1)) && [[ $word != -* ]]; then
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
        compopt -o filenames 2> /dev/null
    fi
    [[ ${COMPREPLY[0]} != *= ]] || compopt -o nospace 2> /dev/null
    return 0
}
complete -o default -F _clef clef
