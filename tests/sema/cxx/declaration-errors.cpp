// tests/sema/cxx/declaration-errors.cpp: declarations that C++ does not allow.
// RUN: %clef -verify %s
// expected-note@* 0+ {{is declared here}}
struct S {
    void known();
    void known();                  // expected-error {{already declared}}
    int S::extra();                // expected-error {{cannot be declared with a qualified name}}
    virtual S();                   // expected-error {{cannot be 'virtual'}}
    S(S);                          // expected-error {{must take its own class by reference}}
    ~S(int);                       // expected-error {{cannot have parameters}}
    static int fixed() const;      // expected-error {{cannot be 'const'}}
    int operator/(int, int);       // expected-error {{cannot have this number of operands}}
    void plain() = default;        // expected-error {{cannot be defaulted}}
    explicit int field;            // expected-error {{a data member cannot be 'explicit'}}
    static double half = 0.5;      // expected-error {{cannot have an initialiser}}
    int twice, twice;              // expected-error {{already declared}}
};
void S::unknown() {}               // expected-error {{'S' declares no 'unknown'}}
int operator+(int, int);           // expected-error {{must have an operand of a class}}
int operator=(S, S);               // expected-error {{must be a member}}
int n;
int n;                             // expected-error {{already defined}}
int &*pointer;                     // expected-error {{there cannot be a pointer to 'int &'}}
void &nothing();                   // expected-error {{a reference to 'void'}}
auto unknown;                      // expected-error {{exactly one value}}
auto *deduced = n;                 // expected-error {{'auto *' cannot take its type from 'int'}}
auto itself = itself;              // expected-error {{used before its 'auto' has a type}}
int trailing() -> int;             // expected-error {{must start with 'auto'}}
void again(int = 1);
void again(int = 1);               // expected-error {{already has a default argument}}
void gap(int = 1, int);            // expected-error {{parameter 2 needs a default argument}}
long again(int);                   // expected-error {{but earlier as}}
enum Real : float {};              // expected-error {{not on 'float'}}
enum Byte : unsigned char { big = 256 }; // expected-error {{does not fit}}
enum class Later : int;             // expected-note {{here}}
enum class Later : char {};        // expected-error {{already declared}}
enum class Again {};               // expected-note {{here}}
enum Again : int;                  // expected-error {{already declared}}
extern "C" void once(int);
extern "C" void once(long);        // expected-error {{but earlier as}}
