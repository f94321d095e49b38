// tests/ir/interpreter/reservations.cl: a reservation must be valid, be kept to, and be committed once.
// RUN: %S/both-ways.sh %clef %s --global 1 out=pipe:4

kernel void never_committed(write_only pipe int out)
{
    reserve_id_t id = reserve_write_pipe(out, 1);
    write_pipe(out, id, 0, &(int){1});
    if (!WRONG)
        commit_write_pipe(out, id);
}

kernel void committed_twice(write_only pipe int out)
{
    reserve_id_t id = reserve_write_pipe(out, 1);
    write_pipe(out, id, 0, &(int){1});
    for (int i = 0; i <= WRONG; i++)
        commit_write_pipe(out, id);
}

kernel void outside(write_only pipe int out)
{
    reserve_id_t id = reserve_write_pipe(out, 1);
    write_pipe(out, id, WRONG, &(int){1});
    commit_write_pipe(out, id);
}

kernel void refused(write_only pipe int out)
{
    reserve_id_t id = reserve_write_pipe(out, 5);
    if (WRONG || is_valid_reserve_id(id))
        commit_write_pipe(out, id);
}

kernel void unset_packet(write_only pipe int out)
{
    int packet;
    if (!WRONG)
        packet = 1;
    write_pipe(out, &packet);
}
