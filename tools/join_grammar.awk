# tools/join_grammar.awk: makes the grammar of C++ from that of C and the rules in which C++ differs.
#   awk -f tools/join_grammar.awk frontend/parser.y frontend/cxx/rules.y
# The result has C's declarations up to its first %nterm, so both have the same tokens; then the second file, with each
# line `%borrow a b` replaced by C's rules for a and b; and last C's epilogue.

FNR == 1 { file++ }

file == 1 && /^%%/ { section++; next }
file == 1 && section == 0 { if (/^%nterm/) has_nonterminals = 1; if (!has_nonterminals) print; next }
file == 1 && section == 2 { epilogue = epilogue $0 "\n"; next }
file == 1 {
    if (match($0, /^[a-z_]+/))
        name = substr($0, 1, RLENGTH)
    else if (!/^ /)
        name = ""
    rules[name] = rules[name] $0 "\n"
    next
}

/^%borrow / {
    for (i = 2; i <= NF; i++) {
        if (!($i in rules)) {
            print FILENAME ":" FNR ": the grammar of C has no '" $i "'" > "/dev/stderr"
            exit 1
        }
        printf "%s", rules[$i]
    }
    next
}
{ print }

END { printf "%%%%\n%s", epilogue }
