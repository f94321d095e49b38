# tools/direct_parser.awk: rewrites Bison's parser so that each state is code, not a row of a table.
#   awk -v output=parser.c -f tools/direct_parser.awk parser.report plain_parser.c > parser.c
# The first file is from `bison --report=state`, the second is Bison's parser. Only yyparse is replaced: the automaton
# and the actions are the same. The processor then predicts each state's jumps apart, and a value is copied at the size
# of its own type (Pennello, "Very Fast LR Parsing", 1986). frontend/parser_stack.h has what the result needs.
#
# It writes `state_N`, which expects its symbol on the stack; `shift_N`, which first pushes the token; `reduce_N` for
# rule N; and `after_X`, which picks the state that follows a nonterminal X.

FNR == 1 { file++ }

# The report

file == 1 && /^(Grammar|Terminals, |Nonterminals, )/ { section = $1; next }
file == 1 && /^State / { section = "State"; state = $2; state_count = state + 1; next }
file == 1 && NF == 0 { next }

file == 1 && section == "Grammar" {
    if ($2 != "|")
        left = substr($2, 1, length($2) - 1)
    rule_left[$1] = left
    rule_length[$1] = $3 == "%empty" ? 0 : NF - 2
    rule_count = $1 + 1
    if ($0 ~ / error /)
        fail("a rule must end at its `error`: " $0)
}

file == 1 && section ~ /erminals,/ && $2 ~ /^</ { has_value[$1] = 1 }

file == 1 && section == "State" && $1 !~ /^[0-9]/ {
    if ($2 == "go") {
        add_goto($1, $NF)
    } else if ($2 == "shift,") {
        shifted_token[$NF] = $1
        if ($1 == "error")
            after_error[state] = $NF
        else
            add_move($1, "shift_" $NF)
    } else if ($2 == "reduce") {
        add_move($1, "reduce_" $5)
    } else if ($2 == "accept") {
        add_move($1, "accept")
    } else {
        fail("unknown action: " $0)
    }
}

function add_move(token, label) {
    if (token == "$default")
        default_move[state] = label
    else
        moves[state] = moves[state] " " token " " label
}

function add_goto(symbol, target) {
    if (!(symbol in usual_target))
        nonterminals[nonterminal_count++] = symbol
    gotos[symbol] = gotos[symbol] " " state " " target
    uses[target]++
    if (!(symbol in usual_target) || uses[target] > uses[usual_target[symbol]])
        usual_target[symbol] = target
}

# Bison's parser

file == 2 && /^  YYSYMBOL_/ { token_kind[$5] = $1 }
file == 2 && /^yyparse / { emit_parser_head(); in_parser = 1; next }
file == 2 && !in_parser { if (held) emit(held); held = /^int$/ ? $0 : ""; if (!held) emit($0); next }
file == 2 && /^}/ { emit_parser_body(); in_parser = 0; next }
file == 2 && /^  case [0-9]+: / { rule = $2 - 1; in_action = 1; next }
file == 2 && in_action && /^#line/ && (rule in action) { in_action = 0 }
file == 2 && in_action { action[rule] = (rule in action) ? action[rule] "\n" $0 : $0 }

# The result

function emit(text) {
    print text
    lines += gsub(/\n/, "", text) + 1
}

function emit_parser_head() {
    held = ""
    emit("#include \"frontend/parser_stack.h\"\n\nint " $0 "\n{\n    BEGIN_PARSE();")
}

function emit_parser_body(    i) {
    for (i = 0; i < state_count; i++)
        emit_state(i)
    for (i = 1; i < rule_count; i++)
        emit_reduction(i)
    for (i = 0; i < nonterminal_count; i++)
        emit_gotos(nonterminals[i])

    emit("syntax_error:\n    REPORT_SYNTAX_ERROR();\nrecover:\n    switch (top->state) {")
    for (i = 0; i < state_count; i++)
        if (i in after_error)
            emit("    case " i ": goto shift_" after_error[i] ";")
    emit("    }\n    DISCARD_STATE();\n    goto recover;\naccept:\n    END_PARSE();\n}")
}

function emit_state(state,    token, otherwise, row, count, words, i) {
    if (state in shifted_token) {
        token = shifted_token[state]
        emit("shift_" state ":\n    " (token == "error" ? "PUSH();" : "SHIFT();"))
        if (token in has_value)
            emit("    top->value.P_" token " = yylval.P_" token ";")
    } else if (state > 0) {
        emit("state_" state ":")
    }
    emit("    top->state = " state ";")

    otherwise = (state in default_move) ? default_move[state] : "syntax_error"
    row = moves[state] " " otherwise
    if (moves[state] == "") {
        emit("    goto " otherwise ";")
    } else if (row in state_with_row) {
        emit("    goto choose_" state_with_row[row] ";")
    } else {
        state_with_row[row] = state
        emit("choose_" state ": MAYBE_UNUSED;\n    switch (LOOKAHEAD()) {")
        count = split(moves[state], words, " ")
        for (i = 1; i < count; i += 2)
            emit("    case " token_kind[words[i]] ": goto " words[i + 1] ";")
        emit("    default: goto " otherwise ";\n    }")
    }
}

# A rule's first symbol keeps its place on the stack, so `$$ = $1` and `@$ = @1` cost nothing.
function emit_reduction(rule,    left, first, member, code) {
    left = rule_left[rule]
    first = 1 - rule_length[rule]
    member = "P_" left
    emit("reduce_" rule ": { /* " left " */")
    if (rule in action) {
        code = action[rule]
        gsub(/yyvsp\[-?[0-9]+\]/, "&.value", code)
        gsub(/yylsp\[-?[0-9]+\]/, "&.loc", code)
        gsub(/yy[vl]sp/, "top", code)
        gsub(/yyloc/, "top[" (first > 0 ? 0 : first) "].loc", code)
        if (code ~ /yyval/)
            emit("    YYSTYPE yyval;")
        if (code ~ /yyval/ && first <= 0) # as bytes, since $1 may have another type
            emit("    memcpy(&yyval, &top[" first "].value, sizeof(__typeof__(yyval." member ")));")
        emit(code)
        emit("#line " lines + 2 " \"" output "\"")
    }
    emit(first > 0 ? "    PUSH_EMPTY();" : "    top -= " (0 - first) ";")
    if (code ~ /yyval/)
        emit("    top->value." member " = yyval." member ";")
    emit("    goto after_" left ";\n}")
}

function emit_gotos(symbol,    count, words, i) {
    emit("after_" symbol ":\n    switch (top[-1].state) {")
    count = split(gotos[symbol], words, " ")
    for (i = 1; i < count; i += 2)
        if (words[i + 1] != usual_target[symbol])
            emit("    case " words[i] ": goto state_" words[i + 1] ";")
    emit("    default: goto state_" usual_target[symbol] ";\n    }")
}

function fail(message) {
    print FILENAME ":" FNR ": " message > "/dev/stderr"
    exit 1
}
