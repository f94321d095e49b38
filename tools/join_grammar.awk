# tools/join_grammar.awk: makes the grammar of C++ from that of C and the rules in which C++ differs.
#   awk -f tools/join_grammar.awk frontend/parser.y frontend/cxx/rules.y
# The result has C's declarations up to its first %nterm, so both have the same tokens; then the second file, with each
# line that starts with %borrow replaced by rules of C; and last C's epilogue. frontend/cxx/rules.y explains %borrow.

function fail(message) {
    print FILENAME ":" FNR ": " message > "/dev/stderr"
    exit 1
}

# Whether one of the alternative's symbols is in the set. The set's members that are found are marked as used.
function has_symbol(alternative, set,    symbols, count, i, found) {
    sub(/[ \n][{] .*/, "", alternative)
    gsub(/\[[a-z_]+\]/, "", alternative)
    count = split(alternative, symbols)
    for (i = 1; i <= count; i++)
        if (symbols[i] in set)
            found = used[symbols[i]] = 1
    return found
}

function borrow(rule,    i, text, callee, c_callee) {
    if (!(rule in alternative_count))
        fail("the grammar of C has no '" rule "'")
    for (i = 1; i <= alternative_count[rule]; i++) {
        text = alternatives[rule, i]
        if (has_symbol(text, without) || (is_selective && !has_symbol(text, only)))
            continue
        for (callee in calling) {
            c_callee = callee
            sub(/^cxx_/, "sema_", c_callee)
            if (gsub(c_callee "[(]", callee "(", text))
                used[callee] = 1
        }
        print rule ":" text
    }
}

FNR == 1 { file++ }

file == 1 && /^%%/ { section++; next }
file == 1 && section == 0 { if (/^%nterm/) has_nonterminals = 1; if (!has_nonterminals) print; next }
file == 1 && section == 2 { epilogue = epilogue $0 "\n"; next }

# An alternative starts after `name:`, or after a `:` or `|` that starts a line, and goes on in lines that are indented
# further. A rule that is written on one line is taken whole.
file == 1 {
    if (match($0, /^[a-z_]+/))
        name = substr($0, 1, RLENGTH)
    if (match($0, /^([a-z_]+ *:|    [:|])/))
        alternatives[name, ++alternative_count[name]] = substr($0, RLENGTH + 1)
    else if (/^        /)
        alternatives[name, alternative_count[name]] = alternatives[name, alternative_count[name]] "\n" $0
    next
}

/^%borrow / {
    delete without; delete only; delete calling; delete used
    list = "rules"
    rule_count = is_selective = 0
    for (i = 2; i <= NF; i++) {
        if ($i == "without" || $i == "only" || $i == "calling") {
            list = $i
            used[$i] = 1
        } else if (list == "rules") {
            rules[++rule_count] = $i
            used[$i] = 1
        } else if (list == "without") {
            without[$i] = 1
        } else if (list == "only") {
            only[$i] = is_selective = 1
        } else {
            calling[$i] = 1
        }
    }
    for (i = 1; i <= rule_count; i++)
        borrow(rules[i])
    for (i = 2; i <= NF; i++)
        if (!($i in used))
            fail("'" $i "' matches nothing in the rules that are borrowed")
    next
}
{ print }

END { printf "%%%%\n%s", epilogue }
