// tests/sema/stmt/statements-outside-function.c: such a statement expression gets one message, whatever it holds.
// RUN: %clef -verify %s
// RUN: %clef -verify -x cl -cl-std=CL2.0 %s
int declares = ({ int local_variable = 1; local_variable; }); // expected-error {{only be in a function}}
int jumps = ({ __label__ out; goto out; out: return 1; 2; }); // expected-error {{only be in a function}}
void prototype(int n, int array[({ switch (n) { case 1: break; } 2; })]); // expected-error {{only be in a function}}
struct Record {
    int width : ({ for (int i = 0; i < 2; i++) {} 3; }); // expected-error {{only be in a function}}
    int next;
};
int goes_on(struct Record record)
{
    return ({ record.next; });
}
