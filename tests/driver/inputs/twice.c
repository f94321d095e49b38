int calls;

int twice(int value)
{
    calls++;
    return 2 * value;
}
