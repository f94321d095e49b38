// tests/ir/interpreter/lifetimes.cl: a variable lives for one run of its block, however that is entered and left.
// RUN: %S/both-ways.sh %clef %s --global 1 out=zeros:8

kernel void block_has_ended(global int *out)
{
    int outer = 1, *p = &outer;
    {
        int inner = 2;
        p = WRONG ? &inner : p;
        out[0] = *p;
    }
    out[1] = *p;
}

kernel void left_by_break(global int *out)
{
    int outer[1] = {1}, *p = outer;
    for (;;) {
        int inner[2] = {1, 2};
        if (WRONG)
            p = inner;
        if (*p)
            break;
    }
    *p = 3;
}

kernel void left_by_continue(global int *out)
{
    int outer = 1, *p = &outer;
    for (int i = 0; i < 2; i += *p) {
        int inner = 1;
        p = WRONG ? &inner : p;
        if (i == 0)
            continue;
    }
}

kernel void left_in_switch(global int *out)
{
    int outer = 1, *p = &outer;
    switch (*out) {
    case 0: {
        int inner = 1;
        p = WRONG ? &inner : p;
        break;
    }
    }
    *out = *p;
}

kernel void from_last_turn(global int *out)
{
    int outer = 1, *last = &outer;
    for (int i = 0; i < 2; i++) {
        int inner = i;
        out[i] = *last;
        last = WRONG ? &inner : last;
    }
}

kernel void unset_again(global int *out)
{
    for (int i = 0; i < 2; i++) {
        int number;
        if (i == 0 || !WRONG)
            number = i;
        out[i] = number;
    }
}

kernel void array_unset_again(global int *out)
{
    for (int i = 0; i < 2; i++) {
        int pair[2];
        pair[i] = i;
        out[i] = pair[WRONG ? 0 : i];
    }
}

kernel void declaration_skipped(global int *out)
{
    for (int i = 0; i < 3; i++) {
        switch (i) {
        case 0:;
            int pair[2];
        default:
            pair[0] = i;
            out[i] = pair[0];
        }
        if (i == 1)
            goto inside;
        {
            int other[1];
        inside:
            other[WRONG] = i;
        }
    }
}
