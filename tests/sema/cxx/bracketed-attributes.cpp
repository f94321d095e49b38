// tests/sema/cxx/bracketed-attributes.cpp: an [[attribute]] that would change the program is refused, not skipped.
// RUN: %clef -verify %s
struct [[gnu::packed]] Packed { char c; int i; };    // expected-error {{'packed' in}}
struct Empty {};
struct Holder { [[no_unique_address]] Empty empty; }; // expected-error {{'no_unique_address' in}}
[[using gnu: constructor]] void start() {}           // expected-error {{'constructor' in}}
[[nodiscard, gnu::cold, vendor::unknown(packed)]] int hinted();
