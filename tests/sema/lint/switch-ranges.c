// tests/sema/lint/switch-ranges.c: a range of cases covers the enumerators in it, in whatever order they were declared.
// RUN: %clef -verify -Wall %s
enum level { HIGH = 9, LOW = -1, MIDDLE = 4, SAME = 4, TOP = 10 };

void f(enum level level)
{
    switch (level) { case LOW ... MIDDLE: case HIGH ... TOP: break; }
    switch (level) { case LOW ... 3: case 5 ... TOP: break; } // expected-warning {{'MIDDLE'}}
    switch (level) { case LOW ... HIGH: break; }              // expected-warning {{'TOP'}}
}
